-- A chain of every type of joint, which a motor stirs, the keys grab, and its own weight breaks.
local joints = {}

local TYPES = { "hinge", "ball", "cone", "slider", "spring", "fixed" }

---@param state table
function joints.init(state)
    state.joints = {}
    local previous
    for i, type in ipairs(TYPES) do
        local link = cir.entity.spawn(nil, {
            position = { 200 + i, 50, 0 },
            collider = { size = { 0.8, 0.2, 0.2 } },
            body = {},
        })
        local point = { 199.5 + i, 50, 0 }
        state.joints[i] = cir.joint.create(type, link, previous, point, { 0, 1, 1 })
        previous = link
    end
    state.last = previous

    cir.joint.set_speed(state.joints[1], 90)
    cir.joint.set_target(state.joints[4], 0.3)
    cir.entity.set(state.joints[5], "joint.stiffness", 200)
    cir.entity.set(state.joints[6], "joint.break_force", 30)
end

---@param state table
function joints.update(state)
    if cir.input.held("a") and not state.grab then
        state.grab = cir.grab.start(state.last, cir.entity.position(state.last))
        cir.grab.move(state.grab, { 200 + math.random() * 5, 50, 2 })
    elseif state.grab and not cir.input.held("a") then
        cir.grab.release(state.grab, cir.random.direction())
        state.grab = nil
    end

    if cir.input.pressed("space") then
        cir.entity.set(state.joints[6], "joint.broken", false)
    end
    state.angle = cir.joint.angle(state.joints[1])
end

return joints
