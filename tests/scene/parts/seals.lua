-- Seals that come, go, open and close.
local seals = {}

---@param state table
function seals.init(state)
    state.seal = cir.entity.create("seal")
end

---@param state table
function seals.update(state)
    if math.random(20) == 1 then
        cir.entity.remove(state.seal, "seal")
    else
        cir.entity.add(state.seal, "seal")
        cir.entity.set(state.seal, "seal.closed", math.random(2) == 1)
    end
end

return seals
