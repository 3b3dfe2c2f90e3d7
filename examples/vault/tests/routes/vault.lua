local lookout = require("tests.support.lookout")

local at = lookout.at

---All three locks, while the guard is in his room.
---@param play Player
local function locks(play)
    play.wait_until(lookout.guard_at("rounds", at(12, 3.5)))
    play.go(at(0, 1))
    play.go(at(-3, 11.5), "run")
    play.go(at(-8.5, 12), "run")
    play.go(at(-8.6, 14.5))
    play.use(at(-9.8, 14.5, 1.4))
    play.go(at(-6, 16.2), "run")
    play.go(at(4.5, 18.5), "run")
    play.use(at(4.5, 19.8, 1.4))
    play.go(at(8.6, 14.5), "run")
    play.use(at(9.8, 14.5, 1.4))
    play.go(at(6, 17))
    play.wait(6.5)
end

---@param play Player
local function chamber(play)
    play.go(at(0.3, 18.5))
    play.go(at(0, 22.8))
    play.go(at(0, 27.6), "crouch")
    play.use("star")
end

---@param play Player
local function getaway(play)
    play.go(at(3, 28), "run")
    play.go(at(6, 29), "run")
    play.go(at(15, 29), "run")
    play.leap(at(20.5, 29))
    play.go(at(23, 29), "crouch")
    play.go(at(39, 29), "run")
end

---@param play Player
return function(play)
    locks(play)
    chamber(play)
    getaway(play)
end
