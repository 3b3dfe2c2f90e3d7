-- Keeps the moon and stars round the car. So they seem far away, while the camera's far plane stays
-- near enough to leave out most of the forest.

---@class Heavens: cir.Object
local Heavens = cir.class("Heavens")

function Heavens:update()
    self.entity:set_position(cir.entity.find("car"):position())
end

return Heavens
