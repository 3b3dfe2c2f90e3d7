"""The manual's vehicle and trigger work as they stand, for a player and for a script."""

import re

from harness import ROOT, box_of, files_in

YARD = """entities = [
    { name = "camera" position = [0 3 6] rotation = [-15 0 0] camera = {} }
    { collider = { size = [400 2 400] offset = [0 -1 0] } }
    { name = "buggy" unit = "buggy.unit" position = [0 0.65 0] %s }
    { name = "flag" position = [30 0 20] trigger = { shape = "sphere" size = 2 tag = "racer" } }
    { name = "coin" position = [0 1 -8] script = { class = "coin.lua" }
      trigger = { shape = "sphere" actors = "players" } }
]"""

TESTS = """
local function find(name)
    return cir.entity.find(name)
end

test.case("a player drives, takes the coin, and pulls up on leaving", function()
    local buggy = find("buggy")
    test.tilt("move", { 0, 1 }, 120)
    test.near(cir.vehicle.speed(buggy), 11.4, 0.1) -- 30 tanh(2 * 6 / 30)
    assert(find("coin") == nil)

    test.tilt("move", { 0.7071, 0.7071 }, 30)
    test.near(cir.entity.get(buggy, "vehicle.throttle"), 1, 0.001)
    test.near(cir.entity.get(buggy, "vehicle.steer"), 1, 0.001)
    assert(cir.entity.forward(buggy).x > 0.1)

    test.press("brake", 5)
    assert(cir.entity.get(cir.vehicle.wheels(buggy)[3], "wheel.slip") > 5)

    test.tilt("move", { 0, 1 }, 60)
    cir.player.control(find("flag"))
    test.step(180)
    test.near(cir.vehicle.speed(buggy), 0, 0.01)
end)

test.case("a script drives to the flag, and is no player", { level = "race.level" }, function()
    cir.entity.set_position(find("coin"), { 0, 1, -1 })
    test.step_until(function()
        return cir.trigger.contains(find("flag"), find("buggy"))
    end)
    assert(find("coin") ~= nil)
end)
"""


def write_yard(project):
    def script_in(page):
        return re.search(r"```lua\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)[1]

    project.write(files_in("vehicles.md"))
    project.write(
        {
            "project.sjson": 'level = "yard.level"',
            "yard.level": YARD % "player = {}",
            "race.level": YARD % 'tags = ["racer"] script = { class = "racer.lua" }',
            "coin.lua": script_in("triggers.md"),
            "racer.lua": script_in("vehicles.md"),
            "tests/driving.lua": TESTS,
        }
    )


def test_the_manuals_buggy_is_driven_through_its_triggers(cirrate, project):
    write_yard(project)
    output = cirrate("test", project.root).stdout
    assert output.count("buggy takes the coin") == 1
    assert output.endswith("2 passed, 0 failed\n")


def test_debug_drawing_outlines_triggers_and_leaves_the_state(cirrate, project):
    def is_cyan(color):
        return min(color[1:3]) > color[0] + 80

    write_yard(project)
    run = ("run", project.root, "--size", "160x90")
    run += ("--render-config", "core/pipelines/unlit.render_config")
    plain = cirrate.draw(*run)
    outlined = cirrate.draw(*run, "--set", "physics.debug=true")
    assert box_of(outlined.picture, is_cyan) and not box_of(plain.picture, is_cyan)
    assert outlined.stats["state_hash"] == plain.stats["state_hash"]
