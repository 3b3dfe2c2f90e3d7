-- Scenery for the railway. `cir.railway` comes from the plug-in, with no binding code.
local game = {}

local SLEEPERS = 110

---@param model string
---@param tint number[]
---@param scale number[]
---@return any entity
local function add_shape(model, tint, scale)
    local shape = cir.entity.create("")
    cir.entity.add(shape, "mesh")
    cir.entity.set(shape, "mesh.model", model)
    cir.entity.set(shape, "mesh.tint", tint)
    cir.entity.set_scale(shape, scale)
    return shape
end

local function plant_trees()
    for _ = 1, 90 do
        local angle = cir.random.range(0, 2 * math.pi)
        local reach = cir.random.range(1.35, 2.6)
        local height = cir.random.range(0.9, 1.7)
        local green = { 0.03, cir.random.range(0.1, 0.24), 0.04, 1 }

        local tree = add_shape("core/models/cone", green, { 0.7, height, 0.7 })
        local x, z = 5.5 * reach * math.cos(angle), 3.6 * reach * math.sin(angle)
        cir.entity.set_position(tree, { x, height / 2, z })
    end
end

---@param state table
function game.init(state)
    plant_trees()

    state.sleepers = {}
    for i = 1, SLEEPERS do
        state.sleepers[i] = add_shape("core/models/cube", { 0.2, 0.1, 0.04, 1 }, { 0.7, 0.1, 0.12 })
    end
end

-- Laid each tick, so that they follow an edit of the track.
---@param state table
function game.update(state)
    for i, sleeper in ipairs(state.sleepers) do
        cir.railway.place(sleeper, "loop.track", i / SLEEPERS)
    end
end

return game
