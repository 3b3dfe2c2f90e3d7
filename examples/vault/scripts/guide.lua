-- What the player is told, and has learnt: the objective, the hint and the lift's code.

local crew = require("scripts.crew")

local HINT_SECONDS = 5

local guide = {}

---@param state VaultState
---@param key string
function guide.set_objective(state, key)
    if state.objective ~= key then
        state.objective = key
        cir.send("cue::play", "objective", crew.leader())
    end
end

---@param state VaultState
---@param key string?
function guide.show_hint(state, key)
    state.hint = key
    state.hint_seconds = HINT_SECONDS
end

---@param state VaultState
---@param code string
function guide.learn(state, code)
    state.clue = code
    guide.show_hint(state, "rewind")
    cir.send("cue::play", "clue", crew.leader())
end

---@param state VaultState
---@param keypad cir.Entity
---@param code string What the keypad wants.
function guide.offer_clue(state, keypad, code)
    if state.clue == code then
        keypad:send("keypad::type", code)
    end
end

---@param state VaultState
---@param seconds number
function guide.update(state, seconds)
    state.hint_seconds = math.max(state.hint_seconds - seconds, 0)
    if state.hint_seconds == 0 then
        state.hint = nil
    end

    -- A rewind takes the objective back, but not the clue.
    local is_seeking_code = state.objective == "enter_bank" or state.objective == "find_code"
    if state.clue and is_seeking_code then
        state.objective = "use_code"
    end
end

return guide
