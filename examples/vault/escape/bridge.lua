-- The border bridge, whose lifting is the clock of the last level. Its trigger is on the far shore.
--
-- It raises `escape::won` or `escape::missed`, once.

---@class Bridge: cir.Object
---@field seconds_left number Until it starts to lift. It goes on below zero.
---@field is_decided boolean?
local Bridge = cir.class("Bridge")
Bridge.properties = { seconds_left = 60 }

local WARNING_SECONDS = 12
local LIFT_DEGREES_A_SECOND = 3
local RAISED_DEGREES = 60
local JUMPABLE_DEGREES = 24
local RIVER_HEIGHT = -8
local WARNING_CANDELA = 700

---@return number degrees
function Bridge:lift()
    return math.min(math.max(-self.seconds_left, 0) * LIFT_DEGREES_A_SECOND, RAISED_DEGREES)
end

---@param event string
function Bridge:decide(event)
    if not self.is_decided then
        self.is_decided = true
        cir.send(event)
    end
end

function Bridge:flash_warnings()
    local is_lit = self.seconds_left % 1 < 0.5
    for _, lamp in ipairs(cir.entity.all_tagged("warning")) do
        lamp:set("mesh.hidden", not is_lit)
        lamp:set("light.intensity", is_lit and WARNING_CANDELA or 0)
    end
end

---@param dt number
function Bridge:update(dt)
    local before = self.seconds_left
    self.seconds_left = before - dt
    if before < WARNING_SECONDS and math.floor(before) > self.seconds_left then
        local starts_to_lift = math.floor(before) == 0
        cir.send("cue::play", starts_to_lift and "bridge_move" or "bridge_bell", self.entity)
    end

    if self.seconds_left < WARNING_SECONDS then
        self:flash_warnings()
    end
    if self.seconds_left < 0 then
        for _, leaf in ipairs(cir.entity.all_tagged("leaf")) do
            leaf:set_local_rotation(cir.rotation.from_angles(math.rad(self:lift()), 0))
        end
    end

    -- A car that is past the middle, or still in the air, may yet make it.
    local car = cir.entity.find("car"):position()
    local is_cut_off = self:lift() > JUMPABLE_DEGREES and car.z > self.entity:position().z
    if is_cut_off or car.y < RIVER_HEIGHT or self:lift() == RAISED_DEGREES then
        self:decide("escape::missed")
    end
end

function Bridge:on_enter()
    self:decide("escape::won")
end

return Bridge
