-- A sign whose words and size change as the game goes.
local signs = {}

---@param state table
function signs.init(state)
    state.board = cir.entity.create("board")
    cir.entity.add(state.board, "sign")
end

---@param state table
function signs.update(state)
    if cir.input.pressed("space") then
        cir.entity.set(state.board, "sign.text", "gate " .. math.random(9))
        cir.entity.set(state.board, "sign.size", math.random(4) / 4)
    end
end

return signs
