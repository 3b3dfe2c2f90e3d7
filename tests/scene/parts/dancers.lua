-- Characters that come and go, which a state machine moves by its clips' root motion.
local dancers = {}

local Z = 140 -- Apart from the other parts.

---@return cir.entity
local function spawn()
    local dancer = cir.entity.create("dancer")
    cir.entity.set_position(dancer, { math.random(-5, 5), math.random() / 2, Z })
    cir.entity.add(dancer, "character")
    cir.entity.add(dancer, "animator")
    cir.entity.set(dancer, "animator.file", "parts/dancer.animation")
    return dancer
end

---@param state table
function dancers.init(state)
    local floor = cir.entity.create()
    cir.entity.set_position(floor, { 0, -0.5, Z })
    cir.entity.set_scale(floor, { 20, 1, 20 })
    cir.entity.add(floor, "collider")

    state.dancers = {}
    state.seen = {}
end

---@param state table
function dancers.update(state)
    if cir.time.tick() % 35 == 1 then
        table.insert(state.dancers, spawn())
    end
    if #state.dancers > 2 then
        cir.entity.destroy(table.remove(state.dancers, 1))
    end

    for index, dancer in ipairs(state.dancers) do
        cir.machine.set_flag(dancer, "sway", cir.input.held("d"))
        cir.machine.ease(dancer, "eagerness", cir.input.held("a") and -1 or index, 0.2)
        if cir.input.pressed("space") then
            cir.machine.send(dancer, "bow")
        elseif math.random(12) == 1 then
            cir.machine.go(dancer, "body", "dance", math.random())
        end
        state.seen[index] = { cir.machine.state(dancer), cir.machine.phase(dancer, "arms") }
    end
end

return dancers
