"""`./dev` sets up a fresh machine. Stand-ins take the place of apt and of the build tools."""

import os
import subprocess
from pathlib import Path

import pytest

DEV = Path(__file__).resolve().parents[2] / "dev"

STAND_INS = {
    "dpkg-query": 'case "$*" in *" libsleef-dev" | *" xdotool") exit 1;; esac; echo installed',
    "sudo": 'exec "$@"',
    "apt-get": 'echo "apt-get $*"',
    "cmake": "",
    "ninja": 'echo "ninja $*"',
}


@pytest.fixture
def dev(tmp_path):
    """Runs a copy of the script, on a machine that lacks two packages."""
    for name, text in STAND_INS.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{text}\n")
    (tmp_path / "dev").write_text(DEV.read_text())
    for program in tmp_path.iterdir():
        program.chmod(0o755)

    environment = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    return lambda *arguments: subprocess.run(
        [tmp_path / "dev", *arguments], cwd="/", env=environment, capture_output=True, text=True
    )


def test_build_announces_and_installs_only_what_it_lacks(dev, tmp_path):
    done = dev("build")
    announcement, update, install, build, _ = done.stderr.splitlines()

    assert (done.returncode, done.stdout) == (0, "")
    assert announcement == "dev: installing with apt-get: libsleef-dev"
    assert update.startswith("apt-get update")
    assert install.startswith("apt-get install") and install.endswith("recommends libsleef-dev")
    assert f"{tmp_path}/build/release" in build


@pytest.mark.parametrize("arguments", [["frobnicate"], ["build", "more"], ["test", "--short"]])
def test_bad_usage_exits_2_before_any_set_up(dev, arguments):
    done = dev(*arguments)
    assert done.returncode == 2 and "apt-get" not in done.stderr
