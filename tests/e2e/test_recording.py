"""A recording knows the content that it was made with, and outlives the game that makes it."""

import json
import re
import signal

import pytest

from harness import assert_error

FILES = {
    "project.sjson": 'script = "main.lua" level = "a.level"',
    "a.level": 'entities = [{ name = "crate" }]',
    "annex.level": 'entities = [{ name = "porch" position = [1 0 0] unit = "lamp.unit" }]',
    "lamp.unit": "light = { intensity = 1 }",
    "bolt.unit": "scale = [1 2 2]",
    "rules.lua": "return { speed = 1 }",
    "prices.sjson": "sword = 1",
    "unused.lua": "return 1",
    "main.lua": """return { update = function(state)
        local tick = cir.time.tick()
        if tick == 3 then state.speed = require("rules").speed end
        if tick == 4 then state.price = cir.data("prices.sjson").sword end
        if tick == 5 then cir.entity.spawn("bolt.unit") end
        if tick == 6 then cir.level.load("annex.level") end
        state.roll = math.random(1000)
        print(tick)
    end }""",
}


def record(cirrate, project, frames=8):
    project.write(FILES)
    cirrate.simulate("run", project.root, "--record", "a.play", frames=frames)


def replay(cirrate, project, *flags, status=0):
    return cirrate("run", project.root, "--no-render", "--replay", "a.play", *flags, status=status)


@pytest.mark.parametrize(
    "name, tick", [("rules.lua", 3), ("prices.sjson", 4), ("bolt.unit", 5), ("annex.level", 6)]
)
def test_a_replay_names_the_file_that_has_changed(cirrate, project, name, tick):
    record(cirrate, project)
    project.write({name: FILES[name].replace("1", "7"), "unused.lua": "return 2"})

    log = replay(cirrate, project, status=1).stderr
    assert_error(log, "a.play", mentions=f'at tick {tick}; "{name}" has changed')
    assert "unused.lua" not in log


def test_a_unit_within_a_level_is_named_before_the_level(cirrate, project):
    record(cirrate, project)
    project.write({"lamp.unit": "light = { intensity = 7 }"})
    log = replay(cirrate, project, status=1).stderr
    assert_error(log, "a.play", mentions='at tick 6; "lamp.unit" and 1 more have changed')


def test_a_change_that_does_no_harm_only_warns(cirrate, project):
    record(cirrate, project)
    assert "warning" not in replay(cirrate, project).stderr

    project.write({"rules.lua": "-- A comment.\n" + FILES["rules.lua"]})
    assert replay(cirrate, project).stderr.count('warning: "rules.lua" has changed') == 1


def test_a_killed_game_leaves_every_tick_that_it_ran(cirrate, project, tmp_path):
    project.write(FILES)
    flags = ("--no-render", "--record", "a.play")
    with pytest.raises(AssertionError, match=f"exited {-signal.SIGKILL}"):
        with cirrate.start("run", project.root, *flags) as running:
            running.wait_for_output("\n20\n")
            running.process.kill()
            running.process.wait()

    done = replay(cirrate, project, "--stats", "stats.json")
    stats = json.loads((tmp_path / "stats.json").read_text())
    assert stats["tick"] >= int(running.output().split()[-1]) >= 20
    assert f"cut short after tick {stats['tick']}," in done.stderr

    whole = cirrate.simulate("run", project.root, frames=stats["tick"])
    assert stats["state_hash"] == whole.stats["state_hash"]


def test_a_cut_or_damaged_recording_plays_as_far_as_it_is_whole(cirrate, project, tmp_path):
    record(cirrate, project, frames=40)
    path = tmp_path / "a.play"
    whole = path.read_bytes()

    # The end mark, the last hash, and then a tick for each 28 bytes.
    for missing, last_tick in (1, 40), (16 + 25, 40), (16 + 25 + 1, 39), (16 + 25 + 28 * 9 + 5, 30):
        path.write_bytes(whole[:-missing])
        done = replay(cirrate, project)
        assert done.stdout.split()[-1] == str(last_tick)
        assert f"cut short after tick {last_tick}," in done.stderr

    path.write_bytes(whole[:-200] + bytes([whole[-200] ^ 1]) + whole[-199:])
    assert re.search(r"damaged after tick 3\d;", replay(cirrate, project, status=1).stderr)

    for size in 0, 20:
        path.write_bytes(whole[:size])
        assert_error(replay(cirrate, project, status=1).stderr, "a.play", mentions="cut short")


def test_a_recording_that_cannot_be_made_stops_the_run_at_once(cirrate, project):
    project.write(FILES)
    done = cirrate("run", project.root, "--no-render", "--record", "no/a.play", status=1)
    assert_error(done.stderr, "a.play", mentions="cannot write")
    assert done.stdout == ""
