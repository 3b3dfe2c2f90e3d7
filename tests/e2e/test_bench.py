"""The benchmarks run, and give their checksums. Nothing here looks at a time."""

import json
import os
import subprocess
import sys

import pytest

from harness import PATIENCE_SECONDS, ROOT
from ibsp import OPENARENA

UNITS = {"targets": "MiB", "network": "KB/s"}
NEEDS_OPENARENA = pytest.mark.skipif(not OPENARENA.exists(), reason="OpenArena is not installed")


@pytest.mark.parametrize(
    "workload, checksum",
    [
        ("startup", None),
        ("headless", None),
        ("cubes", 20_000),
        ("lights", 256),
        ("transforms", 1.977471),
        ("targets", None),
        ("script.nbody", 200.9207),
        pytest.param("lights_many", 256, marks=pytest.mark.long),
        pytest.param("script", 2178309, marks=pytest.mark.long),
        pytest.param("particles", 999_803, marks=pytest.mark.long),
        pytest.param("rewind", 1, marks=pytest.mark.long),
        pytest.param("rewind_lua", 1, marks=pytest.mark.long),
        pytest.param("rollback", 54, marks=pytest.mark.long),
        pytest.param("network", 54, marks=pytest.mark.long),
        pytest.param("q3map", 98, marks=[pytest.mark.long, NEEDS_OPENARENA]),
        pytest.param("reload", None, marks=pytest.mark.long),
    ],
)
def test_a_workload_prints_its_line(workload, checksum):
    output = subprocess.check_output(
        [sys.executable, ROOT / "bench" / "run.py", workload, "--runs", "1"],
        env=os.environ | {"PYTHONPATH": str(ROOT / "scripts")},
        timeout=PATIENCE_SECONDS,
    )

    result = json.loads(output.splitlines()[0])
    assert result["workload"].startswith(workload) and result["peer"] == "cirrate"
    assert result["value"] > 0 and result["unit"] == UNITS.get(workload, "ms")
    assert result.get("check") == pytest.approx(checksum, rel=1e-3)


def test_clips_take_under_a_third_of_their_raw_size():
    output = subprocess.check_output(
        [sys.executable, ROOT / "bench" / "run.py", "clips", "--headless"],
        env=os.environ | {"PYTHONPATH": str(ROOT / "scripts"), "CIRRATE_TEST_DATA": ""},
        timeout=PATIENCE_SECONDS,
    )

    result = json.loads(output.splitlines()[0])
    assert result["workload"] == "clips.hero" and 0 < result["value"] < 1 / 3


def test_both_shapes_of_script_compile_and_run():
    output = subprocess.check_output(
        [sys.executable, ROOT / "bench" / "run.py", "cplus_compile", "--runs", "1", "--headless"],
        env=os.environ | {"PYTHONPATH": str(ROOT / "scripts")},
        timeout=PATIENCE_SECONDS,
    )

    results = [json.loads(line) for line in output.splitlines()]
    assert len(results) == 2 and all(result["lines"] >= 10_000 for result in results)
