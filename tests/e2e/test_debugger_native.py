"""The interpreter, native code and the debugger, each beside the others."""

import pytest

from dap import RUNNING, attached, launched, line_of
from remote import serve
from test_cplus_native import GAME, back_end, step, wait_for_native

RUNAWAY = """\
int turns;

int next(int number)
{
    return number + 1;
}

thread void spin()
{
    yield();
    while (true) {
        turns = next(turns);
    }
}

thread void main()
{
    start spin();
    wait(0.1);
    print("turns", turns);
}
"""

SPLITTER = """\
int parts = 0;

event void engine::update()
{
    parts = 12 / parts; // divide
}
"""


def shows_a_fault(window) -> bool:
    """Its panel is dark red, and covers the bottom of the window."""
    red, green, _ = window.pixel((window.width - 4, window.height - 10))[:3]
    return red > 1.4 * green


def test_the_budget_ends_at_one_step_on_either_back_end_and_when_watched(cirrate, project):
    project.write({"main.cplus": RUNAWAY})
    script, budget = project / "main.cplus", ("--set", "cplus.budget=1001")
    interpreted = cirrate("script", script, *budget, status=1)
    native = cirrate("script", script, "--native", *budget, status=1)
    assert interpreted.stdout == "turns 501\n"
    assert (native.stdout, native.stderr) == (interpreted.stdout, interpreted.stderr)

    with launched(cirrate, script, {}, "--native", *budget) as editor:
        assert editor.stopped("exception")[0] == "spin"
        assert editor.evaluate("turns") == "501"
        editor.go_on()
        assert editor.exit_code() == 1
    assert interpreted.stdout in editor.output and interpreted.stderr in editor.output


def test_a_native_game_is_debugged_and_goes_back_to_native_code(cirrate, project):
    project.write(GAME)
    walker = project / "walker.cplus"
    line = line_of(GAME["walker.cplus"], "distance +=")
    arguments = ("run", project.root, "--no-render", "--paused", "--set", "cplus.native=wait")

    with serve(cirrate, *arguments) as remote:
        wait_for_native(remote)
        step(remote, 1)
        remote("engine.save", str(project / "before.save"))
        expected = step(remote, 20)
        remote("engine.load", str(project / "before.save"))

        with attached(cirrate, remote.port_file, {}) as editor:
            assert back_end(remote)["reason"] == "a debugger is attached"
            editor("pause", threadId=RUNNING)
            assert editor.stopped("pause") == ("(between ticks)", 0)
            assert editor("scopes", frameId=editor.frames()[0]["id"])["scopes"] == []
            assert "choose a frame" in editor.refusal("evaluate", expression="distance")
            waiting = editor("threads")["threads"][1]["id"]
            assert editor.stack(waiting)[0] == ("walk", line + 1)
            assert editor.values("Locals", thread=waiting)["steps"] == "2"
            assert editor.values("Locals", thread=waiting, frame=1)["story"] == '"walked"'
            editor.go_on()

            editor.break_at(walker, {"line": line, "logMessage": "step {i} of {steps}"})
            step(remote, 10)
            editor.wait_for_output("step 2 of 3")

        wait_for_native(remote)
        runs = back_end(remote)["native_runs"]
        assert step(remote, 10) == expected
        assert back_end(remote)["native_runs"] > runs


@pytest.mark.long
def test_a_window_goes_native_unasked_and_pauses_at_a_fault_until_the_mend(
    release, project, desktop
):
    project.write(GAME | {"walker.cplus": SPLITTER.replace("parts = 0", "parts = 3")})
    with serve(release, "run", project.root, "--size", "640x480", DISPLAY=desktop.name) as remote:
        game = remote.game
        window = desktop.window_of(game)
        wait_for_native(remote)

        project.write({"walker.cplus": SPLITTER.replace("12 / parts", "12 / (parts - parts)")})
        game.wait_for_error("walker.cplus", line_of(SPLITTER, "// divide"))
        game.wait_until(lambda: shows_a_fault(window), "the fault on the screen")
        tick = remote("engine.stats")["tick"]
        wait_for_native(remote)
        assert remote("engine.stats")["tick"] == tick

        project.write({"walker.cplus": SPLITTER.replace("12 / parts", "12")})
        game.wait_until(lambda: remote("engine.stats")["tick"] > tick + 2, "the game to go on")
        game.wait_until(lambda: not shows_a_fault(window), "a clear screen")
