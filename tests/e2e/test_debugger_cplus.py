"""Debugging C+: its variables, its threads, and calls between it and Lua."""

import json

from dap import RUNNING, attached, launched, line_of
from remote import serve

SHARED = """\
int scale(int &number, int factor)
{
    number *= factor; // scale
    return number;
}
"""

VALUES = """\
#include "shared.cplus"
property float speed = 0.1;
const int SIZE = 300;
int grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
int many[SIZE];

int main()
{
    string name = "door";
    vector place = vector(1, 2.5, 3);
    int total = 5;
    for (int i = 0; i < SIZE; i++) { many[i] = i * i; } // loop
    {
        float total = 0.5;
        print(total); // hidden
    }
    scale(total, 2); // call
    print(name, place, total, speed, grid[1][2]); // print
    return many[total]; // fault
}
"""

THREADS = """\
int laps;

thread void pause(float seconds)
{
    wait(seconds); // wait
    laps += 0; // woken
}

thread void runner(int lane)
{
    for (int lap = 0; lap < 3; lap++) {
        pause(0.1 * lane); // pause
        laps++; // lap
    }
    print("lane", lane);
}

thread void main()
{
    start runner(1);
    start runner(2);
    wait(0.25); // rest
    print("laps", laps); // end
}
"""

DOOR = """\
int knocks;

event void door::knock(int times)
{
    knocks += times; // knock
    house::heard(knocks); // tell
}
"""

HOUSE = """\
local game = {}

function game.heard(state, knocks)
    state.heard = knocks -- heard
end

function game.init(state)
    cir.listen("house::heard", "heard")
end

function game.update(state)
    cir.send("door::knock", 2) -- send
    state.after = true -- after
end

return game
"""


def test_values_in_a_script(cirrate, project):
    project.write({"main.cplus": VALUES, "shared.cplus": SHARED})
    loop, hidden, call = (line_of(VALUES, f"// {mark}") for mark in ("loop", "hidden", "call"))
    third_turn = {"line": loop, "condition": 'total == 5 && name != "gate"', "hitCondition": "3"}
    breakpoints = {project / "main.cplus": [third_turn, hidden], project / "shared.cplus": [1]}

    with launched(cirrate, project / "main.cplus", breakpoints) as editor:
        assert editor.stopped() == ("main", loop)
        assert editor.evaluate("i") == "2"

        editor.go_on()
        assert editor.stopped() == ("main", hidden)
        shown = editor.values("Locals")
        assert shown.pop("self")
        assert shown == {"name": '"door"', "place": "vector(1, 2.5, 3)", "total": "0.5"}
        assert editor.values("Properties") == {"speed": "0.1"}
        assert editor.values("Globals", "grid", "[1]") == {"[0]": "4", "[1]": "5", "[2]": "6"}
        page = editor.children(editor.find("Globals", "many"), filter="indexed", start=299, count=9)
        assert [(name, item["value"]) for name, item in page.items()] == [("[299]", "89401")]

        for expression, value in {
            "grid[1][grid[0][0]] * -2 + 7 % 4": "-7",
            "place.y / 2 + total": "1.75",
            "2 * place - vector(1, 0, 0x10)": "vector(1, 5, -10)",
            "2147483647 + 1": "-2147483648",
            "0 && many[SIZE] / 0 || !none": "1",
            'self != none && name == "door" && 1 <= 1.5f': "1",
        }.items():
            assert editor.evaluate(expression) == value, expression

        frame = editor.frames()[0]["id"]
        for expression, cause in {
            "many[SIZE]": "300 is outside 0 to 299",
            "1 / 0": "zero",
            "i": "no variable",
            "scale(total, 2)": "calls no",
            "name + 1": "string and int",
            "total = 1": "debug console",
            "(" * 999: "nested",
            '"' + "x" * 256: "255",
            "place.": "x, y and z",
            "1 2": "the end",
        }.items():
            assert cause in editor.refusal("evaluate", expression=expression, frameId=frame)

        constants = editor.find("Globals")
        for name, value, cause in [("SIZE", "1", "constant"), ("grid", "1", "array")]:
            refused = {"variablesReference": constants, "name": name, "value": value}
            assert cause in editor.refusal("setVariable", **refused)
        assert editor.set(editor.find("Locals"), "name", '"a \\"gate\\""') == '"a \\"gate\\""'
        assert editor.set(editor.find("Locals", "place"), "y", "7") == "7"
        assert editor.set(editor.find("Properties"), "speed", "speed * 5") == "0.5"
        assert editor.evaluate("grid[1][2] = 60", "repl") == "60"

        editor.go_on()
        editor.stopped()
        assert editor.stack() == [("scale", line_of(SHARED, "// scale")), ("main", call)]
        assert editor.frames()[0]["source"]["path"] == str(project / "shared.cplus")
        assert editor.values("Locals")["number"] == "5"
        editor.set(editor.find("Locals"), "number", "150")
        assert editor.evaluate("total", frame=1) == "150"
        assert editor.step("stepOut") == ("main", line_of(VALUES, "// print"))

        editor.go_on()
        assert editor.stopped("exception") == ("main", line_of(VALUES, "// fault"))
        assert editor.output == '0.5\na "gate" 1 7 3 300 0.5 60\n'
        assert "300" in editor.stop["text"]
        editor.go_on()
        assert editor.exit_code() == 1


def test_waiting_threads_are_listed_and_followed(cirrate, project):
    project.write({"race.cplus": THREADS})
    wait, woken, pause, lap, rest, end = (
        line_of(THREADS, f"// {mark}") for mark in ("wait", "woken", "pause", "lap", "rest", "end")
    )
    with launched(cirrate, project / "race.cplus", {project / "race.cplus": [rest]}) as editor:
        assert editor.stopped() == ("main", rest)
        running, first, second = editor("threads")["threads"]
        assert running == {"id": RUNNING, "name": "Running #1"}
        assert first["name"].startswith("#2 runner on ") and first["name"].endswith("0.1 s left")

        slow = second["id"]
        assert editor.stack(slow) == [("pause", wait), ("runner", pause)]
        assert editor.values("Locals", thread=slow, frame=1)["lane"] == "2"
        editor.set(editor.find("Locals", thread=slow, frame=1), "lap", "1")

        # Each step passes over the other threads' turns.
        assert editor.step("next") == ("main", end)
        assert editor.evaluate("laps") == "3"
        assert editor.step("next", slow) == ("pause", woken)
        assert editor.evaluate("lane", frame=1) == "2"
        assert "no thread" in editor.refusal("stackTrace", threadId=first["id"])
        assert editor.step("stepOut") == ("runner", lap)
        assert editor.evaluate("lap") == "2"

        editor.go_on()
        assert editor.exit_code() == 0
        assert editor.output == "laps 3\nlane 1\nlane 2\n"


def test_an_endless_script_can_be_paused(cirrate, project):
    source = 'int goes = 1;\nint main() {\nprint("on");\nwhile (goes) {}\nreturn 7; }'
    project.write({"spin.cplus": source})
    with launched(cirrate, project / "spin.cplus", {}) as editor:
        editor.wait_for_output("on")
        editor("pause", threadId=RUNNING)
        assert editor.stopped("pause") == ("main", 4)
        editor.evaluate("goes = 0", "repl")
        editor.go_on()
        assert editor.exit_code() == 7


def test_a_stack_that_crosses_languages(cirrate, project):
    project.write(
        {
            "project.sjson": 'level = "start.level" script = "main.lua"',
            "start.level": 'entities = [{ name = "door" cplus = { script = "door.cplus" } }]',
            "door.cplus": DOOR,
            "main.lua": HOUSE,
        }
    )
    knock, tell = line_of(DOOR, "// knock"), line_of(DOOR, "// tell")
    heard, send = line_of(HOUSE, "-- heard"), line_of(HOUSE, "-- send")
    stats = cirrate.new_folder() / "stats.json"
    flags = ("--frames", 3, "--stats", stats, "--check-determinism")

    with launched(cirrate, project.root, {project / "main.lua": [send]}, *flags) as editor:
        editor.stopped()
        assert editor.step("stepIn") == ("door::knock", knock)
        assert editor.values("Locals")["self"].startswith("door (")
        assert editor.step("next") == ("door::knock", tell)
        editor.step("stepIn")
        assert [line for _, line in editor.stack()] == [heard, tell, send]
        assert [editor.evaluate("knocks", frame=frame) for frame in (0, 1)] == ["2", "2"]

        # Each tick is run twice, and stops once.
        for _ in range(2):
            editor.go_on()
            editor.stopped()
            assert editor.step("next") == ("update", line_of(HOUSE, "-- after"))
        editor.go_on()
        assert editor.exit_code() == 0

    alone = cirrate.simulate("run", project.root, frames=3)
    assert json.loads(stats.read_text())["state_hash"] == alone.stats["state_hash"]


CLOCK = """\
property int ticks;

event thread void engine::init()
{
    while (true) {
        ticks++; // count
        yield();
    }
}
"""


def test_breakpoints_outlive_an_edit_and_a_load(cirrate, project):
    level = 'entities = [{ name = "clock" cplus = { script = "clock.cplus" } }]'
    project.write(
        {"project.sjson": 'level = "start.level"', "start.level": level, "clock.cplus": CLOCK}
    )
    count = line_of(CLOCK, "// count")
    save = str(cirrate.new_folder() / "clock.save")

    with serve(cirrate, "run", project.root, "--no-render", "--paused") as remote:
        remote("engine.save", save)
        with attached(cirrate, remote.port_file, {project / "clock.cplus": [count]}) as editor:
            project.write({"clock.cplus": CLOCK.replace("ticks++", "\n\nticks++")}, by_rename=True)
            assert editor.event("breakpoint")["breakpoint"]["line"] == count + 2
            remote("engine.load", save)

            editor("pause", threadId=RUNNING)
            editor.event("stopped")
            waiting = editor("threads")["threads"][1]
            assert "on clock" in waiting["name"]
            editor.set(editor.find("Properties", thread=waiting["id"]), "ticks", "1000")
            editor.go_on()

            remote("engine.resume")
            assert editor.stopped() == ("engine::init", count + 2)
            assert editor.evaluate("ticks") == "1000"
            editor.process.kill()

        assert remote("entity.get", remote("entity.find", "clock"), "cplus.ticks") > 1000
