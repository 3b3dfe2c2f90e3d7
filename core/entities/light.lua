-- Switches a light's style on and off. A light that has a targetname is given this.
local Light = cir.class("MapLight")
Light.properties = { style = "", starts_off = false }

---@param is_on boolean
function Light:switch(is_on)
    self.is_on = is_on

    -- Only so many styles can be set, so one that is on is left as it started.
    cir.light.set_style(self.style, not is_on and 0 or nil)
end

function Light:init()
    self:switch(not self.starts_off)
end

function Light:on_activate()
    self:switch(not self.is_on)
end

return Light
