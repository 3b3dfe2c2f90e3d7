-- What guards do, see and hear.

local play = require("tests.support.player")

local BEAT = { level = "tests/levels/beat.level" }
local POST = { -12, 0, -5 }
local BEHIND_THE_SENTRY = { -12, 0, -3 }
local SECONDS = 60

---@param name string
---@return string
local function mood(name)
    return cir.entity.find(name):get("cplus.mood")
end

---@param name string
---@param wanted string
---@param seconds number
local function await_mood(name, wanted, seconds)
    test.step_until(function()
        return mood(name) == wanted
    end, seconds * SECONDS, ("the %s's mood is %s"):format(name, wanted))
end

---@param name string
---@param place number[]
---@param seconds number
local function await_at(name, place, seconds)
    test.step_until(function()
        return cir.entity.find(name):position():distance(place) < 0.5
    end, seconds * SECONDS, ("the %s is at %s"):format(name, cir.vec3(place)))
end

---@param place number[]
local function put_thief(place)
    cir.player.entity():set_position(place)
end

test.case("a guard walks his beat, and faces each way that he waits", BEAT, function()
    await_at("walker", { 8, 0, -3 }, 5)
    test.step(1.5 * SECONDS)
    test.near(cir.entity.find("walker"):forward(), { 0, 0, 1 }, 0.01)
    test.equal(cir.entity.find("walker"):get("cplus.suspicion"), 0, "a wall hides the thief")

    await_at("walker", { 4, 0, -3 }, 6)
    test.equal(cir.entity.find("walker"):find_child("figure"):machine_state(), "move")
    await_at("walker", { 8, 0, -3 }, 6)
end)

test.case("he sees ahead and not behind, and less far one who crouches", BEAT, function()
    local sentry = cir.entity.find("sentry")
    put_thief(BEHIND_THE_SENTRY)
    play.wait(1, "crouch")
    put_thief({ -12, 0, -14 })
    play.wait(1, "crouch")
    test.equal(sentry:get("cplus.suspicion"), 0)

    play.wait(0.2)
    test.between(sentry:get("cplus.suspicion"), 0.05, 0.3)
end)

test.case("he doubts, chases and catches, and a rewind undoes it", BEAT, function()
    put_thief(BEHIND_THE_SENTRY)
    test.step(2 * SECONDS)
    put_thief({ -12, 0, -12 })
    await_mood("sentry", "curious", 1)
    await_mood("sentry", "chase", 2)
    test.step_until(function()
        return state.phase == "caught"
    end, 4 * SECONDS)

    play.rewind(4.5)
    test.equal(state.phase, "playing")
    test.equal(mood("sentry"), "patrol")
    test.near(cir.entity.find("sentry"):position(), POST, 0.3)
end)

test.case("he searches for one who gets away, and goes back to his post", BEAT, function()
    put_thief({ -12, 0, -12 })
    await_mood("sentry", "chase", 3)
    put_thief({ -100, 1000, -100 })
    cir.player.entity():set("character.disabled", true)
    await_mood("sentry", "search", 3)
    await_mood("sentry", "patrol", 60)
    await_at("sentry", POST, 30)
end)

test.case("he comes to a noise, unless it is far or behind a wall", BEAT, function()
    cir.send("noise::made", cir.vec3(-12, 0, -15), 9.0)
    cir.send("noise::made", cir.vec3(-12, 0, 2), 9.0)
    test.step()
    test.equal(mood("sentry"), "patrol")

    cir.send("noise::made", cir.vec3(-12, 0, -12), 9.0)
    test.equal(mood("sentry"), "curious")
    await_at("sentry", { -12, 0, -12 }, 7)
    await_mood("sentry", "patrol", 6)
    await_at("sentry", POST, 9)
end)

test.case("he hears a thief run behind him, but not one who creeps", BEAT, function()
    put_thief({ -16, 0, -3 })
    play.go({ -8, 0, -3 }, "crouch")
    test.equal(mood("sentry"), "patrol")

    play.go({ -11, 0, -2 }, "run")
    test.differs(mood("sentry"), "patrol")
end)

test.case("his whistle brings another", BEAT, function()
    cir.entity.find("walker"):agent_teleport({ -4, 0, -2 })
    put_thief({ -12, 0, -12 })
    await_mood("sentry", "chase", 3)
    await_mood("walker", "search", 1)
end)

test.case("the alarm brings him running, through a door", BEAT, function()
    put_thief({ 18, 0, 18 })
    test.step()
    cir.send("alarm::trip", cir.vec3(-3, 0, 4), 0.0)
    await_at("walker", { -3, 0, 4 }, 7)
end)

test.case("a save in the middle of a search goes on in the same way", BEAT, function()
    put_thief({ 18, 0, 18 })
    test.step()
    cir.send("alarm::trip", cir.vec3(0, 0, -10), 0.0)
    test.step(5 * SECONDS)
    test.save()
    test.step(5 * SECONDS)
    local hash = test.hash()

    test.load()
    test.step(5 * SECONDS)
    test.equal(test.hash(), hash)
end)
