-- A sliding door.
local Mover = require("core/entities/mover.lua")
local find_team = require("core/entities/door_team.lua")

local Door = cir.class("MapDoor", Mover)
Door.properties = {
    direction = cir.vec3(1, 0, 0),
    lip = 0.25,
    team = "",
    starts_open = false,
    stands_alone = false,
    toggles = false,
}
Door.fitted_to = { "size", "offset", "direction", "lip", "starts_open" }

local SENSOR_MARGIN = cir.vec3(1.9, 0.25, 1.9)

---@return userdata size
---@return userdata offset
function Door:sensor_box()
    return self.size + SENSOR_MARGIN * 2, self.offset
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
    self.is_open = openness == 1
    self:bar_agents()
end

---@return boolean
function Door:opens_for_agents()
    return not (self.is_locked or self.starts_open)
end

---Cuts the navigation meshes for as long as an agent could not get through.
function Door:bar_agents()
    if self.entity:exists() and self.entity:has("nav_obstacle") then
        self.entity:set("nav_obstacle.disabled", self.is_open or self:opens_for_agents())
    end
end

---@param dt number
function Door:update(dt)
    -- One name locks a whole team, which is not complete until all have had their `init`.
    if not self.is_locked and self.entity:name() ~= "" then
        for _, door in ipairs(find_team(self).doors) do
            door.is_locked = true
            door:bar_agents()
        end
    end
    Mover.update(self, dt)
end

---@param activator userdata?
function Door:open(activator)
    if self.goal == 0 and self.entity:exists() then
        cir.target.fire(self.entity, activator)
    end
    self:go(1)
end

---@param activator userdata?
function Door:on_activate(activator)
    -- Both leaves of a pair may have the name, and must not toggle each other back.
    local team = find_team(self)
    if team.is_used then
        return
    end

    team.is_used = true
    for _, door in ipairs(team.doors) do
        if door.toggles and door.goal == 1 then
            door:go(0)
        else
            door:open(activator)
        end
    end
end

---A name keeps it from opening for whoever comes near.
---@param actor userdata
function Door:touch(actor)
    if not find_team(self).has_name then
        self:on_activate(actor)
    end
end

---@return boolean
function Door:is_held()
    if self.toggles then
        return true
    end

    local team = find_team(self)
    for _, door in ipairs(team.has_name and {} or team.doors) do
        if door.entity:exists() and door:is_occupied() then
            return true
        end
    end
    return false
end

---One that would never try again only stops.
function Door:blocked()
    local goal = 1 - self.goal
    for _, door in ipairs(self.wait >= 0 and find_team(self).doors or {}) do
        door:go(goal)
    end
end

return Door
