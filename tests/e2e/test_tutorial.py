"""The tutorial works when it is followed from top to bottom."""

import json
import re
import shlex

from harness import ROOT, Project

FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"(?://|--) (\S+\.\w+)\n")


def without_a_player(words, stats):
    """Where the reader would play in a window, 400 ticks go by, in which the ghost strikes."""
    if words[0] != "run":
        return words
    limit = [] if "--frames" in words or "--replay" in words else ["--frames", 400]
    return [*words, "--no-render", *limit, "--stats", stats]


def test_the_tutorial_makes_a_game_that_passes_its_tests_and_replays(cirrate, tmp_path):
    page = (ROOT / "docs" / "tutorial.md").read_text()
    folder, stats = tmp_path, tmp_path / "stats.json"
    outputs, runs = {}, {}

    for language, listing in FENCE.findall(page):
        if language != "sh":
            Project(folder).write({FILE_NAME.match(listing)[1]: listing})
            continue
        for program, *words in map(shlex.split, listing.splitlines()):
            if program == "cd":
                folder /= words[0]
                continue
            done = cirrate(*without_a_player(words, stats), cwd=folder)
            assert "error" not in done.stderr and "warning" not in done.stderr, done.stderr
            outputs[words[0]] = done.stdout
            if "--record" in words or "--replay" in words:
                runs[words[1]] = json.loads(stats.read_text())

    assert f"`{outputs['test'].splitlines()[-1]}`" in page
    assert runs["--record"]["tick"] < 400, "the ghost should have turned time back"
    assert runs["--replay"]["state_hash"] == runs["--record"]["state_hash"]
    assert cirrate.draw("run", folder, "--size", "160x90").log == ""

    script = (folder / "main.lua").read_text()
    Project(folder).write({"main.lua": script.replace("DASH = 9", "DASH = 0")})
    assert "the dash's lead: got 0" in cirrate("test", folder, status=1).stderr
