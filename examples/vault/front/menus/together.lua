-- The script of together.menu. The first controller shares a player with the keyboard, unless it
-- is handed to the second seat.

local LAST_SEAT = 3

local together = { controllers = 0, is_apart = false, can_part = false }

---@param seat integer
---@return boolean
local function has_controller(seat)
    return cir.controller.name(seat) ~= ""
end

function together.update()
    together.controllers = 0
    for seat = 0, LAST_SEAT do
        together.controllers = together.controllers + (has_controller(seat) and 1 or 0)
    end
    together.can_part = has_controller(0) ~= has_controller(1)
    together.is_apart = together.can_part and has_controller(1)
end

function together.swap()
    cir.controller.swap(0, 1)
end

return together
