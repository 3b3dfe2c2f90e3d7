-- Hulls that tumble over a height field and a mesh, and every kind of query among them.
local queries = {}

local HOME = cir.vec3(300, 0, 0)

---@param state table
function queries.init(state)
    local hills = { shape = "height_field", image = "parts/hills.png", size = { 12, 1, 12 } }
    cir.spawn(nil, { position = HOME, collider = hills })
    state.ring = cir.spawn(nil, {
        position = HOME + cir.vec3(0, 1, 0),
        collider = { shape = "mesh", model = "core/models/torus", size = 3 },
    })
    state.rocks = {}
end

---@param state table
function queries.update(state)
    local above = HOME + cir.vec3(cir.random.range(-2, 2), 2.5, cir.random.range(-2, 2))
    if cir.time.tick() % 25 == 1 then
        state.rocks[#state.rocks + 1] = cir.spawn(nil, {
            position = above,
            collider = { shape = "convex", model = "core/models/cone" },
            body = { velocity = { 0, -3, 0 }, angular_velocity = cir.random.direction() },
        })
    end
    if #state.rocks > 3 then
        cir.entity.destroy(table.remove(state.rocks, 1))
    end
    if cir.input.pressed("space") then
        state.ring:set_position(HOME + cir.vec3(cir.random.range(-1, 1), 1, 0))
    end

    local below = above - cir.vec3(0, 5, 0)
    state.rays = cir.physics.raycast_all(above, below)
    state.sweep = cir.physics.sweep({ shape = "cylinder", radius = 0.3, height = 1 }, above, below)
    state.overlaps = cir.physics.overlap({ shape = "box", size = 0.8 }, above - cir.vec3(0, 1.7, 0))
end

return queries
