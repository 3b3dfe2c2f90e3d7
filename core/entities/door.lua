-- A sliding door. Doors that touch, or that name one `team`, work as one.
local Mover = require("core/entities/mover.lua")

local Door = cir.class("MapDoor", Mover)
Door.properties = {
    direction = cir.vec3(1, 0, 0),
    lip = 0.25,
    team = "",
    starts_open = false,
    stands_alone = false,
    toggles = false,
}

local SENSOR_MARGIN = cir.vec3(1.9, 0.25, 1.9)

function Door:init()
    Door.super.init(self)
    self:fit_sensor(SENSOR_MARGIN)
    self:start_at(0)
end

---@return number
function Door:length()
    return self:slide_length(self.direction, self.lip)
end

---@param openness number From 0 to 1.
function Door:pose(openness)
    self.brushes:set_local_position(self.direction * (self:length() * openness))
end

---@param progress number
function Door:place(progress)
    local openness = self.starts_open and 1 - progress or progress
    self:pose(openness)
    if self.entity:has("seal") then
        self.entity:set("seal.closed", openness == 0)
    end
end

---@param other table
---@return boolean
function Door:is_linked_to(other)
    if other.entity:parent() ~= self.entity:parent() then
        return false
    elseif self.team ~= "" or other.team ~= "" then
        return self.team == other.team
    elseif self.stands_alone or other.stands_alone then
        return false
    end

    local apart = self.entity:local_position() + self.offset
        - other.entity:local_position() - other.offset
    local reach = (self.size + other.size) / 2 + 0.01
    return math.abs(apart.x) <= reach.x and math.abs(apart.y) <= reach.y
        and math.abs(apart.z) <= reach.z
end

---Found afresh each time, so it follows edits of the map.
---@return table[] doors This one, and all that are linked to it.
function Door:partners()
    local doors, is_listed = { self }, { [self.entity] = true }
    local all = cir.entity.all_tagged("map_door")
    for _, door in ipairs(doors) do
        for _, entity in ipairs(all) do
            local other = entity:script()
            if other and not is_listed[entity] and door:is_linked_to(other) then
                doors[#doors + 1], is_listed[entity] = other, true
            end
        end
    end
    return doors
end

---@return boolean is_automatic Whether it opens for whoever comes near. A name prevents that.
function Door:is_automatic()
    for _, door in ipairs(self:partners()) do
        if door.entity:name() ~= "" then
            return false
        end
    end
    return true
end

---@param activator userdata?
function Door:open(activator)
    if self.goal == 0 then
        cir.target.fire(self.entity, activator)
    end
    self:go(1)
end

---@param activator userdata?
function Door:on_activate(activator)
    -- Both leaves of a pair may have the name, and must not toggle each other back.
    local tick = cir.time.tick()
    for _, door in ipairs(self:partners()) do
        if door.used_at ~= tick and door.toggles and door.goal == 1 then
            door:go(0)
        elseif door.used_at ~= tick then
            door:open(activator)
        end
        door.used_at = tick
    end
end

---@param actor userdata
function Door:touch(actor)
    if self:is_automatic() then
        self:on_activate(actor)
    end
end

---@return boolean
function Door:is_held()
    if self.toggles then
        return true
    end
    for _, door in ipairs(self:is_automatic() and self:partners() or {}) do
        if door:is_occupied() then
            return true
        end
    end
    return false
end

---One that would never try again only stops.
function Door:blocked()
    local goal = 1 - self.goal
    for _, door in ipairs(self.wait >= 0 and self:partners() or {}) do
        door:go(goal)
    end
end

return Door
