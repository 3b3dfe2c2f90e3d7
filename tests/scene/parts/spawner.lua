-- Spawns, moves and removes entities as the keys say, and keeps shared and cyclic tables of them.
local spawner = {}

local MODELS = { "core/models/cube", "core/models/cone" }

---@param state table
function spawner.init(state)
    state.player = cir.entity.find("player")
    state.alive = {}
    state.owner = { of = state }
end

---@param state table
local function spawn(state)
    local elder = state.alive[math.random(#state.alive + 1)]
    local entity = cir.entity.create("spark", elder and elder.entity or state.player)
    cir.entity.add(entity, "mesh")
    cir.entity.set(entity, "mesh.model", MODELS[math.random(#MODELS)])
    cir.entity.set_local_position(entity, cir.random.direction())
    table.insert(state.alive, { entity = entity, owner = state.owner })
end

---@param state table
local function remove(state)
    cir.entity.destroy(state.alive[math.random(#state.alive)].entity)
    for i = #state.alive, 1, -1 do
        if not cir.entity.exists(state.alive[i].entity) then
            table.remove(state.alive, i)
        end
    end
end

---@param state table
---@param dt number
function spawner.update(state, dt)
    if cir.input.held("w") or math.random(4) == 1 then
        spawn(state)
    end
    if cir.input.pressed("space") and #state.alive > 0 then
        remove(state)
    end

    local at = cir.entity.position(state.player)
    cir.entity.set_position(state.player, { at.x + cir.input.axis("a", "d") * dt, at.y, at.z })
end

return spawner
