-- A buggy that is driven about at random, through triggers that stand, move, come and go.
local traffic = {}

local Counter = cir.class("TrafficCounter")

local YARD = { 300, 0, 300 } -- Clear of the other parts.

---@param x number
---@param y number
---@param z number
---@return number[]
local function in_yard(x, y, z)
    return { YARD[1] + x, YARD[2] + y, YARD[3] + z }
end

---@param name string
---@param position number[]
---@param component string
---@return cir.Entity
local function create(name, position, component)
    local entity = cir.entity.create(name)
    cir.entity.set_position(entity, position)
    cir.entity.add(entity, component)
    return entity
end

function Counter:init()
    self.sum = 0
    self:listen("enter", "count")
    self:listen("leave", "count")
end

---@param point cir.Vec3
---@param time number
function Counter:count(_, point, _, time)
    self.sum = self.sum / 2 + point.z + time
end

---@return cir.Entity
local function create_buggy()
    local buggy = create("buggy", in_yard(0, 0.8, 0), "collider")
    cir.entity.set(buggy, "collider.size", { 1.5, 0.5, 3 })
    cir.entity.add(buggy, "body")
    cir.entity.set(buggy, "body.mass", 600)
    cir.entity.add(buggy, "vehicle")

    for _, place in ipairs({ { -1, -1 }, { 1, -1 }, { -1, 1 }, { 1, 1 } }) do
        local wheel = cir.entity.create("wheel", buggy)
        cir.entity.set_local_position(wheel, { place[1], -0.25, place[2] })
        cir.entity.add(wheel, "wheel")
        cir.entity.set(wheel, "wheel.steers", place[2] < 0)
    end
    return buggy
end

---@param state table
function traffic.init(state)
    cir.entity.set_scale(create("yard", in_yard(0, -0.5, 0), "collider"), { 60, 1, 60 })
    local board = create("board", in_yard(0, 0.05, -3), "collider")
    cir.entity.set_scale(board, { 4, 0.1, 2 })
    cir.entity.add(board, "body")

    state.buggy = create_buggy()
    state.dart = create("dart", in_yard(0, 1, 0), "trigger_actor")
    state.beam = create("beam", in_yard(0, 1, -4), "trigger")
    cir.entity.set(state.beam, "trigger.size", { 10, 2, 0.1 })
    state.counter = Counter()
end

---@param state table
function traffic.update(state)
    local tick = cir.time.tick()
    local steer = (cir.input.held("d") and 1 or 0) - (cir.input.held("a") and 1 or 0)
    cir.vehicle.drive(state.buggy, cir.input.held("w") and 1 or 0.6, steer, 0, tick % 50 > 44)

    cir.entity.set_rotation(state.beam, cir.rotation.from_angles(0, tick * 0.3))
    cir.entity.set_position(state.dart, in_yard(math.random(-4, 4), 1, math.random(-8, 0)))
    if cir.input.pressed("space") then
        cir.entity.jump(state.dart)
    end

    if tick % 20 == 0 then
        if state.gate then
            cir.entity.destroy(state.gate)
        end
        state.gate = create("gate", cir.entity.position(state.buggy), "trigger")
        cir.entity.set(state.gate, "trigger.shape", "sphere")
    end
    state.inside = #cir.trigger.actors(state.beam)
end

return traffic
