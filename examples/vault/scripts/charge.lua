-- An hourglass, which winds the watch. Its sand is outside time: going back to before it was taken
-- does not put it back, or the watch could be wound for ever.

local guide = require("scripts.guide")
local watch = require("scripts.watch")

---@class Charge: cir.Object
---@field seconds number
---@field key string What the watch remembers it by.
local Charge = cir.class("Charge")
Charge.properties = { seconds = 6 }

function Charge:init()
    self.key = tostring(self.entity:position())
end

function Charge:update()
    local owner = cir.state().watch
    local thief = cir.trigger.actors(self.entity)[1]
    if owner.taken[self.key] then
        self.entity:destroy()
    elseif thief and owner.charge < owner.capacity then
        owner.taken[self.key] = true
        watch.wind(owner, self.seconds)
        guide.show_hint(cir.state(), "charge")
        cir.send("cue::play", "charge", thief)
    end
end

return Charge
