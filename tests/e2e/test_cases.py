"""Each file of tests/cases gives its known answer. The README there defines the keys."""

import json

import pytest

from harness import CASES, UNLIT, assert_color, assert_error

ALL_CASES = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))


def cases_with(key):
    chosen = [case for case in ALL_CASES if key in case]
    return pytest.mark.parametrize("case", chosen, ids=[case["file"] for case in chosen])


@cases_with("inspect")
def test_inspect_gives_the_known_counts(cirrate, case):
    got = json.loads(cirrate("inspect", CASES / case["file"], "--json").stdout)
    for key, expected in case["inspect"].items():
        assert got[key] == pytest.approx(expected, abs=0.001), key


@cases_with("pixels")
def test_view_draws_the_known_pixels(cirrate, case):
    flags = ["--render-config", UNLIT, "--size", "64x64", *case["pixels"]["args"]]
    frame = cirrate.draw("view", CASES / case["file"], *flags)
    for x, y, color in case["pixels"]["expect"]:
        assert_color(frame.picture, (x, y), color, tolerance=8)


@cases_with("error")
@pytest.mark.parametrize(
    "command", [["inspect", "--json"], ["view", "--headless"]], ids=["inspect", "view"]
)
def test_a_bad_file_is_named_with_its_fault(cirrate, case, command):
    path = CASES / case["file"]
    done = cirrate(command[0], path, *command[1:], status=1)
    assert_error(done.stderr, path.name, case["error"]["line"], case["error"]["mentions"])
    assert done.stdout == ""
