-- What the game tells the picture: that time is running backwards, and that the alarm is ringing.
local look = {}

local ALARM_ENVIRONMENT = "look/alarm.shading_environment"

function look.init() end

function look.update(_) end

---@param is_ringing boolean
function look.set_alarm(is_ringing)
    local grade = cir.entity.find("look")
    if grade then
        grade:set("environment.target", ALARM_ENVIRONMENT)
        grade:set("environment.blend", is_ringing and 1 or 0)
    end
end

---@param is_rewinding boolean
function look.draw(is_rewinding)
    cir.variable.set("render.rewind", is_rewinding and 1 or 0)
end

return look
