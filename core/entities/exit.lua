-- Replaces the world's levels with another map, when a player enters or when it is activated.
local Exit = cir.class("MapExit")
Exit.properties = { map = "" }

function Exit:on_activate()
    if self.map ~= "" and self.entity:exists() then
        cir.level.replace(self.map)
    end
end

Exit.on_enter = Exit.on_activate

return Exit
