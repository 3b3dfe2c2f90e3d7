-- Throws what is in it: along its direction, or in an arc whose top is at its target.
local Volume = require("core/entities/volume.lua")

local Push = cir.class("MapPush", Volume)
Push.properties = { direction = cir.vec3(0, 1, 0), speed = 30.0 }

---Maps are made for a push of ten times `speed`, and for nothing to go faster than this.
local FASTEST = 62.5

---@param from userdata
---@param top userdata
---@param gravity number
---@return userdata? velocity
local function arc(from, top, gravity)
    local way = top - from
    if way.y <= 0 or gravity <= 0 then
        return nil
    end

    local seconds = math.sqrt(2 * way.y / gravity)
    return cir.vec3(way.x / seconds, gravity * seconds, way.z / seconds)
end

---@param actor userdata
---@param component string
---@return userdata
function Push:velocity_for(actor, component)
    local name = self.entity:has("targets") and self.entity:get("targets.target")
    local top = name and cir.target.find(name, self.entity)[1]
    local scale = actor:get(component .. ".gravity_scale")
    local gravity = -cir.variable.get("physics.gravity").y * scale
    return top and arc(actor:position(), top:position(), gravity)
        or self.entity:rotation() * self.direction * math.min(10 * self.speed, FASTEST)
end

---@param actor userdata?
function Push:on_enter(actor)
    self:keep_pulsing(0, actor)
end

---@param actors userdata[]
function Push:pulse(actors)
    for _, actor in ipairs(actors) do
        local component = actor:has("character") and "character" or actor:has("body") and "body"
        if component then
            actor:set(component .. ".velocity", self:velocity_for(actor, component))
        end
        if component == "character" then
            actor:set("character.mode", "air") -- Or the ground would brake it for a tick.
        end
    end
end

return Push
