local find = cir.entity.find

-- Puts the player's character somewhere, looking along a heading and pitch in degrees.
local function stand_at(position, yaw, pitch)
    local player = cir.player.entity()
    player:set_position(position)
    player:jump()
    test.step()
    player:set("player.yaw", yaw or 0)
    player:set("player.pitch", pitch or 0)
    test.step(5)
    return player
end

local function walk_until(condition, note)
    cir.inject.axis("move", 0, 1)
    test.step_until(condition, 400, note)
    cir.inject.axis("move", 0, 0)
end

test.case("one key goes round the controllers, and another gets in and out of the car", function()
    for _, name in ipairs({ "looker", "car", "walker" }) do
        test.press_key("tab")
        test.step()
        test.equal(cir.player.entity():name(), name)
    end

    local walker, car = stand_at({ -2, 0, 10 }), find("car")
    test.press_key("e")
    test.equal(cir.player.entity(), car)
    test.press_key("w", 45)
    test.check(car:vehicle_speed() > 2)
    test.press_key("e")
    test.equal(cir.player.entity(), walker)
end)

test.case("the stairs lead to the ferry, which goes to the tower", function()
    local walker, ferry = stand_at({ -11.8, 0, 6.5 }), find("ferry")
    walk_until(function() return walker:position().z < 1 end, "the stairs")
    test.near(walker:position().y, 2.4, 0.03)

    stand_at(ferry:position() + cir.vec3(0, 0.2, 0))
    test.step_until(function() return ferry:position().z < -10.44 end)
    walk_until(function() return walker:position().z < -13 end, "off the ferry")
    test.near(walker:position().y, 3, 0.03)
end)

test.case("the gentle ramp, the ladder, the tunnel, the pool and the door let one by", function()
    local walker = stand_at({ -14.5, 0, 9 })
    walk_until(function() return walker:position().y > 2.39 end, "the ramp")

    stand_at({ -9, 0, -14 }, 90)
    walk_until(function() return walker:position().x < -11 end, "the ladder")
    test.near(walker:position().y, 3, 0.3)

    stand_at({ -12.4, 0, 14 }, 90)
    cir.inject.action("crouch", true)
    walk_until(function() return walker:position().x < -14 end, "the tunnel")
    cir.inject.action("crouch", false)

    stand_at({ 12, -1.4, 4 }, 180)
    test.equal(walker:get("character.mode"), "swim")
    walk_until(function() return walker:position().z > 10.5 end, "the beach")

    stand_at({ -3.8, 0, 0 })
    walk_until(function() return walker:position().z < -2.5 end, "the door")
    test.check(math.abs(find("door"):joint_angle()) > 30)
end)

test.case("the porch's door swings away from either side, and shuts behind one", function()
    local hinge = find("hinge")
    for _, side in ipairs({ 1, -1 }) do
        local walker = stand_at({ -8.5, 0, -6 + 4 * side }, side == 1 and 0 or 180)
        walk_until(function() return (walker:position().z + 6) * side < -3.5 end, "the porch")
        test.check(hinge:right().z * side < -0.9, "open")
        test.step_until(function() return hinge:right().x > 0.9999 end, 150, "shut")
        test.step(5)
    end
end)

test.case("the pad opens the gate, and only then can the chasers come", function()
    local function is_cut_off()
        return cir.nav.path({ 14, 0, -13 }, { 10, 0, -5 }).is_partial
    end
    test.step(5)
    test.check(is_cut_off())

    local walker = stand_at({ 10, 0, -5 })
    test.equal(find("gate"):get("cplus.is_open"), 1)
    test.near(find("plate"):get("mesh.tint"), { 0.1, 0.8, 0.15, 1 }, 0.001)
    test.step_until(function() return not is_cut_off() end, 30)
    test.step_until(function()
        for _, chaser in ipairs(cir.entity.all_tagged("chaser")) do
            if chaser:position():distance(walker:position()) < 2.5 then
                return true
            end
        end
    end)
end)

test.case("a crate is picked, carried and thrown, and one key takes it all back", function()
    test.press("switch")
    local crate = find("loose crate")
    stand_at({ 0, 0, 8.4 }, 0, -30)
    test.equal(state.hand.aim, crate)
    local resting, tick = crate:position(), cir.time.tick()

    cir.inject.action("grab", true)
    test.step()
    cir.player.entity():set("player.pitch", 10)
    test.step(60)
    test.check(crate:position().y > 1.2, "lifted")
    test.press("shove")
    cir.inject.action("grab", false)
    test.step(179 - (cir.time.tick() - tick))
    test.check(crate:position():distance(resting) > 4, "thrown")

    test.press_key("r")
    test.step()
    test.equal(state.rewinds, 1)
    test.near(find("loose crate"):position(), resting, 0.001)
end)

test.case("fifty of the trees are live, and one remembers its wounds until it falls", function()
    local props = find("forest"):children()
    local prop = props[1]
    local function chop()
        stand_at(prop:position() + cir.vec3(0, 0, 2.5))
        test.press("shove")
        test.step()
    end
    test.press("switch")
    chop()
    test.equal(#props, 5000)
    test.equal(#cir.entity.all_tagged("tree"), 50)

    stand_at(prop:position() * -2)
    test.equal(prop:prop_instance(), nil)
    test.equal(prop:prop_get("health"), 2)

    chop()
    local tree = prop:prop_instance()
    chop()
    test.step_until(function() return tree:up().y < 0.5 end, 300, "the fall")
end)

test.case("the pile stands and the chain swings, and the car fells a tree", function()
    local ball, car = find("wrecking ball"), find("car")
    local side = ball:position().x - 3
    test.step_until(function() return (ball:position().x - 3) / side < -0.7 end, 180, "the swing")
    test.near(ball:position():distance(find("chain"):position()), 3.85, 0.05)
    test.near(cir.entity.all_tagged("pile")[15]:position(), { 3, 3.6, -5.4 }, 0.02)

    local prop = find("forest"):children()[1]
    local outwards = prop:position():normalized()
    cir.player.control(car)
    car:body_teleport(prop:position() - outwards * 10 + cir.vec3(0, 0.6, 0))
    car:set_rotation(cir.rotation.looking(outwards))
    cir.entity.all_tagged("chaser")[1]:set_position(prop:position() - outwards * 6)
    walk_until(function() return not cir.entity.exists(prop) end, "the crash")
end)

test.case("the tour goes on from a save and from a rewind in its middle, and then ends", function()
    local camera, walker = find("tour"), cir.player.entity()
    local function step_to_caption(word)
        test.step_until(function() return camera:get("cplus.caption"):find(word) end, 400, word)
        return cir.time.tick(), camera:position()
    end

    test.press_key("t")
    test.check(walker:get("player.frozen"))
    step_to_caption("Welcome")
    test.step(150)
    test.save()
    local tick, place = step_to_caption("ferry")

    test.press_key("r")
    test.step()
    test.equal(camera:get("cplus.caption"), "Welcome to the yard.")
    test.equal({ step_to_caption("ferry") }, { tick, place })

    test.load()
    test.check(camera:position():distance(place) > 5, "in flight")
    test.equal({ step_to_caption("ferry") }, { tick, place })

    step_to_caption("gate")
    test.step_until(function() return find("gate"):position().y < -0.4 end, 120, "the gate")
    test.step_until(function() return not state.is_on_tour end, 300, "the end")
    test.equal(find("gate"):get("cplus.is_open"), 0)
    test.check(not walker:get("player.frozen"))
end)
