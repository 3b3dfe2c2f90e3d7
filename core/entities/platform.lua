-- A lift, which is drawn at the top of its travel. It rises when someone steps on it.
local Mover = require("core/entities/mover.lua")

local Platform = cir.class("MapPlatform", Mover)
Platform.properties = { height = 0.0, lip = 0.25 }

function Platform:init()
    Platform.super.init(self)

    -- Short of the edges, so that it does not leave before its rider is on.
    local size = self.size
    local across = cir.vec3(math.max(size.x - 1.5, 0.1), 0.5, math.max(size.z - 1.5, 0.1))
    self.sensor:set("trigger.size", across)
    self.sensor:set("trigger.offset", self.offset + cir.vec3(0, size.y / 2, 0))

    -- One with a name stays up until it is called.
    self.is_locked = self.entity:name() ~= ""
    self:start_at(self.is_locked and 1 or 0)
end

---@return number
function Platform:length()
    return self.height > 0 and self.height or self.size.y - self.lip
end

---@param progress number
function Platform:place(progress)
    self.brushes:set_local_position({ 0, (progress - 1) * self:length(), 0 })
end

function Platform:touch()
    self:go(1)
end

function Platform:on_activate()
    self.is_locked = false
    self:go(1 - self.goal)
end

---@return boolean
function Platform:is_held()
    return self.is_locked or self:is_occupied()
end

return Platform
