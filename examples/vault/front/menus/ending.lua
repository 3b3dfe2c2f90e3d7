-- The script of won.menu and lost.menu.

local texts = require("front.texts")

local mark = cir.locale.mark

local ending = { time = "", best_time = "" }

---@param state VaultState
---@return string
function ending.setback(state)
    return texts.setbacks[state.setback] or ""
end

-- Taking the Star always sounds one alarm.
---@param state VaultState
---@return string
function ending.verdict(state)
    local slips = state.score.catches + math.max(state.score.alarms - 1, 0)
    if slips == 0 then
        return mark("They will say that a ghost took it.")
    elseif slips <= 4 then
        return mark("The work of a professional.")
    end
    return mark("Not elegant. But who is left to remember?")
end

---@param state VaultState
function ending.record(state)
    local kept = cir.profile.get("best_seconds")
    local best = math.min(type(kept) == "number" and kept or math.huge, state.score.seconds)
    cir.profile.set("best_seconds", best)
    ending.time = texts.duration(state.score.seconds)
    ending.best_time = texts.duration(best)
end

return ending
