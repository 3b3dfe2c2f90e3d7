-- Rebuilds navigation tiles under a door and two movers, faster than their budget allows.
local maze = {}

---@param state table
function maze.init(state)
    state.world = cir.world.create()
    local main = cir.world.use(state.world)
    cir.level.load("maze.level")
    state.door = cir.entity.find("door")
    state.movers = { cir.entity.find("cart"), cir.entity.find("puddle") }
    cir.world.use(main)
end

---@param state table
function maze.update(state)
    local main = cir.world.use(state.world)
    local place = cir.nav.random_point({ -4, 0, 0 }).position
    if cir.time.tick() % 5 == 0 then
        cir.entity.set_position(state.movers[math.random(2)], place)
    end
    cir.entity.set(state.door, "nav_obstacle.disabled", cir.input.held("space"))

    state.path = cir.nav.path({ 5, 0, -3 }, place)
    state.pending = cir.nav.pending()
    cir.world.use(main)
end

return maze
