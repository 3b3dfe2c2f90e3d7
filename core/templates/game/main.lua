-- Roll to the gem with W A S D, the arrow keys or a controller. Escape opens the menu.
-- Edit this while the game runs: the code is replaced, and whatever is in `state` is kept.

---@class State
---@field player cir.entity
---@field velocity cir.Vector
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
    local move = cir.action.vector("move") -- See game.input.
    local push = cir.vec3(move.x, 0, -move.y) * PUSH
    state.velocity = state.velocity + (push - state.velocity * DRAG) * dt

    local at = state.player:position() + state.velocity * dt
    state.player:set_position({ clamp(at.x, HALF_WIDTH), at.y, clamp(at.z, HALF_DEPTH) })
end

---Runs once, when the level has loaded.
---@param state State
function game.init(state)
    state.player = cir.entity.find("player")
    state.velocity = cir.vec3(0)
    state.score = 0
    cir.listen("collected", "add_points") -- By name, since a function cannot be saved.
end

---@param state State
---@param points integer
function game.add_points(state, points)
    state.score = state.score + points
end

---Runs 60 times a second.
---@param state State
---@param dt number The length of a tick, in seconds.
function game.update(state, dt)
    move_player(state, dt)
    if cir.action.pressed("pause") then
        cir.menu.open("core/menus/pause.menu")
    end
end

---Runs once for each picture, and can change nothing.
---@param state State
function game.draw(state)
    local size = math.max(cir.window.picture_size().y / 20, 8)
    cir.canvas.set_font("sans", math.min(size, 256))
    local score = cir.locale.text("Score: {score}", { score = state.score })
    cir.canvas.screen_text({ size, size / 2 }, score)
end

return game
