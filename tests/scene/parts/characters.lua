-- Characters that come and go among a turning platform, a crate, a ladder and water.
local characters = {}

local X = 60 -- Apart from the other parts.

---@param position number[]
---@param scale number[]
---@param component string
---@return cir.entity
local function place(position, scale, component)
    local entity = cir.entity.create()
    cir.entity.set_position(entity, { X + position[1], position[2], position[3] })
    cir.entity.set_scale(entity, scale)
    cir.entity.add(entity, component)
    return entity
end

---@param state table
function characters.init(state)
    place({ 0, -0.5, 0 }, { 30, 1, 30 }, "collider")
    place({ 0, 1, -3 }, { 8, 2, 1 }, "collider")
    place({ 0, 1, -2.4 }, { 2, 2, 0.2 }, "ladder")
    place({ -3, 1, 0 }, { 2, 2, 6 }, "water")
    cir.entity.add(place({ 2, 0.5, 0 }, { 1, 1, 1 }, "collider"), "body")

    local platform = place({ 0, 0.1, 0 }, { 2, 0.2, 2 }, "collider")
    cir.entity.add(platform, "body")
    cir.entity.set(platform, "body.type", "kinematic")
    cir.body.set_angular_velocity(platform, { 0, 1, 0 })

    state.walkers = {}
end

---@param state table
function characters.update(state)
    if cir.time.tick() % 30 == 1 then
        local position = { math.random(-3, 1), 0.3, -1 }
        table.insert(state.walkers, place(position, { 1, 1, 1 }, "character"))
    end
    if #state.walkers > 3 then
        cir.entity.destroy(table.remove(state.walkers, 1))
    end

    local x = (cir.input.held("d") and 3 or 0) - (cir.input.held("a") and 3 or 0)
    for index, walker in ipairs(state.walkers) do
        cir.character.walk(walker, { x, 0, index - 2 })
        cir.entity.set(walker, "character.crouch", cir.input.held("w"))
        if cir.input.pressed("space") then
            cir.character.jump(walker)
        end
    end
end

return characters
