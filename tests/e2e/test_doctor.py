"""`cirrate doctor` says what a machine has, and what to do about what it lacks."""

import json
import re
import shutil

import pytest
from harness import ROOT, Cirrate


def checks_of(done):
    return {check["name"]: check for check in json.loads(done.stdout)["checks"]}


def test_it_names_the_driver_and_forgives_what_is_optional(release):
    checks = checks_of(release("doctor", "--json", CC=" sh -e", CIRRATE_BLENDER='no "such" one'))
    assert re.search(r"; Vulkan 1\.[3-9]", checks["GPU"]["detail"])
    assert checks["C compiler"]["detail"] == shutil.which("sh")
    assert checks["display"]["status"] == checks["Blender"]["status"] == "absent"
    assert 'no "such" one' in checks["Blender"]["detail"]

    # `pack` and the packages go by the same table, so a library that it lacks would not ship.
    opened = {
        stem
        for source in (ROOT / "src").rglob("*.c")
        for stem in re.findall(r'cir_library_open\("([^"]+)"', source.read_text())
    }
    listed = {name for name, check in checks.items() if check["group"] == "Libraries"}
    assert {name[3:].partition(".so")[0] for name in listed} == opened


def test_it_says_what_is_missing(cirrate, tmp_path, cache):
    (tmp_path / "bin").mkdir()
    alone = Cirrate(shutil.copy(cirrate.program, tmp_path / "bin"), tmp_path, cache)
    (tmp_path / "libenet.so.7").write_text("damaged")

    report = alone("doctor", status=1, VK_ICD_FILENAMES="none", LD_LIBRARY_PATH=".").stdout
    assert re.search(r"missing +GPU .*'mesa-vulkan-drivers'", report)
    assert re.search(r"missing +libenet.so.7 +for network play.*'libenet7'", report)
    assert re.search(r"missing +compiler +there is no .*/bin/cirrate-compile", report)
    assert re.search(r"ok +libopenal.so.1", report)
    assert report.endswith(f"\n{report.count('  missing ')} things are missing.\n")


@pytest.mark.long
def test_it_tries_the_display(release, desktop):
    assert checks_of(release("doctor", "--json", DISPLAY=desktop.name))["display"]["status"] == "ok"

    without = release("doctor", "--json", status=1, DISPLAY=desktop.name, SDL_VIDEODRIVER="none")
    assert checks_of(without)["display"]["status"] == "missing"
