-- 1,000 moving entities, each with a table of its own in `state`.
local game = {}

---@param state table
function game.init(state)
    state.movers = {}
    for i = 1, 1000 do
        state.movers[i] = {
            entity = cir.entity.create(""),
            velocity = cir.random.direction(),
            health = 100,
            age = 0,
        }
    end
end

---@param state table
---@param dt number
function game.update(state, dt)
    for _, mover in ipairs(state.movers) do
        mover.age = mover.age + dt
        local velocity, age = mover.velocity, mover.age
        local position = { velocity.x * age, velocity.y * age, velocity.z * age }
        cir.entity.set_local_position(mover.entity, position)
    end
end

return game
