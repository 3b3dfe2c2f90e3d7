"""The guard, the thief and the devices, which Blender builds, rigs and animates."""
