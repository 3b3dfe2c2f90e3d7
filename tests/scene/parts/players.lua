-- A player who walks and looks about, and gets in and out of a car.
local players = {}

---@param state table
function players.init(state)
    cir.entity.spawn(nil, { position = { 0, 199.5, 0 }, scale = { 60, 1, 60 }, collider = {} })
    cir.entity.spawn(nil, { position = { 0, 202, 3 }, scale = { 4, 4, 1 }, collider = {} })
    cir.entity.spawn("core/units/third_person.unit", { position = { 0, 200, 0 } })
    state.car = cir.entity.spawn("core/units/car.unit", { position = { 5, 200.6, 0 } })
end

---@param state table
function players.update(state)
    if cir.time.tick() % 40 == 0 and not cir.player.leave() then
        cir.player.enter(state.car)
    end
end

return players
