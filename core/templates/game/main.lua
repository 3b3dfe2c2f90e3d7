-- Roll to the gem with W A S D or the arrow keys. Escape quits.
-- Edit this while the game runs: the code is replaced, and whatever is in `state` is kept.

---@class State
---@field player Entity
---@field gem Entity
---@field speed_x number
---@field speed_z number
---@field score integer

local PUSH = 30 -- Metres a second, each second.
local DRAG = 4
local HALF_WIDTH = 4
local HALF_DEPTH = 3

local game = {}

---@param value number
---@param limit number
---@return number
local function clamp(value, limit)
    return math.max(-limit, math.min(value, limit))
end

---@param state State
---@param dt number
local function move_player(state, dt)
    local push_x = clamp(cir.input.axis("a", "d") + cir.input.axis("left", "right"), 1)
    local push_z = clamp(cir.input.axis("w", "s") + cir.input.axis("up", "down"), 1)
    state.speed_x = state.speed_x + (PUSH * push_x - DRAG * state.speed_x) * dt
    state.speed_z = state.speed_z + (PUSH * push_z - DRAG * state.speed_z) * dt

    local at = cir.entity.position(state.player)
    local x = clamp(at.x + state.speed_x * dt, HALF_WIDTH)
    local z = clamp(at.z + state.speed_z * dt, HALF_DEPTH)
    cir.entity.set_position(state.player, { x, at.y, z })
end

---@param state State
local function collect_gem(state)
    local player = cir.entity.position(state.player)
    local gem = cir.entity.position(state.gem)
    if (player.x - gem.x) ^ 2 + (player.z - gem.z) ^ 2 > 0.8 ^ 2 then
        return
    end

    state.score = state.score + 1
    print("Score: " .. state.score)

    local x = cir.random.range(-HALF_WIDTH, HALF_WIDTH)
    local z = cir.random.range(-HALF_DEPTH, HALF_DEPTH)
    cir.entity.set_position(state.gem, { x, gem.y, z })
    cir.entity.jump(state.gem) -- Or it would be drawn on its way there.
end

---Runs once, when the level has loaded.
---@param state State
function game.init(state)
    state.player = cir.entity.find("player")
    state.gem = cir.entity.find("gem")
    state.speed_x = 0
    state.speed_z = 0
    state.score = 0
end

---Runs 60 times a second.
---@param state State
---@param dt number The length of a tick, in seconds.
function game.update(state, dt)
    move_player(state, dt)
    collect_gem(state)
    cir.entity.set_rotation(state.gem, cir.rotation.from_angles(0.6, 2 * cir.time.seconds(), 0.8))

    if cir.input.pressed("escape") then
        cir.engine.quit()
    end
end

return game
