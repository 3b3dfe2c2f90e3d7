"""The models of furniture, lamps, loot, the car and the forest, which Blender builds."""
