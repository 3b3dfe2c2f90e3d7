-- Sinks into the ground, or rises again. The navigation mesh follows its `nav_obstacle`.

---@class Gate: cir.Object
---@field is_open boolean
---@field shut_position cir.Vector
local Gate = cir.class("Gate")

function Gate:init()
    self.is_open = false
    self.shut_position = self.entity:position()
end

function Gate:toggle()
    self.is_open = not self.is_open
    self.entity:set("nav_obstacle.disabled", self.is_open)

    local drop = self.is_open and self.entity:scale().y or 0
    self:cancel()
    self:tween({ to = { position = self.shut_position - cir.vec3(0, drop, 0) }, seconds = 0.6 })
end

return Gate
