-- Something to carry and to throw. Guards hear it land.

local guide = require("scripts.guide")

---@class Portable: cir.Object
---@field hint string What it is good for.
---@field cue string
---@field noise number The metres within which guards hear it land, if it was thrown.
---@field is_thrown boolean?
---@field quiet_until number In the world's seconds, so that a clatter is one noise.
local Portable = cir.class("Portable")
Portable.properties = { hint = "plate", cue = "crate_hit", noise = 8 }
Portable.prompt = "take"

local SOFT_KNOCK = 1 -- The change of speed that makes no sound, in metres a second.
local CLATTER_SECONDS = 0.3

function Portable:init()
    self.quiet_until = cir.time.seconds() + 1 -- It may be placed a little above the floor.
end

function Portable:on_taken()
    self.is_thrown = nil
    guide.show_hint(cir.state(), self.hint)
end

function Portable:on_thrown()
    self.is_thrown = true
end

---@param point cir.Vector
---@param impulse number
function Portable:on_contact(_, point, _, impulse)
    local knock = impulse / self.entity:get("body.mass")
    if knock < SOFT_KNOCK or cir.time.seconds() < self.quiet_until then
        return
    end

    self.quiet_until = cir.time.seconds() + CLATTER_SECONDS
    cir.send("cue::play", self.cue, self.entity)
    if self.is_thrown then
        self.is_thrown = nil
        cir.send("noise::made", point, self.noise)
    end
end

return Portable
