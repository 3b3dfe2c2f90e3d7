-- The mistakes that a player can make in the bank. None of them may leave the game unwinnable.

local lookout = require("tests.support.lookout")
local play = require("tests.support.player")

local at = lookout.at
local HALL = { level = "levels/hall.level" }
local ARCHIVE = { level = "levels/archive.level" }

---Starts there, with the building to oneself.
---@param place cir.Vector
local function start_at(place)
    test.step()
    for _, guard in ipairs(cir.entity.all_tagged("guard")) do
        guard:destroy()
    end
    cir.player.entity():set_position(place)
    test.step()
end

---@param name string
---@return number # How far that door or lift has gone, from 0 to 1.
local function progress_of(name)
    return cir.entity.find(name):get("cplus.progress")
end

test.case("the cloakroom's door is open only while its plate is down", HALL, function()
    start_at(at(-12.5, 1.25, 0.2))
    play.wait(2)
    test.equal(progress_of("cloakroom door"), 1)
    play.go(at(-14, 4))
    play.wait(2)
    test.equal(progress_of("cloakroom door"), 0)
end)

test.case("the lift stays shut for one who has not read the code", HALL, function()
    start_at(at(1.9, 30.7, 3))
    play.use(at(1.9, 32, 4.45))
    play.wait(3)
    test.equal(progress_of("lift door"), 0)
end)

test.case("a hoist that left empty comes back when its pan is cleared", ARCHIVE, function()
    start_at(at(-9.3, 29.4))
    play.use(at(-8, 29.75, 0.4))
    play.go(at(-10.2, 28.5))
    play.go(at(-10.2, 24))
    play.go(at(-5.88, 24))
    play.go(at(-5.88, 24.9))
    play.put(at(-5.88, 26.25))
    play.wait(5)
    test.equal(progress_of("hoist"), 1)

    play.use(at(-5.88, 26.25, 0.5))
    play.go(at(-5.88, 23))
    play.wait(5)
    test.equal(progress_of("hoist"), 0)
end)

test.case("one who dawdles on the walkway falls, and can climb out", ARCHIVE, function()
    start_at(at(6, 52, 4.5))
    play.go(at(6, 57))
    play.wait(3)
    test.near(cir.player.entity():position().y, 0, 0.5, "the floor of the cistern")

    play.go(at(13.7, 58))
    play.go(at(13.7, 69))
    play.go(at(6, 69))
    play.go(at(6, 75))
    test.equal(state.phase, "loading")
end)
