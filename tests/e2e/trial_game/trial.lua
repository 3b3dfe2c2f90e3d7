-- Gives each player a hero among whatever main.lua makes, and prints who comes, plays and goes.
local machine = require("machine")
local scene = require("main")

local game = { draw = machine.draw }

---@param what string
---@param player integer
local function tell(what, player)
    print(string.format("%d %s %d", cir.time.tick(), what, player))
end

---@param state table
function game.init(state)
    state.scene = {}
    state.heroes = {}
    state.has_played = {}
    state.faults = 0
    scene.init(state.scene)

    -- Small, so that the heroes keep meeting each other and the crate.
    cir.entity.spawn(nil, { position = { 0, 299.5, 0 }, scale = { 12, 1, 12 }, collider = {} })
    cir.entity.spawn(nil, { position = { 0, 300.5, -2 }, collider = {}, body = {} })

    cir.listen("player::joined", "joined")
    cir.listen("player::left", "left")
    cir.listen("net::lost", "lost")
end

---@param player integer
---@return cir.entity
local function spawn_hero(player)
    return cir.entity.spawn("core/units/third_person.unit", {
        position = { player % 4 - 2, 300, math.floor(player / 4) },
        player = { index = player },
    })
end

---@param state table
---@param player integer
function game.joined(state, player)
    state.heroes[player] = spawn_hero(player)
    tell("joined", player)
end

---@param state table
---@param player integer
function game.left(state, player)
    state.heroes[player]:destroy()
    state.heroes[player] = nil
    state.has_played[player] = nil
    tell("left", player)
end

---@param _ table
---@param reason string
function game.lost(_, reason)
    print("lost: " .. reason)
end

---@param state table
---@param player integer
local function look_after(state, player)
    if cir.entity.position(state.heroes[player]).y < 295 then
        state.heroes[player]:destroy()
        state.heroes[player] = spawn_hero(player)
    end

    local is_walking = cir.input.held("w", player) or cir.input.held("s", player)
    if not state.has_played[player] and (is_walking or cir.input.pressed("space", player)) then
        state.has_played[player] = true
        tell("played", player)
    end
end

---@param state table
---@param dt number
function game.update(state, dt)
    machine.note_tick()
    scene.update(state.scene, dt)
    for player = 0, 15 do
        if state.heroes[player] then
            look_after(state, player)
        end
    end

    if cir.time.tick() == machine.fault_tick then
        state.faults = state.faults + 1
    end
end

return game
