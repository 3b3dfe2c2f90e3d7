-- Quality presets, and picking one that this machine can keep up with.
--
-- All of this is local to one machine, so it runs from `draw` and keeps nothing in `state`. The
-- player's choice is the variable `render.quality`, so `--set render.quality=high` works too.
local quality = { names = { "auto", "low", "medium", "high" } }

---@alias PresetName "low"|"medium"|"high"

---@class Preset
---@field most_lines number? In a taller picture, the world is drawn at half size.
---@field cheaper PresetName? What `auto` falls back to.
---@field settings table<string, boolean|number>

---@type table<PresetName, Preset>
local PRESETS = {
    high = {
        cheaper = "medium",
        settings = { msaa = true, fxaa = false, shadows = true, shadow_cascades = 4 },
    },
    medium = {
        cheaper = "low",
        settings = { msaa = false, fxaa = true, shadows = true, shadow_cascades = 2 },
    },
    low = {
        most_lines = 400,
        settings = { msaa = false, fxaa = false, shadows = false },
    },
}

-- `auto` steps down when most frames of a trial are slow, so the hitch of a load does not count.
local SLOW_FRAME_SECONDS = 1 / 40
local TRIAL_FRAMES = 90

local picked ---@type PresetName?
local applied ---@type PresetName?
local trial = { frames = 0, slow_frames = 0 }

---Times one more frame, and gives the preset that `auto` stands for.
---@return PresetName
local function pick()
    picked = picked or (cir.window.is_software() and "low" or "high")

    trial.frames = trial.frames + 1
    if cir.window.frame_seconds() > SLOW_FRAME_SECONDS then
        trial.slow_frames = trial.slow_frames + 1
    end

    if trial.slow_frames > TRIAL_FRAMES / 2 then
        picked = PRESETS[picked].cheaper or picked
        trial.frames = TRIAL_FRAMES
    end
    if trial.frames == TRIAL_FRAMES then
        trial.frames, trial.slow_frames = 0, 0
    end
    return picked
end

---@return string name One of `quality.names`.
function quality.get()
    return cir.variable.keep("render.quality") and cir.variable.get("render.quality") or "auto"
end

---The choice lasts for the player's later runs.
---@param name string One of `quality.names`.
function quality.set(name)
    if cir.variable.keep("render.quality") then
        cir.variable.set("render.quality", name)
    end
end

---Call this once a frame.
function quality.apply()
    local chosen = quality.get()
    local name = chosen == "auto" and pick() or chosen --[[@as PresetName]]
    local preset = PRESETS[name]

    if name ~= applied then
        applied = name
        for setting, value in pairs(preset.settings) do
            cir.variable.set("render." .. setting, value)
        end
    end
    local is_too_tall = cir.window.picture_size().y > (preset.most_lines or math.huge)
    cir.variable.set("render.half_size", is_too_tall)
end

return quality
