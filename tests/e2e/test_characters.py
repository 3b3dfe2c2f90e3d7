"""A player drives a character, and the manual's level and scripts do what it says."""

import random
import re

from harness import ROOT, files_in
from PIL import Image

TESTS = """
local function hero() return cir.entity.find("hero") end
local function feet() return cir.entity.position(hero()) end
local function get(field) return cir.entity.get(hero(), "character." .. field) end

test.case("walks, sprints and crouches at its speeds", function()
    test.tilt("move", { 0, -1 }, 20)
    test.near(get("velocity"), { 0, 0, 4 }, 0.001)
    test.near(cir.entity.forward(hero()), { 0, 0, 1 }, 0.001)

    cir.inject.action("sprint", true)
    test.tilt("move", { 0, -1 }, 20)
    test.near(get("velocity"), { 0, 0, 7 }, 0.001)

    cir.inject.action("crouch", true)
    test.tilt("move", { 0, -1 }, 20)
    test.near(get("velocity"), { 0, 0, 2 }, 0.001)
    test.equal(get("is_crouching"), true)
end)

test.case("jumps once for a press, and says so", function()
    test.step(2)
    cir.inject.action("jump", true)
    test.step(33)
    test.near(feet().y, 1.5, 0.001)
    test.step(45)
    test.equal(get("mode"), "ground")
    test.near(state.ear.jumps, { math.sqrt(2 * 9.81 * 1.5) }, 0.001)
end)

test.case("climbs the ladder", function()
    test.tilt("move", { 0, 1 }, 90)
    test.equal(get("mode"), "climb")
    test.tilt("move", { 0, 1 }, 90)
    test.near(feet().y, 4, 0.001)
end)

test.case("swims where the player looks, and dives", function()
    cir.entity.set_position(hero(), { 6, 1.65, 1.5 })
    test.press("crouch", 60)
    test.equal(get("mode"), "swim")
    test.near(feet().y, 0, 0.15)

    cir.entity.set(hero(), "player.pitch", 30)
    test.tilt("move", { 0, 1 }, 40)
    test.near(get("velocity"), { 0, 1.25, -2.165 }, 0.15)
end)

test.case("a turning platform turns the view", function()
    local floor = cir.entity.find("floor")
    cir.entity.set(hero(), "character.facing", "view")
    cir.entity.add(floor, "body")
    cir.entity.set(floor, "body.type", "kinematic")
    test.step(2)
    cir.body.set_angular_velocity(floor, { 0, math.pi / 2, 0 })
    test.step(60)
    test.near(cir.entity.get(hero(), "player.yaw"), 90, 0.1)
    test.near(cir.entity.forward(hero()), { -1, 0, 0 }, 0.002)
end)

test.case("the guard jumps what is in its way", function()
    local guard = cir.entity.find("guard")
    cir.entity.spawn("box.unit", { position = { -3, 0.4, 2 } })
    test.step(240)
    test.near(cir.entity.position(guard).y, 0, 0.001)
    test.between(cir.entity.position(guard).z, 4, 8)
    test.near(guard:script().hardest_landing, math.sqrt(2 * 9.81 * 0.75), 0.3)
end)

test.case("keeps to a height field", { level = "hills.level" }, function()
    test.step(60)
    local lowest, highest = math.huge, 0
    for _ = 1, 200 do
        test.tilt("move", { 0.6, 0.8 })
        test.equal(get("mode"), "ground")
        lowest, highest = math.min(lowest, feet().y), math.max(highest, feet().y)
    end
    test.between(highest - lowest, 0.4, 0.8)
    test.near(feet().z, 6 - 3.2 * 197.5 / 60, 0.02)
end)

test.case("the hopper hops", function()
    local hopper = cir.entity.spawn("hopper.unit", { position = { 0, 0, 5 } })
    local highest = 0
    for _ = 1, 120 do
        test.step()
        highest = math.max(highest, cir.entity.position(hopper).y)
    end
    test.near(cir.entity.position(hopper).x, 2, 0.04)
    test.near(highest, 5 * 5 / (2 * 20), 0.05)
end)
"""

HILLS = """entities = [
    { name = "hero" position = [-5 1 6] character = {} player = {} }
    { collider = { shape = "height_field" image = "hills.png" size = [16 0.7 16] } }
]"""

MAIN = """
local Ear = cir.class("Ear")
function Ear:init()
    self.jumps = {}
    self:listen("jump", "hear", cir.entity.find("hero"))
end
function Ear:hear(_, _, _, speed) table.insert(self.jumps, speed) end

local game = {}
function game.init(state) state.ear = Ear:new() end
return game
"""


def test_players_and_the_manuals_scripts_drive_characters(cirrate, project):
    manual = (ROOT / "docs/characters.md").read_text()
    project.write(dict(re.findall(r"^```lua\n-- (\w+\.lua).*?\n(.*?)^```", manual, re.M | re.S)))
    project.write(files_in("characters.md"))
    project.write(
        {
            "project.sjson": 'level = "yard.level" script = "main.lua"',
            "main.lua": MAIN,
            "hills.png": Image.frombytes("L", (17, 17), random.Random(1).randbytes(17 * 17)),
            "hills.level": HILLS,
            "box.unit": "collider = { size = [1 0.8 1] }",
            "hopper.unit": 'character = { manual = true } script = { class = "hopper.lua" }',
            "tests/characters.lua": TESTS,
        }
    )
    assert cirrate("test", project.root).stdout.splitlines()[-1] == "8 passed, 0 failed"
