-- All that is heard. Ticks choose the sounds and the music, so a load or a rewind finds them right.

local cues = require("front.cues")
local levels = require("scripts.levels")

local LAST_PLAYER = 3
local REWIND = "sounds/rewind.ogg"
local BELL = { file = "sounds/alarm.ogg", volume = 0.3, radius = 5, range = 50 }
local ENGINE = { file = "sounds/engine.ogg", volume = 0.4, radius = 8, doppler = 0 }
local SPEED_A_GEAR = 9

-- Each plays on under the menus, where its volume is set.
local TRACKS = {
    title = { "sounds/music/title.ogg", { volume = 0.7, fade = 1, ignores_pause = true } },
    calm = { "sounds/music/calm.ogg", { volume = 0.3, fade = 3, ignores_pause = true } },
    alarm = { "sounds/music/alarm.ogg", { volume = 0.55, fade = 0.4, ignores_pause = true } },
    drive = { "sounds/music/drive.ogg", { volume = 0.6, fade = 1, ignores_pause = true } },
    won = { "sounds/music/won.ogg", { volume = 0.8, fade = 0.3, once = true } },
    lost = { "sounds/music/lost.ogg", { volume = 0.7, fade = 0.3, once = true } },
}

local sound = {}

function sound.init()
    cir.resource.preload(REWIND)
    for _, cue in pairs(cues) do
        cir.resource.preload(cue.file)
    end
end

---@param name string
---@param entity cir.Entity?
function sound.play(name, entity)
    local cue = assert(cues[name], "front/cues.lua has no cue named " .. name)
    if cue.is_flat then
        cir.sound.play_flat(cue.file, cue.options)
    else
        if cue.stops then
            cir.sound.stop(cue.stops, entity)
        end
        cir.sound.play_on(cue.file, entity, cue.options)
    end

    for player = 0, cue.rumble and LAST_PLAYER or -1 do
        if cir.input.has_controller(player) then
            cir.controller.rumble(cue.rumble, cue.rumble, 0.25, player)
        end
    end
end

---@param entity cir.Entity
---@param loop table<string, any> The fields of a `sound` component.
local function start_loop(entity, loop)
    entity:add("sound")
    for field, value in pairs(loop) do
        entity:set("sound." .. field, value)
    end
end

---@param is_ringing boolean
function sound.ring_bells(is_ringing)
    for _, lamp in ipairs(cir.entity.all_tagged("alarm")) do
        if is_ringing then
            start_loop(lamp, BELL)
        else
            lamp:remove("sound")
        end
    end
end

-- The note climbs through each gear, and each starts higher than the last.
---@param car cir.Entity
local function rev(car)
    if not car:has("sound") then
        start_loop(car, ENGINE)
    end
    local gears = math.abs(cir.vehicle.speed(car)) / SPEED_A_GEAR
    local wanted = 0.9 + 0.35 * math.floor(gears) + 1.1 * (gears % 1)
    local pitch = car:get("sound.pitch")
    car:set("sound.pitch", pitch + (wanted - pitch) * 0.15)
end

---@return boolean
local function is_hunted()
    for _, guard in ipairs(cir.entity.all_tagged("guard")) do
        local mood = guard:get("cplus.mood")
        if mood == "chase" or (mood == "search" and cir.music.current() == TRACKS.alarm[1]) then
            return true
        end
    end
    return false
end

---@param state VaultState
---@return table? # Nil leaves the music as it is.
local function track_for(state)
    if state.phase ~= "playing" then
        return TRACKS[state.phase]
    elseif levels[state.level].is_driven then
        return TRACKS.drive
    end
    return (state.is_alarm_on or is_hunted()) and TRACKS.alarm or TRACKS.calm
end

---@param state VaultState
function sound.update(state)
    local track = track_for(state)
    if track and cir.music.current() ~= track[1] then
        cir.music.play(table.unpack(track))
    end

    local is_driven = levels[state.level].is_driven
    if not cir.entity.find("ambience") then
        cir.spawn(is_driven and "sounds/forest.unit" or "sounds/bank.unit")
    end
    if is_driven then
        rev(cir.entity.find("car"))
    end
end

-- A tick cannot play this one, since each step back would take it back too.
---@param is_rewinding boolean
function sound.draw(is_rewinding)
    if is_rewinding == cir.sound.is_playing("rewind") then
        return
    elseif is_rewinding then
        cir.sound.play_flat(REWIND, { tag = "rewind", bus = "menu", volume = 0.5, ducking = 0.9 })
    else
        cir.sound.stop("rewind")
    end
end

return sound
