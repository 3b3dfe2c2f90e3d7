-- The game's bindings, in words for a player.

---@class BindingRow
---@field name string As `cir.bindings` has it.
---@field label string
---@field keys string
---@field buttons string

local mark = cir.locale.mark

local controls = {}

-- Only for `cirrate extract`: the stock bindings, and the controls that are not named by a label on
-- them. A game lists its own actions in the same way.
controls.phrases = {
    mark("Brake", "action"),
    mark("Crouch", "action"),
    mark("Jump", "action"),
    mark("Sprint", "action"),
    mark("Pause", "action"),
    mark("Move left", "action"),
    mark("Move right", "action"),
    mark("Move up", "action"),
    mark("Move down", "action"),
    mark("Space", "control"),
    mark("Left", "control"),
    mark("Right", "control"),
    mark("Up", "control"),
    mark("Down", "control"),
    mark("Left shift", "control"),
    mark("Left control", "control"),
    mark("Mouse left", "control"),
    mark("Mouse middle", "control"),
    mark("Mouse right", "control"),
    mark("Left shoulder", "control"),
    mark("Right shoulder", "control"),
    mark("Left trigger", "control"),
    mark("Right trigger", "control"),
    mark("Left stick", "control"),
    mark("Right stick", "control"),
    mark("Left stick left", "control"),
    mark("Left stick right", "control"),
    mark("Left stick up", "control"),
    mark("Left stick down", "control"),
}

---Gives "Move left" for `move.left`, translated.
---@param name string
---@param context string
---@return string
local function in_words(name, context)
    local words = name:gsub("[._]", " "):gsub("^%l", string.upper):gsub("[{}]", "%0%0")
    return cir.locale.text(words, nil, context)
end

---@param binding { name: string, controls: string[] }
---@return BindingRow?
local function describe(binding)
    local keys, buttons = {}, {}
    for _, control in ipairs(binding.controls) do
        -- No press can stand for moving the mouse, so a player could never get that back.
        if control:find("^motion_") then
            return nil
        end

        local button = control:match("^pad_(.*)")
        table.insert(button and buttons or keys, in_words(button or control, "control"))
    end

    return {
        name = binding.name,
        label = in_words(binding.name, "action"),
        keys = table.concat(keys, " / "),
        buttons = table.concat(buttons, " / "),
    }
end

---@return BindingRow[]
function controls.list()
    local rows = {}
    for _, binding in ipairs(cir.bindings.list()) do
        rows[#rows + 1] = describe(binding)
    end
    return rows
end

return controls
