-- The script of options.menu. Most of its widgets are bound straight to variables.

local controls = require("core.menus.controls")

local CONTROLS_PAGE = 2
local SMOOTHING_METHODS = { "fxaa", "msaa", "taa" }

-- What each page's widgets change, by its number from 0.
local VARIABLES = {
    [0] = {
        "window.fullscreen", "window.vsync", "window.monitor", "menu.zoom",
        "render.fxaa", "render.msaa", "render.taa", "render.shadows", "render.shadow_filter",
    },
    [1] = {
        "sound.volume", "sound.music_volume", "sound.effects_volume", "sound.speech_volume",
        "sound.ambience_volume", "sound.hrtf",
    },
    [CONTROLS_PAGE] = {},
    [3] = { "locale.language" },
}

local options = {
    has_monitors = false,
    has_smoothing = false,
    has_shadows = false,
    bindings = {}, ---@type BindingRow[]
    is_listening = false,
    listening_for = "",
}

---A render_config has only some of the settings.
---@type table<string, boolean>
local exists = {}

---@type string?
local shown_language

local function show_monitors()
    local items = {}
    for number, monitor in ipairs(cir.window.monitors()) do
        items[number] = { text = number .. ": " .. monitor.name, value = tostring(number - 1) }
    end
    options.has_monitors = #items > 1
    cir.menu.set_items("monitor", items)
end

local function show_smoothing()
    local chosen = "off"
    for _, method in ipairs(SMOOTHING_METHODS) do
        local variable = "render." .. method
        cir.menu.set(method .. ".visible", exists[variable])
        options.has_smoothing = options.has_smoothing or exists[variable]
        if exists[variable] and cir.variable.get(variable) then
            chosen = method
        end
    end
    cir.menu.set("smoothing", chosen)
end

local function show_shadows()
    options.has_shadows = exists["render.shadows"] and exists["render.shadow_filter"]
    local are_on = options.has_shadows and cir.variable.get("render.shadows")
    cir.menu.set("shadows", are_on and cir.variable.get("render.shadow_filter") or "off")
end

local function show_video()
    show_monitors()
    show_smoothing()
    show_shadows()
    cir.menu.set("zoom", cir.variable.get("menu.zoom"))
end

local function show_languages()
    shown_language = cir.locale.current()
    local names, chosen = {}, 0
    for number, language in ipairs(cir.locale.languages()) do
        names[number] = language.name
        chosen = language.code == shown_language and number or chosen
    end
    cir.menu.set_items("languages", names)
    cir.menu.set("languages", chosen - 1)
end

function options.open()
    for _, variables in pairs(VARIABLES) do
        for _, variable in ipairs(variables) do
            exists[variable] = cir.variable.keep(variable)
        end
    end

    show_video()
    show_languages()
    options.bindings = controls.list()
end

function options.update()
    local has_heard = options.is_listening and cir.bindings.listening() == ""
    if has_heard or cir.locale.current() ~= shown_language then
        options.is_listening = false
        options.bindings = controls.list()
        show_languages()
    end
end

---@param chosen string
function options.set_smoothing(_, chosen)
    for _, method in ipairs(SMOOTHING_METHODS) do
        if exists["render." .. method] then
            cir.variable.set("render." .. method, method == chosen)
        end
    end
end

---@param quality string
function options.set_shadows(_, quality)
    cir.variable.set("render.shadows", quality ~= "off")
    if quality ~= "off" then
        cir.variable.set("render.shadow_filter", quality)
    end
end

-- Not bound, since the slider would move from under the pointer that drags it.
---@param zoom number
function options.set_zoom(_, zoom)
    cir.variable.set("menu.zoom", zoom)
end

---@param row integer
function options.rebind(_, row)
    local binding = options.bindings[row + 1]
    if binding then
        cir.bindings.listen(binding.name)
        options.is_listening = true
        options.listening_for = binding.label
    end
end

---@param row integer
function options.set_language(_, row)
    local language = cir.locale.languages()[row + 1]
    if language then
        cir.variable.set("locale.language", language.code)
    end
end

function options.restore_defaults()
    local page = cir.menu.get("pages")
    for _, variable in ipairs(VARIABLES[page]) do
        cir.variable.reset(variable)
    end
    if page == CONTROLS_PAGE then
        cir.bindings.reset()
    end

    show_video()
    options.bindings = controls.list()
end

return options
