-- Loads and unloads a level, and spawns units into a second world whose time the keys steer.
local places = {}

---@param state table
function places.init(state)
    state.other = cir.world.create()
end

---@param state table
function places.update(state)
    if cir.input.pressed("space") and cir.level.is_loaded("annex.level") then
        cir.level.unload("annex.level")
    elseif cir.input.pressed("w") and not cir.level.is_loaded("annex.level") then
        cir.level.load("annex.level")
    end

    cir.world.set_time_scale(state.other, cir.input.held("a") and 0.5 or 1)
    local main = cir.world.use(state.other)
    cir.entity.spawn("lamp.unit", { position = { cir.time.seconds(), 0, 0 } })
    local lamps = cir.entity.all_tagged("lamp")
    if #lamps > 5 then
        cir.entity.destroy(lamps[math.random(#lamps)])
    end
    cir.world.use(main)
end

return places
