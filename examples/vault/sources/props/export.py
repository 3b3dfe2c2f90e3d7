"""Builds each prop and exports it. This runs inside Blender."""

from pathlib import Path

from props import border, car, forest, furniture, lamps, loot, ornaments
from props.model import Model

MODELS = Path(__file__).resolve().parents[2] / "models"

MODELS.mkdir(exist_ok=True)
for group in (furniture, lamps, ornaments, loot, car, forest, border):
    for build in group.PROPS:
        model = Model()
        build(model)
        model.export(MODELS / f"{build.__name__}.glb")
