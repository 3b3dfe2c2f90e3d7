-- The last level's own rules: the bridge, the trees and the car.
local play = require("tests.support.player")

local LEVEL = { level = "levels/escape.level" }
local FAR_SHORE = { 0, 0, -1270 }

---Puts the car on the straight before the bridge, which starts to lift after that long.
---@param seconds_left number
local function approach_bridge(seconds_left)
    cir.body.teleport(cir.entity.find("car"), { 0, 2, -1130 })
    cir.entity.find("bridge"):script().seconds_left = seconds_left
    play.may_be_caught = true
end

test.case("a bridge that has only begun to lift can be jumped", LEVEL, function()
    approach_bridge(0.5)
    play.drive(FAR_SHORE)
    test.equal(state.phase, "won")
end)

test.case("a bridge that is up stops the car, and the watch lowers it again", LEVEL, function()
    approach_bridge(-5)
    play.drive(FAR_SHORE)
    test.equal(state.setback, "late")

    local leaf = cir.entity.all_tagged("leaf")[1]
    local raised = leaf:forward().y
    play.rewind(2)
    test.equal(state.phase, "playing")
    test.between(leaf:forward().y, 0.1, raised - 0.05)
end)

test.case("driving into the river misses the bridge", LEVEL, function()
    approach_bridge(60)
    play.drive({ 22, 0, -1205 }, 0.3)
    play.wait_until(function() end, 5)
    test.equal(state.setback, "late")
end)

test.case("a tree falls as the car draws near, and not before", LEVEL, function()
    local tree = cir.entity.find("tree")
    test.step(120)
    test.near(tree:up(), { 0, 1, 0 })

    cir.body.teleport(cir.entity.find("car"), tree:position() + cir.vec3(-20, 3, 45))
    test.step(120)
    test.between(tree:up().y, 0, 0.1)
end)

test.case("a car on its roof rights itself", LEVEL, function()
    local car = cir.entity.find("car")
    car:set_rotation(cir.rotation.from_angles(0, 0, math.pi))
    cir.body.teleport(car, { 0, 1.5, 0 })
    test.step(60)
    test.check(car:up().y < 0)
    test.step(120)
    test.check(car:up().y > 0.9)
end)
