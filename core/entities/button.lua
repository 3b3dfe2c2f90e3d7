-- Slides in when a player touches it, and then fires its targets.
local Mover = require("core/entities/mover.lua")

local Button = cir.class("MapButton", Mover)
Button.properties = { direction = cir.vec3(1, 0, 0), lip = 0.125 }
Button.fitted_to = { "size", "offset", "direction", "lip" }

---@return number
function Button:length()
    return self:slide_length(self.direction, self.lip)
end

---@param progress number
function Button:place(progress)
    self.brushes:set_local_position(self.direction * (self:length() * progress))
end

---@param activator userdata?
function Button:on_activate(activator)
    if self.goal == 0 then
        self.activator = activator
        self:go(1)
    end
end

Button.touch = Button.on_activate

function Button:arrived()
    Button.super.arrived(self)
    if self.goal == 1 then
        cir.target.fire(self.entity, self.activator)
    end
end

---It waits until it can go on.
function Button.blocked() end

return Button
