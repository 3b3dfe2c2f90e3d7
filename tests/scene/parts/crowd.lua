-- A tree that is large enough to be shared among the workers, and is turned by the mouse.
local crowd = {}

---@param state table
function crowd.init(state)
    local all = {}
    for i = 1, 1500 do
        all[i] = cir.entity.create("", all[i // 3])
        cir.entity.set_local_position(all[i], cir.random.direction())
    end
    state.root, state.leaf, state.yaw = all[1], all[#all], 0
end

---@param state table
---@param dt number
function crowd.update(state, dt)
    state.yaw = state.yaw + cir.input.mouse_motion().x * dt
    local turn = cir.rotation.from_angles(math.sin(state.yaw), state.yaw, 0)
    cir.entity.set_local_rotation(state.root, turn)

    -- World matrices are not state, so this is how they reach the hash.
    state.seen = cir.entity.position(state.leaf)
end

return crowd
