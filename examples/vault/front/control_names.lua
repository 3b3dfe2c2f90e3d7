-- Names the key or the button for an action, as it is bound now, on the device that is in hand.

local MOVES = { "move.up", "move.left", "move.down", "move.right" }

local control_names = {}

---@param binding string
---@param wants_button boolean
---@return string # Such as `left_shift`, or "" if there is none.
local function first_control(binding, wants_button)
    for _, entry in ipairs(cir.bindings.list()) do
        for _, control in ipairs(entry.name == binding and entry.controls or {}) do
            local button = control:match("^pad_(.*)")
            if (button ~= nil) == wants_button then
                return button or control
            end
        end
    end
    return ""
end

-- The engine's own catalogues have these, in the context "control".
---@param control string
---@return string
local function in_words(control)
    local words = control:gsub("_", " "):gsub("^%l", string.upper)
    return words ~= "" and cir.locale.text(words, nil, "control") or ""
end

---@param wants_button boolean
---@return string
local function of_moving(wants_button)
    local stick = first_control(MOVES[1], wants_button):match("^(.*_stick)_up$")
    if stick then
        return in_words(stick)
    end

    local names = {}
    for index, way in ipairs(MOVES) do
        names[index] = in_words(first_control(way, wants_button))
    end
    return table.concat(names, " ")
end

---@param action string Or "move".
---@param seat integer
---@return string
function control_names.of(action, seat)
    local wants_button = seat > 0 or cir.controller.is_in_use(seat)
    if action == "move" then
        return of_moving(wants_button)
    end
    return in_words(first_control(action, wants_button))
end

return control_names
