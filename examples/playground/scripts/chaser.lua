-- Runs after whatever the player has, and hops when it catches up.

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

return Chaser
