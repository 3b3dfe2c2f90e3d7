local lookout = require("tests.support.lookout")

local at = lookout.at

---@param play Player
local function alley(play)
    play.go(at(-22, -13.6), "run")
    play.leap(at(-22, -9))
    play.go(at(-22, -6.5))
    play.go(at(-22, -4), "crouch")
    play.go(at(-20.2, 1.5), "run")
    play.use(at(-18.75, 1.5, 1.4))
    play.wait(1.2)
end

---@param play Player
local function cloakroom(play)
    play.go(at(-17, 1.5))
    play.go(at(-13, 5.2))
    play.use("crate")
    play.go(at(-12.5, 2.55))
    play.put(at(-12.5, 1.25))
    play.go(at(-11.5, 2.6))
end

---Behind the tellers' counter, and up the back stair.
---@param play Player
local function banking_hall(play)
    play.wait_until(lookout.guard_at("nave", at(-3.5, 12)))
    play.go(at(-11.5, 4), "crouch")
    play.go(at(-8.2, 4), "crouch")
    play.go(at(-8.2, 20), "crouch")
    play.go(at(-8.6, 21), "crouch")
    play.go(at(-8.6, 28, 3), "crouch")
    play.go(at(9, 29, 3))
    play.use(at(10.25, 29, 4.4))
    play.wait(1.2)
end

---The safe rings the alarm, so read the code and take the ringing back.
---@param play Player
local function office(play)
    play.go(at(16, 28, 3))
    play.wait(1.5)
    play.use(at(17.95, 28, 3.8))
    play.wait_until(function()
        return state.clue
    end, 8)
    play.rewind(3)
    test.check(not state.is_alarm_on, "the alarm has not rung")
    play.go(at(11.5, 29, 3))
end

---@param play Player
return function(play)
    alley(play)
    cloakroom(play)
    banking_hall(play)
    office(play)

    play.go(at(1.9, 30.7, 3))
    play.use(at(1.9, 32, 4.45))
    play.go(at(0, 31, 3))
    play.wait(3)
    play.go(at(0, 34.5, 3))
end
