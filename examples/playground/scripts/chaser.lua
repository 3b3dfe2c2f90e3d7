-- Runs after whatever the player has, and hops when it catches up or when a gate opens.

---@class Chaser: cir.Object
local Chaser = cir.class("Chaser")

function Chaser:update()
    local quarry = cir.player.entity()
    if quarry ~= self.entity:get("agent.target") then
        self.entity:agent_chase(quarry)
    end
end

function Chaser:on_arrive()
    self.entity:character_jump()
end

-- This is the event `gate::changed`, which gate.cplus calls.
---@param _gate cir.Entity
---@param is_open integer
function Chaser:on_gate_changed(_gate, is_open)
    if is_open ~= 0 then
        self.entity:character_jump()
    end
end

return Chaser
