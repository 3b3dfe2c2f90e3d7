-- Picks what is in the middle of the screen, and carries, throws or shoves it.

---@class Hand: cir.Object
---@field aim cir.Entity? What is under the cross and within reach, if it can be used.
---@field grab cir.Entity?
local Hand = cir.class("Hand")

local REACH = 6
local CARRY_DISTANCE = 2.4
local STRENGTH = 3000 -- Newtons: enough for a crate, but not for the car.
local SHOVE = 250 -- Newton seconds.
local THROW_SPEED = 12

---@param entity cir.Entity
---@return boolean
local function is_loose(entity)
    return entity:has("body") and entity:get("body.type") == "dynamic"
end

-- The camera may be well behind the player, so distances are measured from the player's place.
---@param distance number
---@return cir.Vector
local function point_ahead(distance)
    local camera = cir.player.camera()
    local behind = (cir.player.entity():position() - camera:position()):dot(camera:forward())
    return camera:position() + camera:forward() * (behind + distance)
end

function Hand:carry()
    if cir.action.pressed("shove") then
        cir.grab.release(self.grab, cir.player.camera():forward() * THROW_SPEED)
    elseif cir.action.held("grab") then
        cir.grab.move(self.grab, point_ahead(CARRY_DISTANCE))
    else
        cir.grab.release(self.grab)
    end
end

function Hand:reach()
    local player, camera = cir.player.entity(), cir.player.camera()
    local hit = cir.physics.pick(camera, { 0, 0 }, { ignore = { player } })
    if not hit or hit.position:distance(player:position()) > REACH then
        return
    end

    if is_loose(hit.entity) then
        self.aim = hit.entity
        if cir.action.pressed("grab") then
            self.grab = cir.grab.start(hit.entity, hit.position, nil, STRENGTH)
        elseif cir.action.pressed("shove") then
            local impulse = math.min(SHOVE, hit.entity:get("body.mass") * THROW_SPEED)
            hit.entity:body_add_impulse_at(camera:forward() * impulse, hit.position)
        end
    elseif hit.entity:has_tag("tree") then
        self.aim = hit.entity
        if cir.action.pressed("shove") then
            hit.entity:send("tree::chop", camera:forward())
        end
    end
end

function Hand:update()
    self.aim = nil
    if cir.entity.exists(self.grab) then
        self:carry()
    elseif not cir.action.held("aim") then
        self:reach()
    end
end

---@param view cir.View
function Hand:draw(view)
    local middle = cir.window.picture_size() / 2
    local color = self.aim and { 1, 0.8, 0.05, 1 } or { 1, 1, 1, 0.7 }
    local size = self.aim and 9 or 4
    view:set_line_width(2)
    view:screen_line(middle - cir.vec2(size, 0), middle + cir.vec2(size, 0), color)
    view:screen_line(middle - cir.vec2(0, size), middle + cir.vec2(0, size), color)
end

return Hand
