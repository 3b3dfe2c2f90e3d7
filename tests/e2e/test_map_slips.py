"""The slips of a map or of a class are each one warning at their line, and all else is quiet."""

import re

import pytest

from harness import assert_error
from map_play import hall, start
from mapping import box, entity

BRUSH = box((0, 0, 0), (8, 64, 64))
AIR = (0, 0, 128)
GATE = entity("func_door", BRUSH, targetname="gate")

GEM = """map_class = { keys = {
    value = { default = 1 }
    reach = { type = "length" field = "trigger.size" }
} }
trigger = {}
script = { class = "gem.lua" }"""
FILES = {
    "project.sjson": 'level = "a.map"',
    "textures/stone.material": "",
    "entities/item_gem.unit": GEM,
    "gem.lua": 'local Gem = cir.class("Gem")\nGem.properties = { value = 1 }\nreturn Gem',
}

# An entity, a part of the line that is at fault, and a part of what is said.
SLIPS = [
    (entity("trigger_relay", target="gaet"), "gaet", 'did you mean "gate"?'),
    (entity("trigger_relay", killtarget="Gate"), "Gate", 'did you mean "gate"?'),
    (entity("trigger_relay", target2="bell"), "bell", 'call the key "targets.target2"'),
    (entity("item_gem", vaule=5) * 3, "vaule", 'did you mean "value"? (and 2 more like it)'),
    (entity("info_null", targetnmae="x"), "targetnmae", 'did you mean "targetname"?'),
    (entity("light", origin=AIR, **{"light.rnage": 3}), "rnage", 'did you mean "range"?'),
    (entity("light", origin=AIR, **{"ligt.range": 3}), "ligt.", 'did you mean "light.range"?'),
    (entity("trigger_teleport", BRUSH), None, 'has no "target"'),
    (entity("func_door", origin=AIR), None, "has no brushes"),
    (entity("info_player_start", origin=(0, 0, 0)), None, "inside a solid brush"),
    (entity("light", origin=(0, 0, 520)), None, "inside a solid brush"),
    (entity("func_dor", BRUSH), None, 'did you mean "func_door"?'),
    (entity("item_gme", origin=AIR, vaule=1), None, 'did you mean "item_gem"?'),
]


def warnings_of(cirrate, project, text: str) -> dict[int, str]:
    project.write(FILES | {"a.map": text})
    log = cirrate("inspect", project / "a.map").stderr
    said = {int(line): rest for line, rest in re.findall(r"a.map:(\d+):\d+: warning: (.*)", log)}
    assert len(said) == len(log.splitlines())
    return said


def test_each_slip_is_one_warning_at_its_line(cirrate, project):
    text = hall(start(), GATE, _sunligth=200)
    expected = {3: 'did you mean "_sunlight"?'}
    for written, part, message in SLIPS:
        before = text + written[: written.index(part or "{")]
        expected[before.count("\n") + 1] = message
        text += written

    said = warnings_of(cirrate, project, text)
    assert said.keys() == expected.keys()
    for line, message in expected.items():
        assert message in said[line]


def test_what_other_games_and_tools_write_is_quiet(cirrate, project):
    text = hall(
        start(),
        GATE,
        entity("func_areaportal", targetname="between"),
        entity("func_door", BRUSH, target="between", sounds=2, target5="x", **{"editor.note": 1}),
        entity("trigger_relay", target="gate", target2="duel", **{"targets.target3": "outside"}),
        entity("info_null", origin=AIR, targetname="duel", spawnflags=1792),
        entity("trigger_once", targetname="relay", origin=AIR),
        entity("light", origin=(0, 0, 512), color=(1, 0, 0), style=1, _style=1),
        _dirt=1,
    )
    assert warnings_of(cirrate, project, text) == {}


@pytest.mark.parametrize("command", ["build", "trenchbroom"])
@pytest.mark.parametrize(
    ("right", "wrong", "line", "message"),
    [("trigger.size", "trigger.sise", 3, 'did you mean "size"?'),
     ("default = 1", 'default = "x"', 2, "must be a number")],
)
def test_a_wrong_class_is_an_error_in_its_unit(cirrate, project, command, right, wrong, line,
                                               message):
    project.write(FILES | {"a.map": hall(start(), entity("item_gem", origin=AIR)),
                           "entities/item_gem.unit": GEM.replace(right, wrong)})
    assert_error(cirrate(command, project.root, status=1).stderr, "item_gem.unit", line, message)


def test_a_key_that_is_no_property_is_a_warning_in_its_unit(cirrate, project):
    project.write(FILES)
    assert "warning" not in cirrate("trenchbroom", project.root).stderr

    project.write({"entities/item_gem.unit": GEM.replace("value", "valu")})
    log = cirrate("trenchbroom", project.root).stderr
    assert re.search(r'item_gem.unit:2:\d+: warning: gem.lua has no property "valu"', log)
