"""Runs the scripts in bench/tools, which time the browser tools in Chromium.

Each takes the number of samples, and prints a line {"name": ..., "samples": [MS, ...]} a result.
"""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

from measure import Failure

SCRIPTS = Path(__file__).resolve().parent / "tools"


def measure_tools(run_count: int) -> Iterator[tuple[str, list[float]]]:
    for script in sorted(SCRIPTS.glob("*.js")):
        command = ["node", str(script), str(run_count)]
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
        if done.returncode != 0:
            raise Failure(f"{script.name} ended with status {done.returncode}")

        for line in done.stdout.splitlines():
            result = json.loads(line)
            yield result["name"], result["samples"]
