-- A trigger on the floor, which works a gate.

---@class Pad: cir.Object
---@field gate cir.Entity
local Pad = cir.class("Pad")
Pad.properties = { gate = cir.NO_ENTITY }

local OPEN = cir.vec4(0.1, 0.8, 0.15, 1)
local SHUT = cir.vec4(0.35, 0.06, 0.6, 1)

function Pad:on_enter()
    local gate = self.gate:script()
    gate:toggle()
    self.entity:find_child("plate"):set("mesh.tint", gate.is_open and OPEN or SHUT)
end

return Pad
