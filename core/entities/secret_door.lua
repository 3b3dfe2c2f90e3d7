-- A door that first draws back, and then slides along its direction.
local Door = require("core/entities/door.lua")
local Mover = require("core/entities/mover.lua")

local SecretDoor = cir.class("MapSecretDoor", Door)
SecretDoor.properties = {
    first_length = 0.0, -- For both, 0 is its own size that way.
    second_length = 0.0,
    stands_alone = true,
    opens_once = false,
    goes_left = false,
    goes_down = false,
}
SecretDoor.fitted_to =
    { "size", "offset", "direction", "first_length", "second_length", "goes_left", "goes_down" }

-- It must be touched, or it would be no secret.
SecretDoor.sensor_box = Mover.sensor_box

---@return userdata direction
function SecretDoor:first_direction()
    if self.goes_down then
        return cir.vec3(0, -1, 0)
    end

    local right = cir.vec3(-self.direction.z, 0, self.direction.x)
    right = right:length() > 0.001 and right:normalized() or cir.vec3(0, 0, 1)
    return self.goes_left and -right or right
end

---@return number first
---@return number second
function SecretDoor:lengths()
    local first, second = self.first_length, self.second_length
    return first > 0 and first or self:slide_length(self:first_direction(), 0),
        second > 0 and second or self:slide_length(self.direction, 0)
end

---@return number
function SecretDoor:length()
    local first, second = self:lengths()
    return first + second
end

---@param openness number
function SecretDoor:pose(openness)
    local first, second = self:lengths()
    local gone = (first + second) * openness
    self.brushes:set_local_position(
        self:first_direction() * math.min(gone, first) + self.direction * math.max(gone - first, 0)
    )
end

---@return boolean
function SecretDoor.opens_for_agents()
    return false
end

---@return boolean
function SecretDoor:is_held()
    return self.opens_once or SecretDoor.super.is_held(self)
end

return SecretDoor
