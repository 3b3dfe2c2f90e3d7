-- What goes wrong in the real levels, and the ways on from there.

local play = require("tests.support.player")

local VAULT = { level = "levels/vault.level" }
local ESCAPE = { level = "levels/escape.level" }

local function run_at_a_guard()
    play.may_be_caught = true
    play.wait(2)
    play.find_way("guard", "run")
    play.wait_until(function()
        return state.setback
    end, 30)
    test.equal({ state.phase, state.setback }, { "caught", "caught" })
end

test.case("a guard's catch is undone by the watch", VAULT, function()
    run_at_a_guard()
    local tick = cir.time.tick()
    play.rewind(2)
    test.equal({ state.phase, state.setback }, { "playing" })
    test.equal(cir.time.tick(), tick - 120)
    test.equal(state.score.catches, 1)
end)

test.case("the game is lost to a guard, and the level starts again", VAULT, function()
    local start = cir.player.entity():position()
    run_at_a_guard()
    test.step(301)
    test.equal(state.phase, "lost")

    cir.inject.choice("restart_level")
    test.step()
    play.await_level("vault")
    test.equal(state.phase, "playing")
    test.near(cir.player.entity():position(), start, 0.05)
    test.equal(#cir.entity.all_tagged("thief"), 1)
end)

test.case("the way to the car needs the Star", VAULT, function()
    local exit = cir.entity.all_tagged("exit")[1]:script()
    exit:on_activate()
    test.equal(state.phase, "playing")

    state.has_star = true
    exit:on_activate()
    play.await_level("escape")
end)

test.case("a new game from the title forgets the last", VAULT, function()
    state.clue = "1931"
    state.watch.charge = 17
    play.wait(1)
    cir.inject.choice("title")
    test.step()
    play.await_level("title")
    test.equal(state.phase, "title")
    test.equal(cir.player.entity(), nil)

    cir.inject.choice("start")
    play.await_level("hall")
    test.equal({ state.watch.charge, state.score.seconds, state.clue }, { 10, 0 })
end)

test.case("a passenger rides along, and can turn the drive back", ESCAPE, function()
    cir.inject.action("use", false, 1)
    test.tilt("move", { 0, 1 }, 180)
    local car, passenger = cir.player.entity(0), cir.player.entity(1)
    test.equal(passenger:parent(), car)
    test.check(car:position():length() > 15, "the car has set off")

    play.index = 1
    play.rewind(2)
    test.between(car:position():length(), 1, 5)
end)
