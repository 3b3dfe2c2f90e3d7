---Puts the wisp under a lantern's flame, which is within its reach.
---@param lantern Lantern
local function visit(lantern)
    cir.entity.set_position(state.wisp, cir.entity.position(lantern.flame))
    test.step()
end

test.case("the wisp lights a lantern by coming near", function()
    test.step(5)
    test.equal(state.lanterns[1].is_lit, false, "before the visit")

    visit(state.lanterns[1])
    test.equal(state.lanterns[1].is_lit, true, "after it")
    test.equal(state.lanterns[4].is_lit, false, "the other dark lantern")
end)

test.case("five seconds after the last is lit, the wind blows them out", function()
    visit(state.lanterns[1])
    visit(state.lanterns[4])

    local ticks = test.step_until(function()
        return not state.lanterns[2].is_lit
    end)
    test.between(ticks, 298, 301, "the ticks of celebration")
end)

test.case("the wisp cannot leave the terrace", function()
    test.press_key("d", 180)
    local at = cir.entity.position(state.wisp)
    test.near(cir.vec2(at.x, at.z):length(), 5)
end)
