-- The script of hud.menu: it puts the game's state into words.

local control_names = require("front.control_names")
local look_speed = require("front.look_speed")
local texts = require("front.texts")

---@class Card A line of advice, beside the control that it is about.
---@field is_shown boolean
---@field text string
---@field control string
---@field has_control boolean

local MOST_SEATS = 4
local URGENT_SECONDS = 12
local CALM_COLOR, WARY_COLOR, DANGER_COLOR = "#f3e7c9", "#ffb640", "#ff4a3d"
local MOOD_COLORS = { curious = WARY_COLOR, search = WARY_COLOR, chase = DANGER_COLOR }

local hud = {
    prompts = {}, ---@type table<integer, Card> By player.
    hints = {}, ---@type table<integer, Card>
    rewind_controls = {}, ---@type table<integer, string>
}

---@param card Card? What was shown, whose words stay while it fades.
---@param advice Advice?
---@param seat integer
---@return Card
local function refreshed(card, advice, seat)
    card = card or { text = "", control = "", has_control = false }
    card.is_shown = advice ~= nil
    if advice then
        card.text = advice.text
        card.control = advice.action and control_names.of(advice.action, seat) or ""
        card.has_control = card.control ~= ""
    end
    return card
end

---@param state VaultState
---@param seat integer
local function advise(state, seat)
    local player = cir.net.local_player(seat)
    local thief = state.thieves[player]
    local prompt = thief and texts.prompts[thief.prompt]
    hud.prompts[player] = refreshed(hud.prompts[player], prompt, seat)
    hud.hints[player] = refreshed(hud.hints[player], texts.hints[state.hint], seat)
    hud.rewind_controls[player] = hud.is_caught and control_names.of("rewind", seat) or nil
end

-- The eye shows the guard who suspects the most.
local function show_suspicion()
    hud.suspicion = 0
    hud.seen_color = CALM_COLOR
    for _, guard in ipairs(cir.entity.all_tagged("guard")) do
        local suspicion = guard:get("cplus.suspicion")
        if suspicion > hud.suspicion then
            hud.suspicion = suspicion
            hud.seen_color = MOOD_COLORS[guard:get("cplus.mood")] or CALM_COLOR
        end
    end
    hud.is_seen = hud.suspicion > 0
end

local function show_countdown()
    local bridge = not hud.is_on_foot and cir.entity.find("bridge")
    local seconds = bridge and math.max(math.ceil(bridge:script().seconds_left), 0) or 0
    hud.has_countdown = bridge and true or false
    hud.countdown = texts.duration(seconds)
    hud.countdown_color = seconds > URGENT_SECONDS and CALM_COLOR or DANGER_COLOR
end

---@param state VaultState
function hud.update(state)
    hud.is_playing = state.phase == "playing"
    hud.is_caught = state.phase == "caught"
    hud.is_on_foot = state.level ~= "escape"
    hud.has_clue = state.clue ~= nil and state.level == "hall"
    hud.objective = texts.objectives[state.objective]
    hud.has_objective = hud.objective ~= nil
    hud.setback = texts.setbacks[state.setback] or hud.setback or ""

    show_suspicion()
    show_countdown()

    -- An empty seat answers with its own number, which may be that of the player in an earlier one.
    for seat = MOST_SEATS - 1, 0, -1 do
        if cir.input.is_present(cir.net.local_player(seat)) then
            advise(state, seat)
        end
    end
    look_speed.offer()
end

return hud
