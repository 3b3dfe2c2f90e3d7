-- Fly the wisp with W A S D, and light every lantern. Drag the mouse to look around, press B to
-- flip the bloom, and Escape to quit. Every file here can be edited while the game runs.

local scenery = require("scenery")

---@class Lantern
---@field flame cir.entity
---@field is_lit boolean
---@field glow number Eases towards 1 while it is lit.

---@class State
---@field wisp cir.entity
---@field velocity cir.Vector
---@field lanterns Lantern[]
---@field fireflies cir.entity[]
---@field yaw number
---@field bloom boolean
---@field celebration number Seconds since the last lantern was lit.

local PUSH = 22
local DRAG = 4
local TERRACE_RADIUS = 5
local REACH = 1.1
local CELEBRATION_SECONDS = 5
local FLAME_COLOR = cir.vec3(1, 0.45, 0.12)
local SCALE = { 0, 3, 5, 7, 10, 12 } -- Each lantern's note, in semitones, to go with the music.

local game = {}

---@param state State
---@param dt number
local function move_wisp(state, dt)
    local keys = cir.vec3(cir.input.axis("a", "d"), 0, cir.input.axis("w", "s"))
    local push = cir.rotation.from_angles(0, state.yaw) * keys:normalized() * PUSH
    state.velocity = state.velocity + (push - state.velocity * DRAG) * dt

    local ground = (cir.entity.position(state.wisp) + state.velocity * dt) * cir.vec3(1, 0, 1)
    ground = ground:normalized() * math.min(ground:length(), TERRACE_RADIUS)
    local height = 1.1 + 0.08 * math.sin(3 * cir.time.seconds())
    cir.entity.set_position(state.wisp, ground + cir.vec3(0, height, 0))
end

---@param state State
local function move_camera(state)
    if cir.input.mouse_held("left") then
        state.yaw = state.yaw - 0.005 * cir.input.mouse_motion().x
    end

    local camera = cir.entity.find("camera")
    local focus = cir.entity.position(state.wisp) * cir.vec3(0.2, 0, 0.2) + cir.vec3(0, 1.15, 0)
    local offset = cir.rotation.from_angles(0, state.yaw) * cir.vec3(0, 2.6, 13.5)
    cir.entity.set_position(camera, focus + offset)
    cir.entity.look_at(camera, focus)
end

---@param state State
---@param dt number
---@return boolean all_are_lit
local function tend_lanterns(state, dt)
    local all_are_lit = true
    for index, lantern in ipairs(state.lanterns) do
        local flame = cir.entity.position(lantern.flame)
        if not lantern.is_lit and flame:distance(cir.entity.position(state.wisp)) < REACH then
            lantern.is_lit = true
            local pitch = 2 ^ (SCALE[(index - 1) % #SCALE + 1] / 12)
            cir.sound.play("core/sounds/chime.ogg", flame, { pitch = pitch, radius = 12 })
        end
        all_are_lit = all_are_lit and lantern.is_lit
        lantern.glow = lantern.glow + ((lantern.is_lit and 1 or 0) - lantern.glow) * 5 * dt

        local time = cir.time.seconds() + index
        local glow = lantern.glow * (1 + 0.08 * math.sin(11 * time) * math.sin(4.3 * time))
        local tint = FLAME_COLOR * 9 * glow + cir.vec3(0.03)
        cir.entity.set(lantern.flame, "mesh.tint", { tint.x, tint.y, tint.z, 1 })
        cir.entity.set(lantern.flame, "light.intensity", 9 * glow)
    end
    return all_are_lit
end

-- Once all are lit the orrery whirls, and then the wind blows them out for another round.
---@param state State
---@param dt number
local function celebrate(state, dt)
    state.celebration = state.celebration + dt
    if state.celebration > CELEBRATION_SECONDS then
        state.celebration = 0
        cir.sound.play_flat("core/sounds/gust.ogg")
        for _, lantern in ipairs(state.lanterns) do
            lantern.is_lit = false
        end
    end
end

---@param state State
local function turn_orrery(state)
    local whirl = 1 - math.cos(math.pi * state.celebration / CELEBRATION_SECONDS)
    local angle = 0.5 * cir.time.seconds() + 4 * math.pi * whirl
    local outer = cir.rotation.from_angles(1.1, angle + 0.6)
    local inner = cir.rotation.from_angles(0.7, -2 * angle - 0.9)
    cir.entity.set_rotation(cir.entity.find("outer_ring"), outer)
    cir.entity.set_rotation(cir.entity.find("inner_ring"), inner)
end

---@param state State
function game.init(state)
    state.wisp = cir.entity.find("wisp")
    state.velocity = cir.vec3(0)
    state.yaw = 0
    state.bloom = true
    state.celebration = 0

    state.lanterns = {}
    for index, flame in ipairs(scenery.place_lanterns(FLAME_COLOR)) do
        local is_lit = index ~= 1 and index ~= 4
        state.lanterns[index] = { flame = flame, is_lit = is_lit, glow = is_lit and 1 or 0 }
    end
    scenery.plant_woods()
    state.fireflies = scenery.release_fireflies()
    cir.music.play("evening.ogg", { fade = 3, volume = 0.6 })
end

---@param state State
---@param dt number
function game.update(state, dt)
    move_wisp(state, dt)
    move_camera(state)
    if tend_lanterns(state, dt) then
        celebrate(state, dt)
    end
    turn_orrery(state)
    scenery.drift(state.fireflies)

    if cir.input.pressed("b") then
        state.bloom = not state.bloom
        cir.variable.set("render.bloom", state.bloom)
    end
    if cir.input.pressed("escape") then
        cir.engine.quit()
    end
end

return game
