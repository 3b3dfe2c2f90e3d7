"""What is wrong with a map is said once, at its line, by each command that reads it."""

import json
import re
from pathlib import Path

import pytest

from harness import BLACK, UNLIT, assert_error, centre
from mapping import box, entity, room, world

ROOM = room((-128, -128, 0), (128, 128, 128), "core/materials/bricks")
START = entity("info_player_start", origin=(0, 0, 24))
COMMANDS = ("inspect", "build", "view")


def leaking(x: int) -> str:
    floor = box((-128, -128, -16), (128, 128, 0), "core/materials/bricks")
    return world(floor) + entity("info_player_start", origin=(x, 0, 24))


def read_with(cirrate, project, command: str, name: str, status: int = 0) -> str:
    project.write({"project.sjson": f'level = "{name}"'})
    target = project.root if command == "build" else project / name
    flags = ["--no-render", "--frames", 1] if command == "view" else []
    return cirrate(command, target, *flags, status=status).stderr


def first_point(log: str, map_name: str, root: Path) -> str:
    (path,) = re.findall(rf"{map_name}:.* point file (.+)", log)
    return (root / path).read_text().splitlines()[0]


@pytest.mark.parametrize("command", COMMANDS)
def test_each_fault_is_one_warning_at_its_line(cirrate, project, command):
    flat = box((0, 0, 0), (0, 32, 32), "core/materials/bricks")
    floor = box((-128, -128, -16), (128, 128, 0), "absent")
    unknown = entity("monster_yeti", origin=(0, 0, -8))
    text = world(floor, flat) + START + unknown + unknown
    project.write({"a.map": text})

    def line_of(part: str) -> int:
        return text[: text.index(part)].count("\n") + 1

    log = read_with(cirrate, project, command, "a.map")
    said = sorted((int(line), rest) for line, rest in re.findall(r"a.map:(\d+):\d+: (.*)", log))
    assert [line for line, _ in said] == [line_of(x) for x in ("absent", flat, START, unknown)]
    for (_, message), word in zip(said, ("absent", "degenerate", "leaks", "monster_yeti")):
        assert message.startswith("warning") and word in message
    assert log.count(" warning: ") == 4


@pytest.mark.parametrize("command", COMMANDS)
def test_a_file_that_cannot_be_read_is_one_error(cirrate, project, command):
    project.write({"cut.map": world(ROOM)[:200]})
    log = read_with(cirrate, project, command, "cut.map", status=1)
    assert_error(log, "cut.map", world(ROOM)[:200].count("\n") + 1, "cut off")
    assert log.count(" error: ") == 1


def test_a_point_file_is_right_after_an_undo_and_from_another_folder(cirrate, project):
    project.write({"project.sjson": ""})
    for x, folder in ((8, project.root), (16, project.root), (8, project.root.parent)):
        project.write({"a.map": leaking(x)})
        log = cirrate("inspect", (project / "a.map").relative_to(folder), cwd=folder).stderr
        assert first_point(log, "a.map", project.root) == f"{x}.000 0.000 24.000"


def test_maps_of_one_name_each_have_a_point_file(cirrate, project):
    project.write({"project.sjson": "", "one/a.map": leaking(8), "two/a.map": leaking(16)})
    log = cirrate("build", project.root).stderr
    assert first_point(log, "one/a.map", project.root) == "8.000 0.000 24.000"
    assert first_point(log, "two/a.map", project.root) == "16.000 0.000 24.000"


def test_a_map_too_intricate_to_divide_is_a_warning_and_is_drawn(cirrate, project):
    project.write({"a.map": world(ROOM) + START, "a.map.import": "max_leaves = 14"})
    done = cirrate("inspect", project / "a.map", "--json")
    assert json.loads(done.stdout)["clusters"] == 0
    assert done.stderr.count(" warning: ") == 1 and "too intricate" in done.stderr

    flags = ["--size", "32x32", "--render-config", UNLIT]
    assert centre(cirrate.draw("view", project / "a.map", *flags).picture) != BLACK
