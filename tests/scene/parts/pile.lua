-- Drops bodies of every simple shape on a turning table, kicks them, and takes them away again.
local pile = {}

local SHAPES = { "box", "sphere", "capsule", "cylinder" }

---@param state table
---@param height number
local function drop(state, height)
    local body = cir.entity.create("piece")
    cir.entity.set_position(body, { 200 + math.random(), height, math.random() })
    cir.entity.add(body, "collider")
    cir.entity.set(body, "collider.shape", SHAPES[math.random(#SHAPES)])
    cir.entity.set(body, "collider.size", { 0.5, 0.8, 0.5 })
    cir.entity.add(body, "body")
    table.insert(state.bodies, body)
end

---@param state table
function pile.init(state)
    state.table = cir.entity.create("table")
    cir.entity.set_local_pose(state.table, { 200, -0.5, 0 }, { 0, 0, 0, 1 }, { 8, 1, 8 })
    cir.entity.add(state.table, "collider")
    cir.entity.add(state.table, "body")
    cir.entity.set(state.table, "body.type", "kinematic")

    state.bodies = {}
    for index = 1, 12 do
        drop(state, index * 0.4)
    end
end

---@param state table
function pile.update(state)
    cir.body.set_angular_velocity(state.table, { 0, cir.input.held("a") and 1 or 0, 0 })
    if cir.input.pressed("space") then
        cir.entity.destroy(table.remove(state.bodies, math.random(#state.bodies)))
        drop(state, 2)
    end
    if cir.input.pressed("w") then
        cir.body.add_impulse(state.bodies[math.random(#state.bodies)], { 0, -30, 1 })
    end
    state.touching = #cir.body.touching(state.table)
end

return pile
