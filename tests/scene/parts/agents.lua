-- Agents come and go in a world of their own, cross a wall both ways, and chase their leader.
local agents = {}

---@return number[]
local function random_place()
    return { math.random(-4, 4), 0, math.random(-4, 4) }
end

---@param state table
function agents.init(state)
    state.world = cir.world.create()
    state.walkers = {}

    local main = cir.world.use(state.world)
    cir.level.load("yard.level")
    state.gate = cir.entity.find("gate")
    state.leader = cir.entity.find("leader")
    cir.world.use(main)
end

---@param state table
local function add_walker(state)
    local main = cir.world.use(state.world)
    local walker = cir.entity.create()
    cir.world.use(main)

    cir.entity.add(walker, "agent")
    cir.agent.teleport(walker, random_place())
    if math.random(3) == 1 then
        cir.agent.chase(walker, state.leader)
    else
        cir.agent.go_to(walker, random_place())
    end
    table.insert(state.walkers, walker)
end

---@param state table
function agents.update(state)
    if cir.time.tick() % 4 == 0 then
        add_walker(state)
    end
    if #state.walkers > 16 then
        cir.entity.destroy(table.remove(state.walkers, math.random(#state.walkers)))
    end

    if cir.time.tick() % 40 == 1 then
        cir.agent.go_to(state.leader, random_place())
    end
    if cir.input.pressed("space") then
        local is_open = cir.entity.get(state.gate, "nav_obstacle.disabled")
        cir.entity.set(state.gate, "nav_obstacle.disabled", not is_open)
    end
    state.remaining = cir.agent.remaining(state.leader)
end

return agents
