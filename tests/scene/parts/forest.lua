-- Props that swap as a player of their own circles among them, and that remember being visited.
local forest = {}

---@param state table
function forest.init(state)
    state.walker = cir.spawn(nil, { name = "walker", player = { index = 7 } })
    state.trees = {}
    for i = 1, 200 do
        local place = cir.vec3(cir.random.range(-20, 20), -500, cir.random.range(-20, 20))
        state.trees[i] = cir.spawn(nil, { position = place, prop = "parts/tree.prop" })
    end
end

---@param state table
function forest.update(state)
    local angle = cir.time.seconds()
    state.walker:set_position({ 15 * math.cos(angle), -500, 15 * math.sin(angle) })

    local tree = state.trees[math.random(#state.trees)]
    if tree:exists() then
        cir.prop.set(tree, "health", (cir.prop.get(tree, "health") or 3) - 1)
    end
end

return forest
