local find = cir.entity.find

local function wall(position, size)
    return cir.entity.spawn(nil, { position = position, scale = size, collider = {} })
end

local function flat(vector)
    return cir.vec3(vector.x, 0, vector.z)
end

test.case("the oldest of a player's entities takes the stock keys", function()
    test.equal(cir.player.entity(), find("walker"))
    test.equal(cir.player.entity(1), nil)
    test.press_key("w", 60)
    test.between(find("walker"):position().z, -4, -3.6, "a second at 4 m/s, less the start")
    test.near(flat(find("looker"):position()), { 10, 0, 0 })
    test.near(flat(find("car"):position()), { -10, 0, 0 }, 0.05)

    find("walker"):destroy()
    test.equal(cir.player.entity(), find("looker"))
end)

test.case("the mouse and a stick turn the view, and walking follows it", function()
    local looker = find("looker")
    cir.player.control(looker)
    cir.inject.mouse_motion({ 750, -250 }) -- 0.12 degrees for each.
    test.step()
    test.near(looker:get("player.yaw"), -90, 0.01)
    test.near(cir.player.camera():forward(), { math.cos(math.pi / 6), 0.5, 0 }, 0.001)

    test.tilt("move", { 0, 1 }, 30)
    test.near(looker:position().z, 0, 0.001)
    test.between(looker:position().x, 11.6, 12)

    test.tilt("look", { -1, 1 }, 30) -- 180 degrees each second.
    test.near(looker:get("player.yaw"), 0, 0.01)
    test.equal(looker:get("player.pitch"), 89)
end)

test.case("a frozen player, or one in a paused world, neither walks nor turns", function()
    local walker = find("walker")
    walker:set("player.frozen", true)
    cir.inject.axis("look", 1, 0)
    test.tilt("move", { 0, 1 }, 10)
    walker:set("player.frozen", false)
    cir.world.set_paused(cir.world.current(), true)
    test.tilt("move", { 0, 1 }, 10)
    test.near(flat(walker:position()), { 0, 0, 0 })
    test.near(walker:get("player.yaw"), 0)
end)

test.case("two players move apart, and neither can take the other's entity", function()
    cir.player.control(find("looker"), 1)
    cir.inject.axis("move", 0, 1, 0)
    cir.inject.axis("move", 0, -1, 1)
    test.step(30)
    test.between(find("walker"):position().z, -2, -1.6)
    test.between(find("looker"):position().z, 1.6, 2)
    test.equal(cir.player.camera(1):parent(), find("looker"))

    test.fails(function() cir.player.control(find("looker"), 0) end, 'player 1 has "looker"')
    test.fails(function() cir.player.control(find("car"), 16) end, "no player 16")
    test.fails(function() cir.player.enter(find("car"), 2) end, "no character")
    test.fails(function() cir.player.enter(find("walker")) end, "into itself")
end)

test.case("the eye sinks into a crouch, and rises out of it", function()
    cir.player.control(find("looker"))
    test.step(5)
    local eye = cir.player.camera()
    test.near(eye:position().y, 1.6, 0.03)

    cir.inject.action("crouch", true)
    test.step(2)
    test.between(eye:position().y, 1.05, 1.55, "on the way down")
    test.step(60)
    test.near(eye:position().y, 1.6 * 1.1 / 1.8, 0.03)
    test.near(find("looker"):find_child("figure"):scale().y, 1.1 / 1.8)

    cir.inject.action("crouch", false)
    test.step(60)
    test.near(eye:position().y, 1.6, 0.03)
end)

test.case("the eye glides up a step", function()
    wall({ 10, 0.15, -6 }, { 4, 0.3, 10 })
    local looker = find("looker")
    cir.player.control(looker)
    test.step(5)

    local eye = cir.player.camera()
    local feet_jerk, eye_jerk = 0, 0
    cir.inject.axis("move", 0, 1)
    for _ = 1, 70 do
        local feet_before, eye_before = looker:position().y, eye:position().y
        test.step()
        feet_jerk = math.max(feet_jerk, math.abs(looker:position().y - feet_before))
        eye_jerk = math.max(eye_jerk, math.abs(eye:position().y - eye_before))
    end
    test.between(eye_jerk, 0.001, feet_jerk * 0.6)
    test.near(eye:position().y, 1.9, 0.03)
end)

test.case("a camera behind jumps in front of a wall, and eases back", function()
    local walker = find("walker")
    local eye = cir.player.camera()
    eye:set("camera_rig.tilt", 0)
    test.step(5)
    test.near(eye:position(), { 0, 1.6, 4 }, 0.03)

    local behind = wall({ 0, 2, 2.5 }, { 10, 4, 1 })
    test.step()
    test.near(eye:position().z, 2 - 0.2, 0.005, "the wall's face, less the clearance")

    behind:destroy()
    test.step(18) -- 0.3 seconds, which leave 1/e of the gap.
    test.near(eye:position().z, 4 - 2.2 / math.exp(1), 0.02)

    walker:set("player.pitch", 80)
    test.step()
    test.near(eye:position().y, 0.2, 0.005, "it stays above the floor")
end)

test.case("a camera behind looks through characters and light bodies", function()
    cir.entity.spawn(nil, { position = { 0, 0, 1.5 }, character = { height = 3 } })
    wall({ 0, 1.5, 3 }, { 1, 3, 1 }):add("body")
    test.step(5)
    test.near(cir.player.camera():position().z, 4 * math.cos(math.rad(15)), 0.001)
end)

test.case("a rig of no length, on an entity that is no character, sits at its origin", function()
    local drone = cir.entity.spawn(nil, { position = { 0, 5, 0 } })
    local rig = { type = "chase", height = 0, distance = 0 }
    local eye = cir.entity.spawn(nil, { camera = {}, camera_rig = rig }, drone)
    cir.player.control(drone)
    test.tilt("look", { 1, 1 }, 3)
    test.near(eye:position(), { 0, 5, 0 })
end)

test.case("a player gets into a car, drives off and gets out", function()
    local walker, car = find("walker"), find("car")
    cir.player.enter(car)
    test.step()
    test.equal(cir.player.entity(), car)
    test.near(flat(cir.player.camera():forward()):normalized(), { -1, 0, 0 }, 0.01)

    test.tilt("move", { 0, 1 }, 90)
    test.check(car:position().x < -14)
    test.near(walker:position(), car:socket("seat").position, 0.001)

    cir.inject.action("brake", true)
    test.step_until(function() return math.abs(car:vehicle_speed()) < 0.01 end)
    cir.inject.action("brake", false)
    test.check(cir.player.leave())
    test.step(40)
    test.equal(cir.player.entity(), walker)
    test.equal(walker:parent(), nil)
    test.check(walker:character_is_on_ground())
    test.between((car:position() - walker:position()):dot(car:right()), 0.95 + 0.35, 1.6, "left")
    test.check(not cir.player.leave(), "there is no rider now")
end)

test.case("a rider gets out where there is room, or stays in", function()
    local car = find("car")
    cir.player.enter(car)
    wall({ -10, 2, 1.2 }, { 10, 4, 0.1 })
    local right = wall({ -10, 2, -1.2 }, { 10, 4, 0.1 })
    wall({ -12.1, 2, 0 }, { 0.1, 4, 10 })
    wall({ -7.9, 2, 0 }, { 0.1, 4, 10 })
    wall({ -10, 2.2, 0 }, { 10, 0.1, 10 })
    test.step(5)
    test.check(not cir.player.leave())
    test.equal(cir.player.entity(), car)

    right:destroy()
    cir.player.control(find("looker"))
    test.equal(find("walker"):parent(), nil, "taking something else lets the rider out")
end)

test.case("the chase camera waits where it is turned, then swings behind a moving car", function()
    local car = find("car")
    cir.player.control(car)
    test.step()
    test.tilt("look", { 1, 0 }, 30)
    test.step(90)
    test.near(car:get("player.yaw"), 0, 1, "at rest it stays")

    test.tilt("move", { 0, 1 }, 120)
    test.near(car:get("player.yaw"), 90, 2)
end)

test.case("a ride rewinds and saves exactly", function()
    test.tilt("move", { 1, 1 }, 20)
    cir.player.enter(find("car"))
    test.tilt("move", { 0.5, 1 }, 20)
    local hash = test.hash()
    test.save()

    test.step(20)
    cir.player.leave()
    test.step(20)
    test.rewind(40)
    test.equal(test.hash(), hash)
    test.step(5)
    test.load()
    test.equal(test.hash(), hash)
end)
