-- A lift, which is drawn at the top of its travel. It rises when someone steps on it.
local Mover = require("core/entities/mover.lua")

local Platform = cir.class("MapPlatform", Mover)
Platform.properties = { height = 0.0, lip = 0.25 }
Platform.fitted_to = { "size", "offset", "height", "lip" }

function Platform:init()
    -- One with a name stays up until it is called.
    self.is_locked = self.entity:name() ~= ""
    Platform.super.init(self, self.is_locked and 1 or 0)
end

---Short of the edges, so that it does not leave before its rider is on.
---@return userdata size
---@return userdata offset
function Platform:sensor_box()
    local size = self.size
    local across = cir.vec3(math.max(size.x - 1.5, 0.1), 0.5, math.max(size.z - 1.5, 0.1))
    return across, self.offset + cir.vec3(0, size.y / 2, 0)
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
