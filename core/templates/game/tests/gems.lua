-- Run these with `cirrate test`. Each has a game of its own, which has just started.

test.case("rolling into the gem scores, and the gem moves on", function()
    local gem = cir.entity.find("gem")
    local place = state.player:position() + { 2, 0, 0 }
    gem:set_position(place)

    test.tilt("move", { 1, 0 }, 30)
    test.equal(state.score, 1, "the score")
    test.differs(gem:position(), place, "the gem's place")
end)

test.case("the player stops at the edge of the floor", function()
    test.press_key("a", 120)
    test.near(state.player:position().x, -4)
end)
