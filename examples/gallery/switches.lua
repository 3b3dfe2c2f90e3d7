-- What the keys choose, and the settings of the render_config that follow from it.

---@class Effect
---@field key string
---@field label string
---@field setting string It is 0 or false while the effect is off; else the environment decides.
---@field off number|boolean
---@field only table<string, boolean>? The pipelines that have it. Left out: all.

---@class Choices
---@field pipeline string? None until a key picks one, so that `--render-config` holds.
---@field is_off table<string, boolean> By the effect's setting.
---@field smoothing integer An index into SMOOTHING.

local switches = {}

local PIPELINES = { "deferred", "light_prepass", "forward", "toon" }
local SMOOTHING = { "fxaa", "taa", "msaa", "none" }
local ONLY_SMOOTHS = { taa = "deferred", msaa = "forward" }

---@type Effect[]
local EFFECTS = {
    { key = "h", label = "shadows", setting = "shadows", off = false },
    { key = "f", label = "fog", setting = "fog", off = 0 },
    {
        key = "b",
        label = "bloom",
        setting = "bloom",
        off = 0,
        only = { deferred = true, light_prepass = true, toon = true },
    },
    {
        key = "o",
        label = "ambient occlusion",
        setting = "ssao",
        off = 0,
        only = { deferred = true, light_prepass = true },
    },
    { key = "r", label = "reflections", setting = "ssr", off = 0, only = { deferred = true } },
}

---@return Choices
function switches.new()
    return { is_off = {}, smoothing = 1 }
end

---@param choices Choices
function switches.update(choices)
    for number, pipeline in ipairs(PIPELINES) do
        if cir.input.pressed(tostring(number)) then
            choices.pipeline = pipeline
        end
    end
    for _, effect in ipairs(EFFECTS) do
        if cir.input.pressed(effect.key) then
            choices.is_off[effect.setting] = not choices.is_off[effect.setting]
        end
    end
    if cir.input.pressed("x") then
        choices.smoothing = choices.smoothing % #SMOOTHING + 1
    end
end

---Asks for the chosen pipeline, and gives the name of the one that is drawing until it is ready.
---@param choices Choices
---@return string
function switches.follow_pipeline(choices)
    if choices.pipeline then
        cir.render.set_config("core/pipelines/" .. choices.pipeline .. ".render_config")
    end
    return cir.render.config():match("([%w_]+)%.render_config$") or ""
end

---@param choices Choices
---@param pipeline string
---@return table<string, number|boolean>
function switches.settings(choices, pipeline)
    local smoothing = SMOOTHING[choices.smoothing]
    local settings = { fxaa = smoothing == "fxaa" }
    if ONLY_SMOOTHS[smoothing] == pipeline then
        settings[smoothing] = true
    end

    for _, effect in ipairs(EFFECTS) do
        if choices.is_off[effect.setting] then
            settings[effect.setting] = effect.off
        end
    end
    return settings
end

---One line of the legend, in the canvas's markup: bright while on, and dark where it cannot be.
---@param key string
---@param label string
---@param is_on boolean
---@param is_possible boolean?
---@return string
function switches.line(key, label, is_on, is_possible)
    local color = is_possible == false and "^l" or is_on and "^j" or "^k"
    return ("^g%s  %s%s%s"):format(key:upper(), color, label, is_on and " •" or "")
end

---@param choices Choices
---@param pipeline string
---@return string[]
function switches.legend(choices, pipeline)
    local lines = {}
    for number, name in ipairs(PIPELINES) do
        table.insert(lines, switches.line(tostring(number), name, name == pipeline))
    end
    table.insert(lines, "")

    for _, effect in ipairs(EFFECTS) do
        local is_possible = effect.only == nil or effect.only[pipeline] == true
        local is_on = is_possible and not choices.is_off[effect.setting]
        table.insert(lines, switches.line(effect.key, effect.label, is_on, is_possible))
    end

    local smoothing = SMOOTHING[choices.smoothing]
    local is_possible = (ONLY_SMOOTHS[smoothing] or pipeline) == pipeline
    local is_on = is_possible and smoothing ~= "none"
    table.insert(lines, switches.line("x", "smoothing: " .. smoothing, is_on, is_possible))
    return lines
end

return switches
