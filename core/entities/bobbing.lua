-- Swings to and fro for ever, along the map's Z or the axis that a flag chooses.
local Bobbing = cir.class("MapBobbing")
Bobbing.properties = { height = 1.0, period = 4.0, phase = 0.0, along_x = false, along_y = false }

function Bobbing:init()
    self.brushes = self.entity:find_child("brushes")
    self.cycle = 0
    self:update(0)
    self.brushes:body_teleport(self.brushes:position())
end

---@param dt number
function Bobbing:update(dt)
    self.cycle = (self.cycle + dt / self.period) % 1
    local swing = self.height * math.sin(2 * math.pi * (self.cycle - self.phase))
    if self.along_x then
        self.brushes:set_local_position({ swing, 0, 0 })
    elseif self.along_y then
        self.brushes:set_local_position({ 0, 0, -swing })
    else
        self.brushes:set_local_position({ 0, swing, 0 })
    end
end

return Bobbing
