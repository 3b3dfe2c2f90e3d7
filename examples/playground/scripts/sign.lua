-- Names a place, while the player is near it.

---@class Sign: cir.Object
---@field text string
local Sign = cir.class("Sign")
Sign.properties = { text = "" }

local RANGE = 16

---@param view cir.View
function Sign:draw(view)
    local here = self.entity:position()
    if cir.state().shows_help and here:distance(cir.player.entity():position()) < RANGE then
        view:set_font("sans", 15)
        view:text(here, self.text)
    end
end

return Sign
