"""Debugging Lua, and what a session does whatever the language."""

import json
import time

import pytest
from dap import RUNNING, adapter, attached, launched, line_of
from remote import WebSocket, serve

MAIN = """\
local helper = require("helper")
local game = {}
local bonus = 10

function game.init(state)
    state.count = 0 -- init
    state.list = {}
    for i = 1, 300 do state.list[i] = i * i end
    state.list.label = "squares"
    state.crate = cir.entity.find("crate")
end

function game.update(state) -- heading
    local place = cir.vec3(1, 2.5, 3) -- first
    -- nothing here
    local doubled = helper.double(state.count) -- call
    state.count = state.count + 1 -- count
    print("tick", doubled + bonus, place.y) -- last
end

return game
"""

HELPER = """\
local helper = {} -- top

function helper.double(number)
    local twice = coroutine.wrap(function(given)
        return given * 2 -- inner
    end)
    local result = twice(number) -- resume
    return result
end

return helper
"""

GAME = {
    "project.sjson": 'level = "start.level" script = "main.lua"',
    "start.level": 'entities = [{ name = "crate" position = [1 2 3] light = { intensity = 2 } }]',
    "main.lua": MAIN,
    "helper.lua": HELPER,
}

HEADING, FIRST, CALL, COUNT, LAST = (
    line_of(MAIN, f"-- {mark}") for mark in ("heading", "first", "call", "count", "last")
)
TOP, INNER, RESUME = (line_of(HELPER, f"-- {mark}") for mark in ("top", "inner", "resume"))


@pytest.fixture
def game(project):
    project.write(GAME)
    return project


def test_breakpoints_steps_and_stacks(cirrate, game):
    breakpoints = {game / "helper.lua": [TOP], game / "main.lua": [HEADING, CALL - 1, 999]}
    with launched(cirrate, game.root, breakpoints, "--frames", 3) as editor:
        assert editor.stopped() == ("(top level)", TOP)
        assert editor.stack()[1] == ("(top level)", 1)
        assert editor.frames()[0]["source"]["path"] == str(game / "helper.lua")

        changes = [editor.event("breakpoint")["breakpoint"] for _ in range(4)]
        placed = {change["id"]: (change["line"], change["verified"]) for change in changes}
        assert placed == {1: (TOP, True), 2: (FIRST, True), 3: (CALL, True), 4: (999, False)}

        editor.go_on()
        assert editor.stopped() == ("update", FIRST)
        assert editor.stop["hitBreakpointIds"] == [2]
        editor.break_at(game / "main.lua")

        assert editor.step("next") == ("update", CALL)
        assert editor.step("stepIn")[0] == "double"
        assert editor.step("stepOut") == ("update", COUNT)
        assert editor.step("next") == ("update", LAST)
        assert editor.step("next") == ("update", LAST + 1)
        assert editor.step("next") == ("update", FIRST)
        assert editor.output == "tick\t10\t2.5\n"
        assert editor.step("next") == ("update", CALL)
        assert editor.step("next") == ("update", COUNT)

        editor.break_at(game / "helper.lua", INNER)
        editor.go_on()
        editor.stopped()
        assert [line for _, line in editor.stack()] == [INNER, RESUME, CALL]
        assert editor.values("Locals") == {"given": "2"}
        assert editor.evaluate("place.y + #state.list", frame=2) == "302.5"

        page = editor("stackTrace", threadId=RUNNING, startFrame=1, levels=1)
        assert (page["totalFrames"], [frame["line"] for frame in page["stackFrames"]]) == (
            3,
            [RESUME],
        )
        editor.go_on()
        assert editor.exit_code() == 0
        assert "ended" in editor.refusal("threads")


def test_variables_are_shown_and_set(cirrate, game):
    with launched(cirrate, game.root, {game / "main.lua": [COUNT]}, "--frames", 2) as editor:
        editor.stopped()
        assert editor.values("Locals") == {
            "state": "table {3 fields}",
            "place": "vec3(1, 2.5, 3)",
            "doubled": "0",
        }
        assert editor.values("Locals", "place") == {"x": "1", "y": "2.5", "z": "3"}
        assert editor.values("Upvalues") == {"helper": "table {1 field}", "bonus": "10"}
        assert "cir" in editor.values("Globals")

        shown = editor.children(editor.find("State"))["list"]
        squares = shown["variablesReference"]
        assert shown["indexedVariables"] == 300
        page = editor.children(squares, filter="indexed", start=298, count=5)
        assert [(name, item["value"]) for name, item in page.items()] == [
            ("[299]", "89401"),
            ("[300]", "90000"),
        ]
        assert editor.children(squares, filter="named")["label"]["value"] == '"squares"'
        assert len(editor.children(squares)) == 301

        assert editor.values("State")["crate"].startswith("crate (")
        assert editor.values("State", "crate")["position"] == "[1, 2, 3]"
        assert editor.set(editor.find("State", "crate"), "position", "[4, 5, 6]") == "[4, 5, 6]"
        assert editor.set(editor.find("State", "crate", "light"), "intensity", "7") == "7"
        assert editor.evaluate("state.crate:position()") == "vec3(4, 5, 6)"

        assert editor.set(editor.find("Locals"), "doubled", "bonus * 10") == "100"
        assert editor.set(editor.find("Upvalues"), "bonus", "1") == "1"
        assert editor.set(squares, "[2]", "'\\xff\"'") == '"?\\""'
        editor.evaluate("state.count = 40; place = vec3(0, 9, 0)", "repl")

        frame = editor.frames()[0]["id"]
        for expression, cause in [
            ("state.count = 1", "near"),
            ("table.insert(state.list, 1)", "cannot change"),
            ("state.crate:set_position(place)", "changes the game"),
            ("state.nothing.more", "nil"),
        ]:
            assert cause in editor.refusal("evaluate", expression=expression, frameId=frame)
        assert "engine.step" in editor.refusal(
            "evaluate", expression="cir.engine.step(1)", frameId=frame, context="repl"
        )

        editor.go_on()
        editor.stopped()
        assert editor.output == "tick\t101\t9.0\n"
        assert editor.values("State")["count"] == "41"
        assert "since the game stopped" in editor.refusal("variables", variablesReference=squares)


def test_conditions_hit_counts_and_log_points(cirrate, game):
    breakpoints = [
        {"line": FIRST, "condition": "state.count % 2 == 1", "hitCondition": "3"},
        {"line": COUNT, "hitCondition": "% 4", "logMessage": "{state.list.label} {doubled} {x.y}"},
        {"line": LAST, "condition": "state.count == 7 and nothing.more"},
    ]
    with launched(cirrate, game.root, {game / "main.lua": breakpoints}, "--frames", 8) as editor:
        assert editor.stopped() == ("update", FIRST)
        assert editor.evaluate("state.count") == "5"
        editor.go_on()
        assert editor.stopped() == ("update", LAST)
        assert "nothing.more` fails" in editor.output

        editor.go_on()
        assert editor.exit_code() == 0
        logged = [line.split()[1] for line in editor.output.split("\n") if "squares" in line]
        assert logged == ["6", "14"]


def test_an_error_stops_with_its_frames_and_breakpoints_outlive_the_mend(cirrate, game):
    game.write({"helper.lua": HELPER.replace("twice(number)", "twice(number).field")})
    with launched(cirrate, game.root, {game / "main.lua": [LAST]}) as editor:
        assert editor.stopped("exception") == ("double", RESUME)
        assert "index a number" in editor("exceptionInfo", threadId=RUNNING)["description"]
        assert editor.evaluate("place.z", frame=1) == "3.0"

        editor.go_on()
        editor.wait_for_output("paused by the script's error")
        editor.events.clear()
        game.write({"main.lua": MAIN.replace('print("tick"', '\nprint("tick"')}, by_rename=True)
        assert editor.event("breakpoint")["breakpoint"]["line"] == LAST + 1

        editor("setExceptionBreakpoints", filters=[])
        game.write({"helper.lua": HELPER}, by_rename=True)
        while (stop := editor.event("stopped"))["reason"] == "exception":
            editor.go_on()
        assert (stop["reason"], editor.stack()) == ("breakpoint", [("update", LAST + 1)])


ENDLESS = """\
local game = {}
function game.init(state) state.turns = 0; state.keys = { a = 1, b = 2, c = 3 } end
function game.update(state)
    for _ in next, state.keys do
        state.dice = math.random(1000) -- watched
    end
    if cir.time.tick() == 3 then
        for _ = 1, 997 do local _ = ("x"):rep(100):rep(4000) end -- Spends most of the budget.
        while true do state.turns = state.turns + 1 end
    end
end
return game
"""


def test_being_watched_changes_neither_the_state_nor_the_budget(release, game):
    """The last tick runs out of instructions, so `turns` counts exactly what it was allowed."""
    game.write({"main.lua": ENDLESS})
    alone = release.simulate("run", game.root, frames=3, status=1)
    assert "endless loop" in alone.log

    stats = release.new_folder() / "stats.json"
    breakpoints = {game / "main.lua": [line_of(ENDLESS, "watched")]}
    with launched(release, game.root, breakpoints, "--frames", 3, "--stats", stats) as editor:
        for _ in range(9):
            editor.stopped()
            editor.values("State", "keys")
            editor.evaluate("math.random(5) + select(2, next({ p = 1, q = 2 }, 'p'))")
            editor.go_on()
        editor.stopped("exception")
        editor.go_on()
        assert editor.exit_code() == 1
    assert json.loads(stats.read_text())["state_hash"] == alone.stats["state_hash"]


def test_attaching_pausing_and_vanishing(cirrate, game):
    recording = cirrate.new_folder() / "run.recording"
    with serve(cirrate, "run", game.root, "--no-render", "--record", recording) as remote:
        with attached(cirrate, remote.port_file, {}) as editor:
            editor.wait_for_output("tick")
            assert "pause it first" in editor.refusal("stackTrace", threadId=RUNNING)
            editor("pause", threadId=RUNNING)
            editor.stopped("pause")
            assert editor.evaluate("state.list[3]") == "9"

            with WebSocket(remote, path="/debug") as second:
                assert second.status == 409
            with WebSocket(remote, query="?token=0", path="/debug") as stranger:
                assert stranger.status == 401

            assert editor.break_at(game / "main.lua", LAST)[0]["verified"]
            editor.go_on()
            editor.stopped()
            editor.set(editor.find("State"), "count", "-1000000")
            editor.process.kill()

        # The game goes on, and its history holds the write.
        remote("engine.pause")
        remote("engine.step", 3)
        count = remote("lua.eval", "state.count")
        remote("engine.rewind", 2)
        assert remote("lua.eval", "state.count") == count - 2 < 0
        assert "a debugger has changed the game" in remote.game.log()

        with attached(cirrate, remote.port_file, {}) as editor:
            editor("pause", threadId=RUNNING)
            assert editor.stopped("pause") == ("(between ticks)", 0)
            assert editor.values("State")["count"] == str(count - 2)
            editor("disconnect", terminateDebuggee=True)
        assert remote.game.wait_for_exit() == 0

    cirrate("run", game.root, "--no-render", "--replay", recording)


@pytest.mark.long
def test_a_game_in_a_window_does_not_catch_up(release, game, desktop):
    source = MAIN.replace("return game", "function game.draw() -- drawn\nreturn\nend\nreturn game")
    game.write({"main.lua": source})
    release.environment["DISPLAY"] = desktop.name
    with adapter(release) as editor:
        breakpoints = {game / "main.lua": [line_of(source, "drawn")]}
        editor.begin("launch", breakpoints, program=str(game.root), args=["--size", "64x64"])
        editor.stopped()
        count = editor.evaluate("state.count")
        time.sleep(0.1)  # Six ticks' worth, for it not to make up.
        editor.go_on()
        editor.stopped()
        assert editor.evaluate("state.count") == count


def test_bad_messages_get_errors(cirrate, game):
    with adapter(cirrate) as editor:
        for content in [b"", b"{", b"[]", b"\xff\x00", b"[" * 5000, b'{"seq": -1}', b'{"type": 1}']:
            assert not editor.send(content)["success"]
        assert "launch or attach" in editor.refusal("threads")
        assert "portFile" in editor.refusal("attach")
        assert "absent.json" in editor.refusal("attach", portFile=str(game / "absent.json"))
        assert "absent" in editor.refusal("launch", program=str(game / "absent"))
        assert "text" in editor.refusal("launch", program=str(game.root), args=[1])
        assert "did not start" in editor.refusal("launch", program=str(game.root), args=["--what"])
        assert "--what" in editor.output

        editor.begin("launch", {}, cwd=str(game.root), args=["--no-render"], stopOnEntry=True)
        assert editor.stopped("entry") == ("(top level)", 1)
        assert "already" in editor.refusal("launch")
        assert "no \"fly\"" in editor.refusal("fly")
        assert not editor.break_at(game / "main.lua", {"line": 1, "hitCondition": "%0"})[0][
            "verified"
        ]

        wrong = [None, -1, 0.5, 1e99, "", "x" * 9000, True, [], [None, {}, {"line": []}], {}]
        right = {
            "setBreakpoints": {"source": {"path": "a.lua"}, "breakpoints": [{"line": 1}]},
            "setExceptionBreakpoints": {"filters": ["errors"]},
            "stackTrace": {"threadId": RUNNING, "startFrame": 0, "levels": 1},
            "scopes": {"frameId": editor.frames()[0]["id"]},
            "variables": {"variablesReference": editor.find("State"), "start": 0, "filter": ""},
            "setVariable": {"variablesReference": editor.find("State"), "name": "a", "value": "1"},
            "evaluate": {"expression": "1", "frameId": editor.frames()[0]["id"], "context": ""},
        }
        for command, arguments in right.items():
            for key in arguments:
                answers = [editor.ask(command, **arguments | {key: value}) for value in wrong]
                assert not all(answer["success"] for answer in answers), (command, key)
        assert editor.evaluate("1 + 1") == "2"

        editor.write(b"Content-Length: many\r\n\r\n")
        assert editor.exit_code() == 0
    assert editor.process.returncode == 1
    assert "Content-Length" in editor.log.read_text()
