-- Gives and takes the components of sound, which are state though nothing is heard.
local noises = {}

---@param state table
function noises.init(state)
    state.speaker = cir.entity.create("speaker")
    cir.entity.add(state.speaker, "reverb_zone")
end

---@param state table
function noises.update(state)
    if not cir.input.pressed("space") then
        return
    end

    if cir.entity.has(state.speaker, "sound") then
        cir.entity.remove(state.speaker, "sound")
        cir.sound.stop(nil, state.speaker)
    else
        cir.entity.add(state.speaker, "sound")
        cir.entity.set(state.speaker, "sound.pitch", math.random(4))
    end
end

return noises
