#!/usr/bin/python3
"""Makes the playground's character and its blaster: `scripts/make_hero.py [FOLDER]`."""

import sys
from pathlib import Path

from hero import clips, figure, gltf

MODELS = Path(__file__).resolve().parent.parent / "examples/playground/models"


def make(folder: Path) -> None:
    meshes = {"body": figure.body(), "face": figure.face()}
    (folder / "hero.glb").write_bytes(gltf.character(meshes, clips.all_clips()))
    (folder / "blaster.glb").write_bytes(gltf.prop("blaster", figure.blaster()))


if __name__ == "__main__":
    make(Path(sys.argv[1]) if len(sys.argv) > 1 else MODELS)
