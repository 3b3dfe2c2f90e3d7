-- Animators that come and go, fade between clips, walk by root motion, and carry things.
local walkers = {}

local X = -160 -- Apart from the other parts.
local CLIPS = { "Walk", "Run", "Turn", "Lift", "Swing", "Grin", "Still", "Raise" }

---@param is_character boolean
---@return cir.entity
local function hire(is_character)
    local walker = cir.entity.create("walker")
    cir.entity.set_position(walker, { X + math.random(-5, 5), 0, 0 })
    cir.entity.add(walker, "mesh")
    cir.entity.set(walker, "mesh.model", "parts/walker.gltf")
    cir.entity.add(walker, "animator")
    cir.entity.set(walker, "animator.file", "parts/walker.animation")
    cir.entity.set(walker, "animator.clip", "Walk")
    if is_character then
        cir.entity.add(walker, "character")
    end

    cir.entity.attach(cir.entity.create("torch"), walker, "hand")
    return walker
end

---@param state table
function walkers.init(state)
    local floor = cir.entity.create()
    cir.entity.set_position(floor, { X, -0.5, 0 })
    cir.entity.set_scale(floor, { 40, 1, 40 })
    cir.entity.add(floor, "collider")

    state.all = { hire(true), hire(false), hire(true) }
    state.programmed = hire(false)
end

---@param state table
function walkers.update(state)
    if math.random(40) == 1 then
        cir.entity.destroy(table.remove(state.all, 1))
        table.insert(state.all, hire(math.random(2) == 1))
    end

    local walker = state.all[math.random(#state.all)]
    if cir.input.pressed("space") or math.random(6) == 1 then
        local options = { fade = math.random() / 2, speed = 4 * math.random() - 1 }
        cir.animation.play(walker, CLIPS[math.random(#CLIPS)], options)
    elseif cir.input.pressed("a") then
        cir.animation.stop(walker, 0.2)
    elseif cir.input.held("w") then
        cir.animation.set_shape(walker, "blink", math.random())
    end

    if cir.time.tick() % 10 == 1 then
        cir.poses.sample(state.programmed, "Walk", cir.time.seconds(), 1)
        cir.poses.sample(state.programmed, "Swing", math.random())
        cir.poses.blend(state.programmed, math.random(), "half")
    end

    -- Poses are derived, so they are copied here to be compared.
    state.hand = cir.animation.joint_position(walker, "hand")
    state.blink = cir.animation.shape(walker, "blink")
    state.other_hand = cir.entity.socket(state.programmed, "hand").position
end

return walkers
