"""Times `cirrate build`: of a clean checkout with a warm shared cache, and with nothing to do."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path

from cache_server import nginx_cache
from cplus_compile import children_cpu_milliseconds
from measure import Failure, Figures

FILE_COUNT = 10_000
FILES_IN_A_FOLDER = 100


def time_build(cirrate: Path, project: Path, cache: str) -> Figures:
    command = [str(cirrate), "build", str(project), "--json"]
    environment = os.environ | {
        "CIRRATE_CACHE": cache,
        "CIRRATE_CACHE_ONLY": "",
        "no_proxy": "127.0.0.1",
    }

    cpu = children_cpu_milliseconds()
    began = time.monotonic()
    run = subprocess.run(command, capture_output=True, text=True, env=environment)
    wall = (time.monotonic() - began) * 1e3

    if run.returncode != 0 or "shared cache" in run.stderr:
        raise Failure(f"{project.name} did not build:\n{run.stderr[:2000]}")
    counts = json.loads(run.stdout)
    return {
        "value": wall,
        "cpu_ms": children_cpu_milliseconds() - cpu,
        "compiled": counts["compiled"],
        "cached": counts["cached"],
    }


def time_idle_build(cirrate: Path, project: Path, cache: str) -> Figures:
    figures = time_build(cirrate, project, cache)
    if figures.pop("compiled") != 0:
        raise Failure(f"{project.name} was compiled again, though all of it was cached")
    return figures


def measure_checkouts(cirrate: Path, game: Path, scratch: Path, run_count: int) -> list[Figures]:
    """The game is built once with no cache, and then from nginx."""

    def check_out(name: str) -> Path:
        shutil.copytree(game, scratch / name, ignore=shutil.ignore_patterns(".cirrate"))
        return scratch / name

    first = check_out("first")
    cold = time_build(cirrate, first, "")

    with nginx_cache(scratch / "nginx") as server:
        time_idle_build(cirrate, first, server.url)
        samples = [
            time_idle_build(cirrate, check_out(f"checkout{number}"), server.url)
            for number in range(run_count)
        ]

    figures = {"cold_ms": cold["value"], "cold_cpu_ms": cold["cpu_ms"]}
    return [warm | figures | {"times_faster": cold["value"] / warm["value"]} for warm in samples]


def write_large_project(project: Path) -> None:
    """Units with a material each."""
    for number in range(FILE_COUNT // 2):
        stem = f"things/{number * 2 // FILES_IN_A_FOLDER}/thing{number}"
        (project / stem).parent.mkdir(parents=True, exist_ok=True)
        (project / f"{stem}.material").write_text(f"roughness = {number / FILE_COUNT}\n")
        (project / f"{stem}.unit").write_text(
            f'mesh = {{ model = "core/models/cube" material = "{stem}.material" }}\n'
        )
    (project / "project.sjson").write_text("")


def measure_idle_builds(cirrate: Path, project: Path, run_count: int) -> list[Figures]:
    """The first build compiles, and the second notes the times of files that were too new."""
    write_large_project(project)
    time_build(cirrate, project, "")
    return [time_idle_build(cirrate, project, "") for _ in range(1 + run_count)][1:]
