-- The car's engine is heard while someone drives, and rises with its speed.

---@class Motor: cir.Object
local Motor = cir.class("Motor")

local SPEED_PER_PITCH = 12 -- Metres a second.
local START_SECONDS = 0.5

---@param dt number
function Motor:update(dt)
    local car = self.entity
    local change = (cir.player.entity() == car and dt or -dt) / START_SECONDS
    local running = math.min(math.max(car:get("sound.volume") + change, 0), 1)
    local revs = math.min(math.abs(car:vehicle_speed()) / SPEED_PER_PITCH, 3)
    car:set("sound.volume", running)
    car:set("sound.pitch", 0.6 + 0.4 * running + revs)
end

return Motor
