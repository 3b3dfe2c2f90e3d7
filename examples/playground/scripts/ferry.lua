-- Goes back and forth. Its body is kinematic, so it carries whatever stands on it.

---@class Ferry: cir.Object
---@field travel cir.Vector
---@field seconds number
local Ferry = cir.class("Ferry")
Ferry.properties = { travel = cir.vec3(0), seconds = 4 }

local WAIT = 1.5

function Ferry:init()
    local function trip(goal)
        return { to = { position = goal }, seconds = self.seconds, easing = "in_out_sine" }
    end

    local home = self.entity:position()
    self:sequence({ WAIT, trip(home + self.travel), WAIT, trip(home) }, { loop = true })
end

return Ferry
