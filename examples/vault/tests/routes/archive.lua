local lookout = require("tests.support.lookout")

local at = lookout.at

---Down the west aisle, while the guard of the nave walks up the far side.
---@param play Player
local function stacks(play)
    play.wait(7)
    play.go(at(0, 1))
    play.go(at(-2.5, 3.8))
    play.wait_until(lookout.guard_at("nave", at(2.25, 11)))
    play.use(at(-2.5, 5.25, 1.4))
    play.wait(1.2)
    play.go(at(-2.5, 6.8))
    play.go(at(-10.2, 7))
    play.go(at(-10.2, 28.5))
end

---@param play Player
local function hoist(play)
    play.go(at(-9.3, 29.4))
    play.use(at(-8, 29.75, 0.4))
    play.go(at(-10.2, 28.5))
    play.wait_until(lookout.guard_at("nave", at(-2.25, 18)))
    play.go(at(-10.2, 24.2))
    play.go(at(-8, 24.2))
    play.go(at(-7.2, 26.25))
    play.put(at(-5.88, 26.25))
    play.wait(5, "crouch")
    play.go(at(-7.6, 29, 4.5), "crouch")
end

---@param play Player
local function gallery(play)
    play.wait_until(lookout.guard_at("gallery", at(10.75, 26, 4.5)))
    play.wait_until(lookout.guard_at("gallery", at(10.75, 23, 4.5)))
    play.go(at(6, 30.3, 4.5))
    play.use(at(6, 31.75, 5.9))
    play.wait(1.2)
end

---@param play Player
local function beams(play)
    play.go(at(6, 33, 4.5))
    play.go(at(6, 35, 4.5), "run")
    play.leap(at(6, 38, 4.5))
    play.go(at(6, 41.3, 4.5), "crouch")
    play.wait_until(lookout.beam_above("rising", 6.2))
    play.go(at(6, 48.8, 4.5), "crouch")
    play.use(at(6, 50.25, 5.9))
    play.wait(1.2)
end

---@param play Player
return function(play)
    stacks(play)
    hoist(play)
    gallery(play)
    beams(play)

    play.go(at(6, 52, 4.5))
    play.go(at(6, 69, 4.5), "run")
    play.go(at(6, 75, 4.5))
end
