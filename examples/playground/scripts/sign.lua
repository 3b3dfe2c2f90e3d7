-- Names a place, while the player is near it.

---@class Sign: cir.Object
---@field text string
local Sign = cir.class("Sign")
Sign.properties = { text = "" }

local RANGE = 16

---@param view cir.View
function Sign:draw(view)
    local here = self.entity:position()
    local is_near = here:distance(cir.player.entity():position()) < RANGE
    if is_near and cir.state().shows_help and not cir.state().is_on_tour then
        view:set_font("sans", 15)
        view:text(here, self.text)
    end
end

return Sign
