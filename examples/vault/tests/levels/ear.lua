-- Notes each noise that a guard could hear.

---@class Ear: cir.Object
---@field noises { place: cir.Vector, metres: number }[]
local Ear = cir.class("Ear")

function Ear:init()
    self.noises = {}
end

---@param place cir.Vector
---@param metres number
function Ear:on_noise_made(place, metres)
    table.insert(self.noises, { place = place, metres = metres })
end

return Ear
