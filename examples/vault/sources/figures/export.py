"""Builds each model and exports it. This runs inside Blender."""

from pathlib import Path

from figures import clips, devices, people, vault_door
from figures.rig import Figure
from props.model import Model

GAME = Path(__file__).resolve().parents[2]
PARTS = GAME / "devices" / "models"

PARTS.mkdir(exist_ok=True)
for build in [*devices.PARTS, *vault_door.PARTS]:
    model = Model()
    # Parts are drawn as props are, facing +X, but a map turns an entity's -Z to its angle.
    with model.placed(turn=(0, 90, 0)):
        build(model)
    model.export(PARTS / f"{build.__name__}.glb")

torch = Model()
people.torch(torch)
torch.export(GAME / "figures" / "torch.glb")

for dress, moves in ((people.guard, clips.GUARD), (people.thief, clips.THIEF)):
    figure = Figure()
    dress(figure)
    figure.export_animated(GAME / "figures" / f"{dress.__name__}.glb", moves)
