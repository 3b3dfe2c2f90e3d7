-- Plays a map in a world of its own: its start's player wanders, and targets wait for their delays.
local works = {}

---@param state table
function works.init(state)
    state.world = cir.world.create()
    local main = cir.world.use(state.world)
    cir.level.load("works.map")
    cir.world.use(main)
end

---@param state table
function works.update(state)
    local main = cir.world.use(state.world)
    if cir.input.pressed("space") then
        cir.target.activate("relay", cir.player.entity(), nil, math.random() / 2)
    end
    cir.world.use(main)
end

return works
