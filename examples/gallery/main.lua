-- One courtyard, drawn by each of the built-in pipelines.

local game = {}

---@param state table
function game.init(state)
    state.ring = cir.entity.find("ring")
end

---@param state table
function game.update(state)
    cir.entity.set_rotation(state.ring, cir.rotation.from_angles(1.3, 0.5 * cir.time.seconds()))
end

return game
