-- Fires its targets while a player is in it, or when it is activated.
local Volume = require("core/entities/volume.lua")

local Trigger = cir.class("MapTrigger", Volume)
Trigger.properties = { wait = 0.2, works_once = false, message = "" }

---@param actor userdata?
function Trigger:on_enter(actor)
    self:keep_pulsing(math.max(self.wait, 0), actor)
end

---@param actors userdata[]
function Trigger:pulse(actors)
    self:on_activate(actors[1])
end

---@param activator userdata?
function Trigger:on_activate(activator)
    if self.is_spent then
        return
    end

    cir.target.fire(self.entity, activator)
    if self.message ~= "" then
        self.entity:emit("message", self.message, activator)
    end
    if self.works_once or self.wait < 0 then
        self.is_spent = true
        self.entity:destroy()
    end
end

return Trigger
