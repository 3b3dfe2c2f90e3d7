-- The script of options.menu. Most of its widgets are bound straight to variables.

local controls = require("core.menus.controls")
local look_speed = require("front.look_speed")
local quality = require("look.quality")

---@class Page
---@field variables string[] What its widgets change.
---@field reset function? Restores the rest.

---@type Page[]
local PAGES = {
    {
        variables = { "locale.language", "menu.zoom" },
        reset = function()
            look_speed.keep(nil)
        end,
    },
    {
        variables = { "window.fullscreen", "window.vsync" },
        reset = function()
            quality.set("auto")
        end,
    },
    {
        variables = {
            "sound.volume", "sound.music_volume", "sound.effects_volume", "sound.ambience_volume",
            "sound.hrtf",
        },
    },
    { variables = {}, reset = cir.bindings.reset },
}

local options = {
    bindings = {}, ---@type BindingRow[]
    is_listening = false,
    listening_for = "",
}

---@type string?
local shown_language

local function show_settings()
    shown_language = cir.locale.current()
    cir.menu.set("language", shown_language)
    cir.menu.set("look_speed", look_speed.wish())
    cir.menu.set("zoom", cir.variable.get("menu.zoom"))
    cir.menu.set("quality", quality.get())
    options.bindings = controls.list()
    options.is_listening = false
end

function options.open()
    for _, page in ipairs(PAGES) do
        for _, variable in ipairs(page.variables) do
            cir.variable.keep(variable)
        end
    end

    -- The stock bindings are listed only once one has been read, and at the title none has.
    cir.menu.held("jump")

    local languages = {}
    for index, language in ipairs(cir.locale.languages()) do
        languages[index] = { text = language.name, value = language.code }
    end
    cir.menu.set_items("language", languages)
    show_settings()
end

function options.update()
    local has_heard = options.is_listening and cir.bindings.listening() == ""
    if has_heard or cir.locale.current() ~= shown_language then
        show_settings()
    end
end

---@param code string
function options.set_language(_, code)
    cir.variable.set("locale.language", code)
end

---@param speed number
function options.set_look_speed(_, speed)
    look_speed.keep(speed)
end

-- Not bound, since the slider would move from under the pointer that drags it.
---@param zoom number
function options.set_zoom(_, zoom)
    cir.variable.set("menu.zoom", zoom)
end

---@param name string
function options.set_quality(_, name)
    quality.set(name)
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

function options.restore_defaults()
    local page = PAGES[cir.menu.get("pages") + 1]
    for _, variable in ipairs(page.variables) do
        cir.variable.reset(variable)
    end
    if page.reset then
        page.reset()
    end
    show_settings()
end

return options
