"""The memory that each pipeline's targets take, and what they save by sharing it."""

import json
import subprocess
from pathlib import Path

from measure import Figures

MEBIBYTE = 1 << 20

EFFECTS = {
    "deferred": "fog=0.01 fxaa=true bloom=0.1 ssao=1 adaptation=1 ssr=1 taa=true",
    "light_prepass": "fog=0.01 fxaa=true bloom=0.1 ssao=1 adaptation=1",
    "forward": "fog=0.01 fxaa=true msaa=true",
    "toon": "fog=0.01 fxaa=true bloom=0.1",
}


def measure_pipeline(program: Path, pipeline: str) -> Figures:
    command = [str(program), "graph", f"core/pipelines/{pipeline}.render_config"]
    settings = [f"--set=render.{setting}" for setting in EFFECTS[pipeline].split()]
    graph = json.loads(subprocess.check_output([*command, "--size=1920x1080", "--json", *settings]))
    return {
        "value": graph["saved_bytes"] / MEBIBYTE,
        "shared_mib": graph["heap_bytes"] / MEBIBYTE,
        "kept_mib": graph["kept_bytes"] / MEBIBYTE,
    }


def measure_targets(program: Path) -> dict[str, Figures]:
    return {pipeline: measure_pipeline(program, pipeline) for pipeline in EFFECTS}
