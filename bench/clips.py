"""The room that compiled clips take, as a share of the times and values that they are made from."""

import json
import os
import subprocess
from pathlib import Path

from measure import Figures

HERO = Path(__file__).resolve().parent.parent / "examples" / "playground" / "models" / "hero.glb"


def animated_samples() -> list[Path]:
    """The models that have clips, in the folder that CIRRATE_TEST_DATA names."""
    folder = Path(os.environ.get("CIRRATE_TEST_DATA", "")) / "models"
    table = folder / "expected.tsv"
    if not table.exists():
        return []

    header, *rows = [line.split("\t") for line in table.read_text(encoding="utf-8").splitlines()]
    return [folder / row[0] for row in rows if int(row[header.index("clips")]) > 0]


def measure_models(program: Path, models: list[Path]) -> Figures:
    size = 0
    raw_size = 0
    for model in models:
        command = [str(program), "inspect", "--json", f"{model}?animation"]
        shown = json.loads(subprocess.check_output(command))
        size += shown["clip_bytes"]
        raw_size += shown["raw_clip_bytes"]
    return {"value": size / raw_size, "bytes": size, "raw_bytes": raw_size}


def measure_clips(program: Path) -> dict[str, Figures]:
    groups = {"hero": [HERO], "samples": animated_samples()}
    return {name: measure_models(program, models) for name, models in groups.items() if models}
