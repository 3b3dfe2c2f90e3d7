-- A part of a map that does something to the game when a player enters it, or when it is fired.

local crew = require("scripts.crew")
local flow = require("scripts.flow")
local guide = require("scripts.guide")

---@class Zone: cir.Object
---@field deed string One of DEEDS.
---@field key string The hint or the objective.
---@field is_done boolean?
local Zone = cir.class("Zone")
Zone.properties = { deed = "", key = "" }

---@return boolean
local function is_any_guard_chasing()
    for _, guard in ipairs(cir.entity.all_tagged("guard")) do
        if guard:get("cplus.mood") == "chase" then
            return true
        end
    end
    return false
end

---Each gives true if it is not to happen again.
---@type table<string, fun(state: VaultState, key: string): boolean?>
local DEEDS = {
    hint = guide.show_hint,
    exit = flow.finish_level,
}

function DEEDS.objective(state, key)
    if not state.has_star then
        guide.set_objective(state, key)
    end
    return true
end

-- A save with a guard at one's heels would be a trap.
function DEEDS.checkpoint(state)
    if is_any_guard_chasing() then
        return false
    end
    flow.save_checkpoint(state)
    cir.send("cue::play", "checkpoint", crew.leader())
    return true
end

function DEEDS.pit(state)
    flow.set_back(state, "fell")
end

function Zone:on_activate()
    if not self.is_done then
        self.is_done = DEEDS[self.deed](cir.state(), self.key)
    end
end

Zone.on_enter = Zone.on_activate

return Zone
