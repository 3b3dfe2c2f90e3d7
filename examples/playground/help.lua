-- The list of keys, in a corner of the screen.
local help = {}

local KEYS = {
    { "W A S D", "move, and the mouse looks" },
    { "Space", "jump, or brake" },
    { "Shift, V, C", "sprint, walk, crouch" },
    { "Q", "hold to aim; the left button fires" },
    { "G", "go limp, or get up" },
    { "Tab", "third person, first person, car" },
    { "E", "get in or out of the car" },
    { "Left button", "hold to carry" },
    { "Right button", "shove, throw or chop" },
    { "R", "rewind three seconds" },
    { "T", "take the tour" },
    { "H", "hide the help" },
    { "Esc", "pause, options and saves" },
}

local MARGIN = cir.vec2(12)

---@param view cir.View
---@param status string A line to go below the keys.
function help.draw(view, status)
    local lines = {}
    for index, key in ipairs(KEYS) do
        lines[index] = ("^g%s^.|105%s"):format(key[1], key[2]) -- Yellow, and then a tab stop.
    end

    local text = table.concat(lines, "\n") .. "\n^k" .. status
    view:set_font("sans", 13)
    view:rectangle(MARGIN, view:measure(text) + MARGIN * 2, { 0, 0, 0, 0.85 })
    view:screen_text(MARGIN * 2, text)
end

return help
