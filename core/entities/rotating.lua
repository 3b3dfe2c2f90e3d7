-- Spins about its origin brush. Activating it stops or starts it.
local turn = require("core/entities/turn.lua")

local Rotating = cir.class("MapRotating")
Rotating.properties = {
    speed = 100.0,
    starts_on = false,
    name_locks = true,
    reverses = false,
    about_x = false,
    about_y = false,
}

function Rotating:init()
    self.angle = 0
    self.is_on = self.starts_on or self.entity:name() == "" or not self.name_locks
end

function Rotating:on_activate()
    self.is_on = not self.is_on
end

---@param dt number
function Rotating:update(dt)
    if self.is_on then
        self.angle = (self.angle + self.speed * dt) % 360
        self.entity:set_local_rotation(turn(self, self.angle))
    end
end

return Rotating
