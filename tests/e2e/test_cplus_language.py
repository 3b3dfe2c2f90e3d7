"""The C+ compiler as its users meet it: the manual's examples, and whole projects."""

import json
import re

from harness import ROOT, assert_error, files_in

PAGE = "cplus_language.md"
EXAMPLE = re.compile(r"^```c\n// (\S+)\n(?:(?!^```).)*^```\n```text\n(.*?)^```", re.M | re.S)


def diagnostics_in(log):
    """The first line of each, without its message."""
    return re.findall(r"^\S+: (?:error|warning)", log, re.MULTILINE)


def test_the_manuals_examples_print_what_it_says(release, project):
    files = files_in(PAGE)
    project.write(files)
    examples = EXAMPLE.findall((ROOT / "docs" / PAGE).read_text())
    assert {name for name, _ in examples} == {name for name in files if "/" not in name}

    for name, expected in examples:
        done = release("script", name, status=int(": error: " in expected), cwd=project.root)
        assert done.stdout + done.stderr == expected, name


def test_a_build_checks_a_fragment_only_within_its_scripts(cirrate, project):
    project.write(
        {
            "project.sjson": "",
            "a.cplus": 'const int SIZE = 2;\ninclude "lib/part.cplus"\ninclude "empty.cplus"',
            "b.cplus": 'const int SIZE = 3;\ninclude "lib/part.cplus"',
            "lib/part.cplus": "int items[SIZE];\n",
            "empty.cplus": "",
            "ring_1.cplus": 'include "ring_2.cplus"\nvoid one() { two(); }',
            "ring_2.cplus": 'include "ring_1.cplus"\nvoid two() { one(); }',
        }
    )
    assert cirrate("build", cwd=project.root).stderr == ""

    project.write(
        {
            "lib/part.cplus": "int items[SIZE];\nint half = 0.5;",
            "ring_2.cplus": 'include "ring_1.cplus"\nvoid two() { three(); }',
            "lost.cplus": 'include "lib/prat.cplus"',
        }
    )
    log = cirrate("build", cwd=project.root, status=1).stderr
    assert sorted(diagnostics_in(log)) == [
        "lib/part.cplus:2:12: error",
        "lost.cplus:1:9: error",
        "ring_2.cplus:2:14: error",
    ]
    assert_error(log, "lost.cplus", 1, "lib/part.cplus")


def test_a_build_checks_events_across_scripts(cirrate, project):
    project.write(
        {
            "project.sjson": 'level = "start.level"',
            "start.level": 'entities = [{ cplus = { script = "gate.cplus" } }]',
            "door.cplus": "event void door::open(float by) {}\nevent void door::lock(int key) {}",
            "gate.cplus": "event void door::open(float by) {}\nevent void door::lock() {}",
            "key.cplus": """void use() {
                door::open(1);
                self.door::open("wide");
                door::open();
                door::lock(1, 2);
                door::opne(1);
                hud::heard_by_lua(1);
            }""",
        }
    )
    log = cirrate("build", cwd=project.root, status=1).stderr
    assert diagnostics_in(log) == [
        "gate.cplus:2:12: error",
        "key.cplus:3:22: error",
        "key.cplus:4:17: error",
        "key.cplus:6:17: warning",
    ]
    assert_error(log, "key.cplus", 3, "door.cplus:1 defines it as door::open(float by)")
    assert "4 |                 door::open();\n" in log


def test_a_build_warns_once_of_a_misspelt_event_beside_its_handler(cirrate, project):
    project.write(
        {
            "project.sjson": 'level = "start.level"',
            "start.level": "entities = []",
            "door.cplus": "event void door::open() { door::opne(); }",
        }
    )
    log = cirrate("build", cwd=project.root).stderr
    assert diagnostics_in(log) == ["door.cplus:1:27: warning"]


def test_a_build_checks_the_properties_of_levels_and_units(cirrate, project):
    project.write(
        {
            "project.sjson": 'level = "start.level"',
            "door.cplus": "property float open_seconds; property int key, pins[2];"
            "property entity lamp;",
            "door.unit": 'cplus = { script = "door.cplus"\n open_secs = 1 }',
            "start.level": """entities = [
                { unit = "door.unit" cplus = { open_seconds = 2 key = true lamp = "lamp" } }
                { unit = "door.unit" cplus = { open_seconds = "long" } }
                { cplus = { script = "door.cplus" key = 1.5 } }
                { cplus = { script = "door.cplus" lamp = [1 2 3] } }
                { cplus = { script = "door.cplus" pins = 1 } }
            ]""",
        }
    )
    log = cirrate("build", cwd=project.root, status=1).stderr
    assert len(diagnostics_in(log)) == 5
    assert_error(log, "door.unit", 2, 'did you mean "open_seconds"')
    assert_error(log, "start.level", 3, "must be of type float")
    assert_error(log, "start.level", 4, "must be of type int")
    assert_error(log, "start.level", 5, "must be of type entity")
    assert_error(log, "start.level", 6, "is an array")


def test_a_loose_script_includes_a_file_once_by_any_path(release, project):
    project.write(
        {
            "p/inc.cplus": "int one = 1;",
            "q/two.cplus": 'include "../p/inc.cplus"\nint two = 2;',
            "p/x.cplus": f"""include "inc.cplus"
                #include "../p/inc.cplus"
                #include "../p/x.cplus"
                #include "../q/two.cplus"
                #include "{(project.root / "q/two.cplus").resolve()}"
                void main() {{ print(one, two); }}""",
        }
    )
    assert release("script", "p/x.cplus", cwd=project.root).stdout == "1 2\n"


def test_places_can_be_written_for_visual_studio(release, project):
    project.write(
        {
            "project.sjson": 'level = "start.level"',
            "start.level": 'entities = [{ cplus = { script = "bad.cplus" } }]',
            "bad.cplus": "\nint a = b;",
        }
    )
    for command in (["build"], ["script", "bad.cplus"], ["run", "--no-render", "--frames", 1]):
        log = release(*command, "--visual-studio", cwd=project.root, status=1).stderr
        assert diagnostics_in(log) == ["bad.cplus(2,9): error"], command


def test_inspect_gives_the_default_of_each_property_that_a_level_can_set(cirrate, project):
    project.write({"door.cplus": """
        const int FULL = -7;
        property int health = FULL;
        property string code = "19\\"31";
        property vector travel = vector(0, 1.5, 0);
        property float sight;
        property entity gate;
        int private = 3;
    """})
    found = json.loads(cirrate("inspect", project / "door.cplus", "--json").stdout)

    defaults = {each["name"]: each["default"] for each in found["globals"] if "default" in each}
    assert defaults == {"health": -7, "code": '19"31', "travel": [0, 1.5, 0], "sight": 0}


def test_inspect_says_what_a_script_holds(cirrate, project):
    script = "property float speed = 1;\nevent thread void a::b(entity who) { yield(); }"
    project.write({"door.cplus": script})
    found = json.loads(cirrate("inspect", project / "door.cplus", "--json").stdout)

    assert found["globals"] == [
        {"name": "speed", "type": "float", "default": 1, "property": True, "const": False}
    ]
    (function,) = found["functions"]
    assert function["signature"] == "a::b(entity who)"
    assert function["thread"] and function["event"] and function["waits"] == 1
