-- The Meridian Star.

local guide = require("scripts.guide")

---@class Star: cir.Object
local Star = cir.class("Star")
Star.prompt = "take_star"

---@param thief cir.Entity
function Star:on_device_use(thief)
    local state = cir.state()
    state.has_star = true
    guide.set_objective(state, "reach_garage")
    guide.show_hint(state, "sprint")
    cir.send("cue::play", "star", thief)
    cir.target.fire(self.entity, thief)
    self.entity:destroy()
end

return Star
