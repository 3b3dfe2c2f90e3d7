-- One courtyard, drawn by each of the built-in pipelines. The legend on the screen lists the keys.

local daylight = require("daylight")
local switches = require("switches")

---@class GalleryState
---@field choices Choices
---@field day Daylight
---@field yaw number
---@field is_split boolean
---@field is_flat boolean
---@field is_focused boolean
---@field shows_legend boolean

local FOCUS = cir.vec3(-0.2, 1.3, -1)
local EYE_OFFSET = cir.vec3(0, 1.1, 9.4)
local FLAT_EYE_OFFSET = cir.vec3(0, 14, 26)

local game = {}

---@param state GalleryState
local function move_camera(state)
    if cir.input.mouse_held("left") then
        state.yaw = state.yaw - 0.005 * cir.input.mouse_motion().x
    end

    local camera = cir.entity.find("camera")
    local offset = state.is_flat and FLAT_EYE_OFFSET or EYE_OFFSET
    cir.entity.set_position(camera, FOCUS + cir.rotation.from_angles(0, state.yaw) * offset)
    cir.entity.look_at(camera, FOCUS)
    cir.entity.set(camera, "camera.orthographic_height", state.is_flat and 11 or 0)
    cir.entity.set(camera, "camera.aperture", state.is_focused and 0.1 or 0)
end

---@param state GalleryState
---@param pipeline string
local function draw_legend(state, pipeline)
    local lines = switches.legend(state.choices, pipeline)
    local can_blur = pipeline == "deferred"
    table.insert(lines, switches.line("l", "depth of field", state.is_focused, can_blur))
    table.insert(lines, "")
    table.insert(lines, switches.line("t", "time: " .. daylight.name(state.day), false))
    table.insert(lines, switches.line("c", "orthographic", state.is_flat))
    table.insert(lines, switches.line("v", "split screen", state.is_split))
    table.insert(lines, switches.line("tab", "these keys", true))

    local text = table.concat(lines, "\n")
    cir.canvas.set_font("mono", 13)
    cir.canvas.rectangle({ 8, 8 }, cir.canvas.measure(text) + cir.vec2(16), { 0, 0, 0, 0.85 })
    cir.canvas.screen_text({ 16, 16 }, text)
end

---@param state GalleryState
function game.init(state)
    state.choices = switches.new()
    state.day = daylight.new()
    state.yaw = 0.42
    state.is_split = false
    state.is_flat = false
    state.is_focused = false
    state.shows_legend = true
end

---@param state GalleryState
---@param dt number
function game.update(state, dt)
    switches.update(state.choices)
    state.is_split = state.is_split ~= cir.input.pressed("v")
    state.is_flat = state.is_flat ~= cir.input.pressed("c")
    state.is_focused = state.is_focused ~= cir.input.pressed("l")
    state.shows_legend = state.shows_legend ~= cir.input.pressed("tab")
    daylight.update(state.day, dt, cir.input.pressed("t"))
    move_camera(state)

    local turn = cir.rotation.from_angles(1.3, 0.5 * cir.time.seconds())
    cir.entity.set_rotation(cir.entity.find("ring"), turn)
    if cir.input.pressed("escape") then
        cir.engine.quit()
    end
end

---@param state GalleryState
function game.draw(state)
    local pipeline = switches.follow_pipeline(state.choices)
    local settings = switches.settings(state.choices, pipeline)
    local cameras = state.is_split and { "camera", "arcade camera" } or { "camera" }
    for index, name in ipairs(cameras) do
        local area = { (index - 1) / #cameras, 0, 1 / #cameras, 1 }
        local options = { area = area, settings = settings }
        cir.render.world(cir.world.current(), cir.entity.find(name), "default", options)
    end

    if state.shows_legend then
        draw_legend(state, pipeline)
    end
end

return game
