"""The manual's state machines and scripts do what it says, on the playground's character."""

import re

from harness import ROOT, files_in

TESTS = """
local function figure() return cir.entity.find("figure") end

local function step_until_state(name)
    test.step_until(function() return cir.machine.state(figure()) == name end)
end

test.case("follows its character with no script", function()
    for _ = 1, 10 do
        test.step(1)
        test.equal(cir.machine.state(figure()), "idle")
    end
    test.tilt("move", { 0, 1 }, 10)
    test.equal(cir.machine.state(figure()), "move")

    test.press("jump")
    step_until_state("jump")
    step_until_state("fall")
    step_until_state("idle")
end)

-- At phase 0.25 the left foot is in the middle of its time on the ground.
test.case("keeps a planted foot still, between its clips' speeds and past them", function()
    local hero = cir.entity.find("hero")
    local foot = cir.entity.create("foot", figure())
    cir.entity.add(foot, "attachment")
    cir.entity.set(foot, "attachment.joint", "left_foot")

    for _, speed in ipairs({ 0.7, 2, 3.3, 5.5, 8 }) do
        local measured = 0
        for tick = 1, 100 do
            local before, phase = cir.entity.position(foot), cir.machine.phase(figure())
            cir.character.walk(hero, { 0, 0, -speed })
            test.step(1)
            if tick > 30 and phase < 0.25 and cir.machine.phase(figure()) >= 0.25 then
                test.near((cir.entity.position(foot).z - before.z) * 60, 0, 0.05 * speed)
                measured = measured + 1
            end
        end
        test.equal(measured > 0, true)
    end
end)

test.case("is driven by Lua and C+, which hear its events", function()
    local guard = cir.entity.find("guard")
    test.step(5)
    test.equal(cir.machine.state(guard, "arms"), "lowered")

    cir.entity.set_position(cir.entity.find("hero"), { 2, 0, 0 })
    test.step(120)
    test.equal(cir.machine.state(guard, "arms"), "raised")
    test.equal(cir.machine.state(guard, "kick"), "steady")
    test.equal(cir.machine.get(guard, "pitch"), 30)
    test.equal(cir.entity.get(guard, "cplus.shots"), 3)
end)
"""


def test_the_manuals_machines_do_what_it_says(cirrate, project):
    manual = (ROOT / "docs/state_machines.md").read_text()
    project.write(dict(re.findall(r"^```lua\n-- (\w+\.lua)\n(.*?)^```", manual, re.M | re.S)))
    project.write(files_in("state_machines.md"))
    project.write(
        {
            "project.sjson": 'level = "yard.level"',
            "hero.glb": (ROOT / "examples/playground/models/hero.glb").read_bytes(),
            "tests/machines.lua": TESTS,
        }
    )
    result = cirrate("test", project.root)
    assert result.stdout.splitlines()[-1] == "3 passed, 0 failed"
    assert result.stderr == ""
