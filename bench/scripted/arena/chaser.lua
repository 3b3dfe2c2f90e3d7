-- Runs after one player, and after another once it has caught up.

---@class Chaser: cir.Object
---@field quarry integer? The player, counted from 0.
local Chaser = cir.class("Chaser")

local REACH = 2

function Chaser:choose()
    self.quarry = math.random(#cir.state().scores) - 1
    self.entity:agent_chase(cir.player.entity(self.quarry))
end

function Chaser:update()
    if not self.quarry then
        self:choose()
    elseif self.entity:position():distance(cir.player.entity(self.quarry):position()) < REACH then
        local score = cir.state().scores[self.quarry + 1]
        score.caught = score.caught + 1
        self:choose()
    end
end

return Chaser
