-- The thief, the watch and the course of a game, on a bare floor.

local play = require("tests.support.player")

local YARD = { level = "tests/levels/yard.level" }
local PIT = { 10, 0, -20 }

---@return cir.Vector
local function feet()
    return cir.player.entity():position()
end

---@param seconds number
local function hold_the_watch(seconds)
    test.press("rewind", math.floor(seconds * 60))
    test.step()
end

local function fall()
    play.may_be_caught = true
    play.go(PIT, "run")
    test.equal(state.setback, "fell")
end

test.case("a crate is carried and put down", YARD, function()
    play.go({ -2.5, 0, 0 })
    play.use("crate")
    test.equal(state.thieves[0].prompt, "drop")

    play.go({ -2.5, 0, -5 })
    play.put({ -3.8, 0, -5 })
    play.wait(1)
    test.equal(state.thieves[0].is_carrying, false)
    test.near(cir.entity.find("crate"):position(), { -3.8, 0.35, -5 }, 0.2)
end)

test.case("a thrown bottle makes a noise where it lands", YARD, function()
    play.go({ 3, 0, 0 }, "crouch")
    play.use("bottle")
    play.throw({ 12, 0, 0 })
    play.wait(2, "crouch")

    local noises = cir.entity.find("ear"):script().noises
    test.equal(#noises, 1)
    test.equal(noises[1].metres, 14)
    test.near(noises[1].place, { 12, 0, 0 }, 2)
end)

test.case("running is louder than walking, and crouching is silent", YARD, function()
    local ear = cir.entity.find("ear"):script()
    play.go({ 0, 0, 4 }, "crouch")
    test.equal(#ear.noises, 0)
    play.go({ 6, 0, 4 })
    test.equal(ear.noises[#ear.noises].metres, 3)
    play.go({ 12, 0, 4 }, "run")
    test.equal(ear.noises[#ear.noises].metres, 9)
end)

test.case("the watch undoes a theft, for a second of charge a second", YARD, function()
    play.go({ 0, 0, 4.5 })
    local place = feet()
    local tick = cir.time.tick()
    play.use("star")
    play.go({ 4, 0, 4.5 })
    test.check(state.has_star)

    local seconds = (cir.time.tick() - tick) / 60
    play.rewind(seconds)
    test.check(not state.has_star and cir.entity.find("star"), "the Star is back")
    test.near(feet(), place, 0.2)
    test.near(state.watch.charge, 10 - seconds, 0.06)
    test.equal(state.watch.rewinds, 1)
end)

test.case("what has been learnt outlasts a rewind", YARD, function()
    play.wait(2)
    cir.send("clue::found", "1931")
    play.wait(1)
    play.rewind(2)
    test.step()
    test.equal({ state.clue, state.objective }, { "1931", "use_code" })
end)

test.case("the watch stops at ten seconds, and then costs nothing", YARD, function()
    play.go("charge")
    play.wait(12)
    local tick = cir.time.tick()
    hold_the_watch(4) -- It runs at three times the speed.
    test.between(cir.time.tick() - (tick - 600), 40, 44, "ticks played on since it stopped")
    test.near(state.watch.charge, 6, 0.06)
end)

test.case("an hourglass winds the watch only once", YARD, function()
    play.go("charge")
    test.equal(state.watch.charge, 16)
    play.rewind(1.5)
    play.go({ 0, 0, -6 })
    test.near(state.watch.charge, 14.5, 0.06)
    test.equal(cir.entity.find("charge"), nil)
end)

test.case("a hint shows, and goes", YARD, function()
    play.go("hint", "run")
    test.equal(state.hint, "jump")
    play.wait(5)
    test.equal(state.hint, nil)
end)

test.case("a tap of the watch undoes a fall, however long one thinks", YARD, function()
    fall()
    test.step(280)
    test.equal(state.phase, "caught")

    test.press("rewind")
    test.step(40)
    test.equal({ state.phase, state.score.catches }, { "playing", 1 })
    test.between(feet():distance(cir.vec3(PIT)), 7, 10)
    test.near(state.watch.charge, 8.5, 0.06)
end)

test.case("a game is lost by waiting, and goes on from its checkpoint", YARD, function()
    play.go("checkpoint", "run")
    fall()
    test.step(301)
    test.equal(state.phase, "lost")
    hold_the_watch(0.5)
    test.equal(state.phase, "lost")

    cir.inject.choice("retry")
    test.step()
    test.equal(state.phase, "playing")
    test.near(feet(), { 10, 0, -10 }, 1)
end)

test.case("a game is lost at once with an empty watch", YARD, function()
    play.wait(11)
    hold_the_watch(3.5)
    test.equal(state.watch.charge, 0)
    fall()
    test.equal(state.phase, "lost")
end)

test.case("a quick save holds what is in the hands, and the watch's past", YARD, function()
    play.go({ -2.5, 0, 0 })
    play.use("crate")
    test.press_key("f5")
    play.go({ 5, 0, 5 })
    play.put({ 6, 0, 6 })

    test.press_key("f9")
    test.check(state.thieves[0].is_carrying)
    play.rewind(0.5)
    test.equal(state.thieves[0].is_carrying, false)
end)

test.case("a second player gets a thief, and shares the watch", YARD, function()
    play.go({ 3, 0, 3 })
    play.index = 1
    cir.inject.action("use", false, 1)
    test.step(2)
    local partner = state.thieves[1].entity
    test.near(partner:position():distance(feet()), 0.9, 0.15)

    play.go({ 0, 0, 4.5 })
    play.use("star")
    test.check(state.has_star)
    play.rewind(0.5)
    test.equal(state.has_star, false)
end)
