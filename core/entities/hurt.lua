-- Has each actor in it emit `hurt`, once a second. What that means is up to the game.
local Volume = require("core/entities/volume.lua")

local Hurt = cir.class("MapHurt", Volume)
Hurt.properties = { damage = 5.0 }

---@param actor userdata?
function Hurt:on_enter(actor)
    self:keep_pulsing(1, actor)
end

---@param actors userdata[]
function Hurt:pulse(actors)
    for _, actor in ipairs(actors) do
        if actor:exists() then
            actor:emit("hurt", actor, self.damage, self.entity)
        end
    end
end

return Hurt
