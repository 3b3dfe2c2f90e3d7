-- Each device, worked as a player would work it.

local play = require("tests.support.player")

local DEVICES = { level = "tests/levels/devices.level" }
local PLATE = { -4, 0, -4 }

---@param name string A name or a tag.
---@return cir.Entity
local function find(name)
    return cir.entity.find(name) or cir.entity.all_tagged(name)[1]
end

---@param name string
---@return number # From 0 to 1.
local function progress(name)
    return find(name):get("cplus.progress")
end

---Walks along the row to a device, and uses it.
---@param name string
local function work(name)
    local place = find(name):position()
    play.go({ place.x, 0, -2.5 })
    play.use({ place.x, 1.2, place.z })
end

test.case("a door opens by hand, and does not shut on anyone", DEVICES, function()
    work("free_door")
    play.wait(1.1)
    test.equal(progress("free_door"), 1)
    test.equal(find("free_door"):get("seal.closed"), false)

    play.go({ 0, 0, -4 })
    find("free_door"):send("device::use", cir.player.entity())
    play.wait(2)
    test.equal(progress("free_door"), 1)

    play.go({ 0, 0, -6 })
    play.wait(1.1)
    test.equal(progress("free_door"), 0)
    test.equal(find("free_door"):get("seal.closed"), true)
end)

test.case("a door with a name does not open by hand", DEVICES, function()
    play.go({ -2, 0, -2 })
    play.go({ -2.5, 0, -6.5 })
    play.use("gate")
    play.wait(1)
    test.equal(state.thieves[0].prompt, "locked")
    test.equal(progress("gate"), 0)
end)

test.case("a plate holds a door only while it is stood on", DEVICES, function()
    play.go(PLATE)
    play.wait(1.2)
    test.equal(progress("gate"), 1)
    test.equal(find("gate"):get("nav_obstacle.disabled"), true)

    play.go({ -2, 0, -2 })
    play.wait(1.5)
    test.equal(progress("gate"), 0)
    test.equal(find("gate"):get("nav_obstacle.disabled"), false)
end)

test.case("a crate is heavy enough for a plate, and a bottle is not", DEVICES, function()
    find("bottle"):body_teleport({ -4.6, 0.3, -4.6 })
    play.wait(1)
    test.equal(progress("gate"), 0)

    play.go({ -2.5, 0, 0 })
    play.use("crate")
    play.go({ -4, 0, -2.6 })
    play.put(PLATE)
    play.go({ 0, 0, 0 })
    play.wait(3)
    test.equal(progress("gate"), 1)
end)

test.case("a lever holds a lift up until it is pulled again", DEVICES, function()
    work("lever")
    play.wait(2.5)
    test.near(find("hoist"):find_child("brushes"):position().y, 3)

    work("lever")
    play.wait(2.5)
    test.equal(progress("hoist"), 0)
end)

test.case("a lift with no name carries its rider, and comes back empty", DEVICES, function()
    play.go({ 4, 0, 4 })
    play.wait(6)
    test.near(cir.player.entity():position().y, 3.1, 0.05)

    play.go({ 7, 0, 4 })
    play.wait(4.5)
    test.equal(progress("free_lift"), 0)
end)

test.case("a code from the safe works the keypad, after a rewind too", DEVICES, function()
    work("keypad")
    play.wait(2.5)
    test.equal(progress("gate"), 0)

    work("safe")
    play.wait(2.5)
    test.equal(state.is_alarm_on, true)
    test.equal(state.score.alarms, 1, "two lamps make one alarm")

    play.rewind(3)
    test.equal(state.is_alarm_on, false)
    work("keypad")
    play.wait(2.5)
    test.equal(progress("gate"), 1)
end)

test.case("a wrong code is refused", DEVICES, function()
    find("keypad"):send("keypad::type", "1234")
    play.wait(3)
    test.equal(progress("gate"), 0)
    test.check(find("keypad"):has_tag("usable"))
end)

test.case("a beam trips the alarm, which runs out", DEVICES, function()
    play.go({ 0, 0, 6 })
    test.equal(state.is_alarm_on, true)
    play.wait(3)
    test.equal(state.is_alarm_on, false)
end)

test.case("an alarm does not ring on into the next level", DEVICES, function()
    play.go({ 0, 0, 6 })
    test.equal(state.is_alarm_on, true)
    cir.level.replace("tests/levels/yard.level")
    test.step(2)
    test.equal(state.is_alarm_on, false)
end)

test.case("a crate shades a thief from a beam", DEVICES, function()
    find("crate"):body_teleport({ -6, 0.35, 4 })
    play.go({ 0, 0, 6 })
    test.equal(state.is_alarm_on, false)
end)

test.case("a beam that is held is off", DEVICES, function()
    work("lever")
    play.go({ 0, 0, 0 })
    play.go({ 0, 0, 6 })
    test.equal(state.is_alarm_on, false)
end)

test.case("the great door needs its locks to run at the same time", DEVICES, function()
    work("first lock")
    play.wait(4)
    work("second lock")
    play.wait(8)
    test.equal(find("great door"):get("cplus.is_open"), 0)

    work("second lock")
    work("first lock")
    play.wait(8)
    test.equal(find("great door"):get("cplus.is_open"), 1)
    play.go({ 17, 0, -3 })
    play.go({ 17, 0, -9 })
end)

test.case("a walkway falls, and a rewind puts it back", DEVICES, function()
    play.go({ -14, 0, 0 }, "run")
    play.go({ -14, 0, 15.5 }, "run")
    play.wait(1.5)
    test.between(cir.player.entity():position().y, -20, -2)
    test.between(find("wreck"):position().y, -20, -2)
    test.between(progress("gate"), 0.1, 1)

    play.rewind(2.5)
    test.equal(find("wreck"), nil)
    test.check(find("walkway"):find_child("brushes"))
end)
