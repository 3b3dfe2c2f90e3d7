-- Fades from one piece of music to another, which is state though nothing is heard.
local tunes = {}

local TRACKS = { "core/sounds/wind.ogg", "core/sounds/water.ogg", "core/sounds/step.sound", "" }

---@param state table
function tunes.init(state)
    state.seconds = 0
end

---@param state table
function tunes.update(state)
    if cir.input.pressed("w") or cir.input.pressed("space") then
        local options = { fade = math.random(), restart = math.random(3) == 1 }
        cir.music.play(TRACKS[math.random(#TRACKS)], options)
    end
    state.track = cir.music.current()
    state.seconds = cir.music.seconds()
end

return tunes
