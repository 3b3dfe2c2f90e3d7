-- A door that turns about its origin brush.
local Door = require("core/entities/door.lua")
local turn = require("core/entities/turn.lua")

local RotatingDoor = cir.class("MapRotatingDoor", Door)
RotatingDoor.properties = { distance = 90.0, reverses = false, about_x = false, about_y = false }
RotatingDoor.fitted_to =
    { "size", "offset", "starts_open", "distance", "reverses", "about_x", "about_y" }

---@return number degrees
function RotatingDoor:length()
    return self.distance
end

---@param openness number
function RotatingDoor:pose(openness)
    self.brushes:set_local_rotation(turn(self, self.distance * openness))
end

return RotatingDoor
