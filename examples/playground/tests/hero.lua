local find = cir.entity.find

local BALL_HEIGHT = 0.025 -- Of a foot's `toes` joint, while it is on the ground.
local SOLE_DEPTH = 0.1 -- Below the ankle.
local MOST_SLIDE = 0.025 -- In a step, which is up to 1.8 m long.

local function stand_at(position, yaw, pitch)
    local walker = cir.player.entity()
    walker:set_position(position)
    walker:set_rotation(cir.rotation.from_angles(0, math.rad(yaw)))
    walker:jump()
    test.step()
    walker:set("player.yaw", yaw)
    walker:set("player.pitch", pitch or 0)
    test.step(20)
    return walker, find("hero")
end

-- Follows one foot for some ticks. Gives the furthest that it moved over level ground while it was
-- within 5 mm of it, and how many times it stayed that low for three ticks.
local function watch_foot(hero, joint, ticks)
    local worst, steps, touchdown, ticks_down = 0, 0, nil, 0
    for _ = 1, ticks do
        test.step()
        local ball = hero:animation_joint_position(joint)
        if ball.y < BALL_HEIGHT + 0.005 then
            touchdown = touchdown or ball
            ticks_down = ticks_down + 1
            steps = steps + (ticks_down == 3 and 1 or 0)
            worst = math.max(worst, cir.vec2(ball.x - touchdown.x, ball.z - touchdown.z):length())
        else
            touchdown, ticks_down = nil, 0
        end
    end
    return worst, steps
end

-- Each is a name, the stick, the action that is held, and the speed that comes of those.
local GAITS = {
    { "a creep", { 0, 0.175 }, nil, 0.7 },
    { "a walk", { 0, 1 }, "stroll", 1.4 },
    { "between a walk and a jog", { 0, 0.5 }, nil, 2 },
    { "between a jog and a run", { 0, 0.825 }, nil, 3.3 },
    { "a run", { 0, 1 }, nil, 4 },
    { "between a run and a sprint", { 0, 0.8 }, "sprint", 5.6 },
    { "a sprint", { 0, 1 }, "sprint", 7 },
    { "a sneak", { 0, 1 }, "crouch", 1.2 },
    { "aiming forwards", { 0, 1 }, "aim", 1.8 },
    { "aiming backwards", { 0, -1 }, "aim", 1.8 },
    { "a strafe left", { -1, 0 }, "aim", 1.8 },
    { "a slow strafe right", { 0.5, 0 }, "aim", 0.9 },
    { "a strafe back and right", { 1, -1 }, "aim", 1.8 },
    { "between two strafes", { -0.6, 0.25 }, "aim", 1.17 },
    { "between a strafe and a retreat", { -0.96, -0.4 }, "aim", 1.8 },
}

test.case("a planted foot stays where it is, in each gait and between them", function()
    for _, gait in ipairs(GAITS) do
        local name, stick, action, speed = gait[1], gait[2], gait[3], gait[4]

        -- Whichever way it faces, it goes along the clear strip at the back of the yard.
        local yaw = math.deg(math.atan(stick[1], stick[2])) - 90
        local walker, hero = stand_at({ -18, 0, 19 }, yaw)
        cir.inject.axis("move", stick[1], stick[2])
        if action then
            cir.inject.action(action, true)
        end
        test.step(30)
        test.near(walker:get("character.velocity"), { speed, 0, 0 }, 0.01, name)

        for _, joint in ipairs({ "left_toes", "right_toes" }) do
            local slide, steps = watch_foot(hero, joint, 80)
            print(("%s: %s slid %.1f mm in %d steps"):format(name, joint, slide * 1000, steps))
            test.check(steps > 0, name)
            test.between(slide, 0, MOST_SLIDE, name)
        end
        cir.inject.reset()
    end
end)

test.case("the hero's state follows what its character does", function()
    local walker, hero = stand_at({ 0, 0, 19 }, 0)
    local function comes_to(wanted)
        test.step_until(function() return hero:machine_state("body") == wanted end, 90, wanted)
    end

    test.press("jump")
    for _, wanted in ipairs({ "jump", "fall", "land", "idle" }) do
        comes_to(wanted)
    end

    test.press("crouch", 30)
    test.equal(hero:machine_state("body"), "crouch")
    test.equal(hero:scale().y, 1)
    test.check(hero:animation_joint_position("head").y < 0.95, "low enough for the tunnel")
    comes_to("idle")

    stand_at({ 12, -1.4, 4 }, 180)
    comes_to("swim")
    stand_at({ -9, 0, -14 }, 90)
    test.tilt("move", { 0, 1 }, 30)
    comes_to("climb")

    stand_at({ -2, 0, 10 }, 0)
    test.press("ride")
    comes_to("drive")
    test.press("ride")
    comes_to("idle")
    test.equal(cir.player.entity(), walker)
end)

test.case("each foot finds the ground across a ramp and on a step", function()
    for _, place in ipairs({ { -14.5, 1.3, 5.2 }, { -11.5, 0.6, 5.5 } }) do
        local walker, hero = stand_at(place, 90)
        test.step(40)

        local heights = {}
        for index, foot in ipairs({ "left_foot", "right_foot" }) do
            local ankle = hero:animation_joint_position(foot)
            local below = ankle - cir.vec3(0, 1, 0)
            local ground = cir.physics.raycast(ankle, below, { ignore = { walker } })
            test.near(ground.distance * ground.normal.y, SOLE_DEPTH, 0.015, foot)
            heights[index] = ankle.y
        end
        test.check(heights[2] - heights[1] > 0.07, "the right foot is uphill")
    end
end)

test.case("the blaster points where the camera does, and its shot pushes a crate", function()
    local crate, blaster = find("loose crate"), find("blaster")
    cir.inject.action("aim", true)
    for _, pitch in ipairs({ 45, 0, -20 }) do
        stand_at({ -0.7, 0, 8.4 }, 0, pitch)
        test.near(blaster:forward(), cir.player.camera():forward(), 0.03)
    end

    test.press("fire")
    test.step(3)
    test.check(crate:get("body.velocity").z < -0.5, "pushed")
    test.check(blaster:forward().y > cir.player.camera():forward().y + 0.1, "the recoil")
    test.equal(state.hand.grab, nil)
end)

test.case("the hero goes limp, and gets up to run on", function()
    local walker, hero = stand_at({ -2, 0, 11 }, 180)
    local function head_height()
        return hero:animation_joint_position("head").y
    end

    test.press("flop")
    test.step_until(function() return head_height() < 0.4 end, 180, "the fall")
    test.press("ride")
    test.equal(cir.player.entity(), walker, "too limp to drive")
    test.press("flop")
    test.step_until(function() return head_height() > 1.35 end, 60, "getting up")

    local start = walker:position()
    test.tilt("move", { 0, 1 }, 30)
    test.check(walker:position():distance(start) > 1.5)
end)
