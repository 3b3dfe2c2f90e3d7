-- Menus, the HUD and sound.
local front = {}

function front.init(_) end

function front.update(_) end

function front.draw(_, _) end

return front
