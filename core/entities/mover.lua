-- What goes out to a second place, waits, and comes back: a door, a platform or a button.
--
-- The entity stays where it is, and its child "brushes" moves. A class gives `length` and `place`,
-- and lists in `fitted_to` the properties that those and its sensor depend on.
local find_crushed = require("core/entities/crushing.lua")

local Mover = cir.class("MapMover")
Mover.properties = {
    speed = 3.0, -- In the units of `length`, each second.
    wait = 3.0, -- Negative: it stays out.
    size = cir.vec3(1),
    offset = cir.vec3(0),
}

---@param progress number? Where it starts.
function Mover:init(progress)
    self.brushes = self.entity:find_child("brushes")
    self.sensor = self.entity:find_child("sensor")
    self.progress, self.goal, self.waited = progress or 0, progress or 0, 0
    self:listen("enter", "on_sensed", self.sensor)
    self:fit()
end

---Puts it where its properties say, with no move on the way.
function Mover:fit()
    self.fitted = {}
    for i, property in ipairs(self.fitted_to) do
        self.fitted[i] = self[property]
    end

    local size, offset = self:sensor_box()
    self.sensor:set("trigger.size", size)
    self.sensor:set("trigger.offset", offset)
    self:place(self.progress)
    self.brushes:body_teleport(self.brushes:position())
end

---@return boolean was_edited Whether a save of the map has changed its shape or its travel.
function Mover:was_edited()
    for i, property in ipairs(self.fitted_to) do
        if self.fitted[i] ~= self[property] then
            return true
        end
    end
    return false
end

---@return userdata size
---@return userdata offset
function Mover:sensor_box()
    return self.size + cir.vec3(0.2), self.offset
end

---@param actor userdata
---@return boolean
local function is_walker(actor)
    return actor:has("character") or actor:has("agent")
end

---@param actor userdata?
function Mover:on_sensed(actor)
    if actor and is_walker(actor) then
        self:touch(actor)
    end
end

---@return boolean
function Mover:is_occupied()
    for _, actor in ipairs(cir.trigger.actors(self.sensor)) do
        if is_walker(actor) then
            return true
        end
    end
    return false
end

---@param direction userdata
---@param lip number
---@return number metres How far the brushes slide to leave only their lip showing.
function Mover:slide_length(direction, lip)
    local extent = cir.vec3(math.abs(direction.x), math.abs(direction.y), math.abs(direction.z))
    return extent:dot(self.size) - lip
end

---@param goal number 1 is out, and 0 is back.
function Mover:go(goal)
    self.goal, self.waited = goal, 0
end

---@param dt number
function Mover:advance(dt)
    local step = self.speed * dt / math.max(math.abs(self:length()), 0.001)
    local progress = self.progress + math.max(-step, math.min(step, self.goal - self.progress))
    if math.abs(self.goal - progress) < 1e-6 then
        progress = self.goal
    end
    self:place(progress)

    local crushed = find_crushed(self.brushes, self.offset:length() + self.size:length() / 2)
    if crushed then
        self:place(self.progress)
        self.entity:emit("blocked", crushed)
        self:blocked()
        return
    end

    self.progress = progress
    if progress == self.goal then
        self:arrived()
    end
end

---@param dt number
function Mover:update(dt)
    if self:was_edited() then
        self:fit()
    end

    if self.progress ~= self.goal then
        self:advance(dt)
    elseif self.goal == 1 and self.wait >= 0 then
        self.waited = self.waited + dt
        if self.waited >= self.wait then
            self:go(self:is_held() and 1 or 0)
        end
    end
end

function Mover:blocked()
    self:go(1 - self.goal)
end

function Mover:arrived()
    self.entity:emit(self.goal == 1 and "opened" or "closed")
end

---@return boolean is_held Whether it must wait once more.
function Mover:is_held()
    return self:is_occupied()
end

return Mover
