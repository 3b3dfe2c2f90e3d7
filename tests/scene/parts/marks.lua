-- Leaves decals on whatever is below a random point. They ask the physics, and must change nothing.
local marks = {}

---@param state table
function marks.init(state)
    state.count = 0
end

---@param state table
function marks.update(state)
    local x, z = math.random(-8, 8), math.random(-8, 8)
    local hit = cir.physics.raycast({ x, 20, z }, { x, -20, z }, { groups = "decals" })
    if hit then
        state.count = state.count + 1
        local look = { material = "mark.material", size = { 1, 1 }, lifetime = 0.5 }
        cir.decal.add(hit.position, hit.normal, look)
    end
    if cir.input.pressed("space") then
        cir.decal.clear()
    end
end

return marks
