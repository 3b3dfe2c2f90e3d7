local FORWARD, LEFT, RIGHT = { 0, 1 }, { -1, 0 }, { 1, 0 }

test.case("the door is shut until the button is pressed", function()
    test.tilt("move", FORWARD, 90)
    local player = cir.player.entity()
    test.between(player:position().x, -1, 0, "at the door")

    test.tilt("move", { 0, -1 }, 10)
    test.tilt("move", LEFT, 24)
    test.tilt("move", FORWARD, 30)
    test.step_until(function()
        return cir.entity.find("gate"):script().progress == 1
    end)

    test.tilt("move", RIGHT, 24)
    test.tilt("move", FORWARD, 60)
    test.between(player:position().x, 3, 8, "in the second room")
end)
