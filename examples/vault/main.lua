-- Vault: a heist with a watch that turns time back. This file only passes each event to the part
-- whose job it is. README.md says what is where.

local crew = require("scripts.crew")
local flow = require("scripts.flow")
local front = require("front.front")
local guide = require("scripts.guide")
local look = require("look.look")
local watch = require("scripts.watch")

---All that the game knows. Menus read it, and the engine saves and rewinds it.
---@class VaultState
---@field phase "title"|"loading"|"playing"|"caught"|"lost"|"won"
---@field level string The name of one of scripts/levels.lua.
---@field next_level string? What is loading.
---@field setback Setback? Why the phase is "caught" or "lost".
---@field seconds_to_decide number What is left of the phase "caught".
---@field watch Watch
---@field thieves table<integer, Thief> By player. There are none in the car.
---@field objective string? A key of the HUD's texts.
---@field hint string? The same.
---@field hint_seconds number For how long the hint stays.
---@field clue string? The code that has been learnt.
---@field has_star boolean
---@field is_alarm_on boolean
---@field score { seconds: number, alarms: integer, catches: integer }

local game = {
    choose_start = flow.start,
    choose_retry = flow.retry,
    choose_restart_level = flow.restart_level,
    choose_title = flow.return_to_title,
    alarm_raised = flow.raise_alarm,
    alarm_ended = flow.end_alarm,
    escaped = flow.win,
    clue_found = guide.learn,
    clue_wanted = guide.offer_clue,
}

local LISTENERS = {
    ["choice::start"] = "choose_start",
    ["choice::retry"] = "choose_retry",
    ["choice::restart_level"] = "choose_restart_level",
    ["choice::title"] = "choose_title",
    ["alarm::raised"] = "alarm_raised",
    ["alarm::ended"] = "alarm_ended",
    ["clue::found"] = "clue_found",
    ["clue::wanted"] = "clue_wanted",
    ["guard::caught"] = "caught",
    ["escape::missed"] = "missed_bridge",
    ["escape::won"] = "escaped",
}

---@param state VaultState
function game.init(state)
    for event, method in pairs(LISTENERS) do
        cir.listen(event, method)
    end
    look.init()
    flow.init(state)
    front.init()
    crew.update(state)
end

---@param state VaultState
---@param seconds number
function game.update(state, seconds)
    flow.update(state, seconds)
    crew.update(state)
    watch.update(state, seconds)
    guide.update(state, seconds)
    look.update()
    front.update(state)
end

---@param state VaultState
function game.draw(state)
    look.draw(state.watch.is_rewinding)
    front.draw(state)
end

---@param state VaultState
---@param memory Memory
function game.rewound(state, memory)
    watch.arrive(state, memory)
end

---@param state VaultState
function game.caught(state)
    flow.set_back(state, "caught")
end

---@param state VaultState
function game.missed_bridge(state)
    flow.set_back(state, "late")
end

return game
