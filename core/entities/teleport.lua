-- Sends what enters it to its target. One with a name sends what is in it when it is activated.
local Volume = require("core/entities/volume.lua")

local Teleport = cir.class("MapTeleport", Volume)
Teleport.properties = { name_locks = true }

---@param actor userdata
---@param destination userdata
local function send(actor, destination)
    local position, forward = destination:position(), destination:forward()
    if actor:has("agent") then
        cir.agent.teleport(actor, position)
    elseif actor:has("body") then
        cir.body.teleport(actor, position)
    else
        actor:set_position(position)
        actor:jump()
    end

    local yaw = math.atan(-forward.x, -forward.z)
    if actor:has("character") then
        actor:set_rotation(cir.rotation.from_angles(0, yaw, 0))
        actor:set("character.velocity", cir.vec3(0))
    end
    if actor:has("player") then
        actor:set("player.yaw", math.deg(yaw))
    end
end

---@param actor userdata
function Teleport:teleport(actor)
    local name = self.entity:has("targets") and self.entity:get("targets.target")
    local destination = name and cir.target.find(name, self.entity)[1]
    if destination then
        send(actor, destination)
        cir.target.fire(self.entity, actor)
    end
end

---@param actor userdata?
function Teleport:on_enter(actor)
    if actor and (self.entity:name() == "" or not self.name_locks) then
        self:teleport(actor)
    end
end

function Teleport:on_activate()
    for _, actor in ipairs(self:actors()) do
        self:teleport(actor)
    end
end

return Teleport
