-- What the getaway car does besides driving: it marks the road, strikes sparks and rights itself.

---@class GetawayCar: cir.Object
---@field seconds_overturned number
local Car = cir.class("GetawayCar")

local SKID_SPEED = 3 -- Metres a second of slip.
local HARD_KNOCK = 2500 -- Newton seconds.
local SECONDS_TO_RIGHT = 1.5

function Car:init()
    self.seconds_overturned = 0
    self:every(0.05, "leave_marks")
end

---@param dt number
function Car:update(dt)
    local is_overturned = self.entity:up().y < 0.4
    self.seconds_overturned = is_overturned and self.seconds_overturned + dt or 0
    if self.seconds_overturned > SECONDS_TO_RIGHT then
        cir.vehicle.set_upright(self.entity)
    end
end

function Car:leave_marks()
    for _, wheel in ipairs(cir.vehicle.wheels(self.entity)) do
        if wheel:get("wheel.slip") > SKID_SPEED then
            cir.decal.add(wheel:get("wheel.contact"), { 0, 1, 0 }, {
                material = "decals/stain.material",
                size = { 0.4, 1.8 },
                up = cir.body.velocity(self.entity),
                ignore = self.entity,
                lifetime = 12,
            })
        end
    end
end

---@param point cir.Vector
---@param impulse number
function Car:on_contact(_, point, _, impulse)
    if impulse > HARD_KNOCK then
        cir.effect.play("effects/sparks.effect", point)
        cir.send("cue::play", "car_crash", self.entity)
    end
end

return Car
