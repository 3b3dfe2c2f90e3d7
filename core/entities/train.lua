-- Follows a chain of path_corner entities, each of which targets the next.
local find_crushed = require("core/entities/crushing.lua")

local Train = cir.class("MapTrain")
Train.properties = {
    speed = 3.0,
    size = cir.vec3(1),
    offset = cir.vec3(0),
    has_origin = false,
    name_locks = true,
}

---@param entity userdata
---@return userdata? corner The one that it targets.
local function corner_after(entity)
    local name = entity:has("targets") and entity:get("targets.target")
    return name and cir.target.find(name, entity)[1] or nil
end

function Train:init()
    self.passed, self.corner = self.entity, corner_after(self.entity)
    if self.corner then
        self.entity:body_teleport(self:goal())
        self.passed, self.corner = self.corner, nil
    end

    -- The seconds until it goes on. Negative: until it is activated.
    self.pause = self.name_locks and self.entity:name() ~= "" and -1 or 0
end

---With no origin brush, it is the lowest corner of its box in the map that follows the path.
---@return userdata position
function Train:goal()
    local lowest = self.offset + self.size * cir.vec3(-0.5, -0.5, 0.5)
    local anchor = self.has_origin and cir.vec3(0) or lowest
    return self.corner:position() - self.entity:rotation() * anchor
end

function Train:on_activate()
    self.pause = math.max(self.pause, 0)
end

---A save of the map may have lengthened its path, or replaced the corner that it was going to.
---@return boolean has_corner
function Train:find_corner()
    if not cir.entity.exists(self.corner) then
        self.corner = cir.entity.exists(self.passed) and corner_after(self.passed) or nil
    end
    return self.corner ~= nil
end

---@param dt number
function Train:update(dt)
    if self.pause > 0 then
        self.pause = math.max(self.pause - dt, 0)
    elseif self.pause == 0 and self:find_corner() then
        self:advance(self.speed * dt)
    end
end

---@param step number
function Train:advance(step)
    local from, to = self.entity:position(), self:goal()
    local arrives = from:distance(to) <= step
    self.entity:set_position(arrives and to or from + (to - from):normalized() * step)

    local crushed = find_crushed(self.entity, self.offset:length() + self.size:length() / 2)
    if crushed then
        self.entity:set_position(from)
        self.entity:emit("blocked", crushed)
    elseif arrives then
        local corner = self.corner
        self.pause = corner:script() and corner:script().wait or 0
        self.passed, self.corner = corner, nil
        self.entity:emit("arrived", corner)
    end
end

return Train
