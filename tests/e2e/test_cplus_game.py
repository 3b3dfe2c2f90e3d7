"""`cirrate script`, and C+ in a game as its guide shows it."""

import re

from harness import ROOT, assert_error, files_in
from remote import serve

GUIDE = files_in("cplus.md")


def test_the_first_script_runs_whole_and_in_halves_under_another_name(cirrate, project):
    project.write({"hello.cplus": GUIDE["hello.cplus"], "copy.cplus": GUIDE["hello.cplus"]})
    whole = cirrate("script", "hello.cplus", cwd=project.root)
    assert (whole.stdout, whole.stderr) == (GUIDE["hello.txt"], "")
    assert sorted(path.name for path in project.root.iterdir()) == ["copy.cplus", "hello.cplus"]

    save = cirrate.new_folder() / "half.save"
    first = cirrate("script", project / "hello.cplus", "--frames", 100, "--save", save)
    (project / "hello.cplus").unlink()
    second = cirrate("script", project / "copy.cplus", "--load", save)
    assert first.stdout.count("\n") == 2 and second.stderr == ""
    assert first.stdout + second.stdout == GUIDE["hello.txt"]


def test_a_script_exits_with_mains_result_and_has_room_to_recurse(cirrate, project):
    project.write({
        "tools/depth.cplus": "int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }",
        "tools/main.cplus": """#include "depth.cplus"
            event void engine::init() { print("init"); }
            thread int main() { wait(1); print(depth(10000), self.name()); return 42; }""",
    })
    done = cirrate("script", project / "tools/main.cplus", status=42)
    assert (done.stdout, done.stderr) == ("init\n10000 main\n", "")


def test_a_script_that_cannot_run_says_why_and_a_fault_ends_one_thread(cirrate, project):
    project.write({
        "none.cplus": "void mian() {}",
        "fault.cplus": """thread void other() { wait(1); print("on"); }
            int main() { int zero; other(); return 7 / zero; }""",
    })
    done = cirrate("script", project / "none.cplus", status=1)
    assert_error(done.stderr, "none.cplus", 1, "main")
    assert_error(cirrate("script", project / "gone.cplus", status=1).stderr, "gone.cplus")
    assert ".cplus or .lua" in cirrate("script", project / "a.txt", status=1).stderr

    done = cirrate("script", project / "fault.cplus", status=1)
    assert_error(done.stderr, "fault.cplus", 2, "zero")
    assert done.stdout == "on\n"


def test_a_lua_file_runs_until_it_has_nothing_to_do(cirrate, project):
    project.write({
        "plain.lua": "print(6 * 7)",
        "timed.lua": """return {
            init = function() cir.after(0.5, "ring") end,
            ring = function() print(cir.time.tick()) end }""",
        "broken.lua": "return { update = function()\n error('stop') end }",
    })
    assert cirrate("script", project / "plain.lua").stdout == "42\n"
    assert cirrate("script", project / "timed.lua").stdout == "30\n"
    done = cirrate("script", project / "broken.lua", status=1)
    assert_error(done.stderr, "broken.lua", 2, "stop")


def test_the_guides_doors_are_opened_by_a_trigger_and_by_lua(cirrate, project):
    page = (ROOT / "docs" / "cplus.md").read_text()
    main = re.search(r"```lua\n-- main.lua\n(.*?)```", page, re.DOTALL)[1]
    project.write(GUIDE | {"main.lua": main})
    project.write({"project.sjson": 'level = "start.level" script = "main.lua"'})

    run = cirrate.simulate("run", project.root, "--check-determinism", frames=245)
    assert run.log == ""
    assert run.output == "back\tclosed behind\tguest\t1\nfront\tclosed behind\tguest\t1\n"


def test_the_guides_map_entity_takes_its_keys_and_fires_the_next(cirrate, project):
    bell = '{{\n"classname" "info_bell"\n"origin" "0 0 0"\n"targetname" "{}"\n{}\n}}\n'
    project.write(GUIDE | {
        "project.sjson": 'level = "bells.map" script = "ring.lua"',
        "ring.lua": 'return { init = function() cir.target.activate("first") end }',
        "bells.map": (ROOT / "examples/door/maps/first.map").read_text()
        + bell.format("first", '"strokes" "3"\n"target" "second"')
        + bell.format("second", ""),
    })
    run = cirrate.simulate("run", project.root, frames=70)
    assert run.output == "dong\n" * 4


def test_a_tool_reaches_properties_events_and_threads_and_a_fault_stops_nothing(cirrate, project):
    project.write({
        "project.sjson": 'level = "start.level"',
        "start.level": 'entities = [{ name = "door" cplus = "door.cplus" } { name = "guest" }]',
        "door.cplus": GUIDE["door.cplus"]
        + "property entity owner; event void engine::update() { times_opened /= owner != none; }",
    })
    with serve(cirrate, "run", project.root, "--no-render", "--paused") as remote:
        door, guest = remote("entity.find", "door"), remote("entity.find", "guest")
        remote("engine.step", 2)
        assert_error(remote.game.log(), "door.cplus", mentions="zero")

        remote("entity.set", door, "cplus.owner", guest)
        remote("entity.set", door, "cplus.open_seconds", 1.5)
        remote("cplus.send_event", "door::open", [guest], door)
        remote("engine.step", 60)
        assert remote("entity.get", door, "cplus.times_opened") == 1
        assert remote("entity.get", door, "cplus.owner") == guest

        (thread,) = remote("cplus.threads")
        assert (thread["entity"], thread["function"], thread["line"]) == (door, "door::open", 16)
        assert abs(thread["seconds_left"] - 1) < 0.001
