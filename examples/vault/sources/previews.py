"""Draws a small picture of each material in textures/, for TrenchBroom to show on brushes.

The game draws the materials themselves. A map counts its texels in these pictures, so at 64 texels
one repeat of a material covers two metres.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

GAME = Path(__file__).resolve().parents[1]
ENGINE = GAME.parents[1] / "build/release/bin/cirrate"
SIDE = 64


def level_of(materials: list[Path]) -> str:
    """A row of squares that fills the picture, under an even sky."""
    entities = [
        f"{{ position = [{(len(materials) - 1) / 2} 0 5] camera = {{ orthographic_height = 1 }} }}",
        "{ sky = { zenith = [1 1 1] horizon = [1 1 1] ground = [1 1 1] hidden = true } }",
    ]
    for index, material in enumerate(materials):
        mesh = f'{{ model = "core/models/plane" material = "textures/{material.name}" }}'
        entities.append(f"{{ position = [{index} 0 0] rotation = [90 0 0] mesh = {mesh} }}")
    return "entities = [\n" + "\n".join(entities) + "\n]\n"


def main() -> None:
    engine = os.environ.get("CIRRATE") or shutil.which(str(ENGINE)) or shutil.which("cirrate")
    if engine is None:
        sys.exit("cirrate was not found; build it, or name it in CIRRATE")

    materials = sorted((GAME / "textures").glob("*.material"))
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder)
        shutil.copytree(GAME / "textures", project / "textures")
        (project / "project.sjson").write_text('level = "row.level"')
        (project / "row.level").write_text(level_of(materials))

        flags = ["--headless", "--frames", "1", "--size", f"{SIDE * len(materials)}x{SIDE}"]
        flags += ["--screenshot", f"{folder}/row.png"]
        subprocess.run([engine, "run", folder, *flags], check=True)
        row = Image.open(project / "row.png").convert("RGB")

    for index, material in enumerate(materials):
        row.crop((SIDE * index, 0, SIDE * (index + 1), SIDE)).save(material.with_suffix(".png"))


main()
