-- What the game tells the picture: that time is running backwards, and that the alarm is ringing.
-- Each level has an entity named "look", whose shading environment is its grade.

local quality = require("look.quality")

local look = {}

local ALARM_GRADE = "look/alarm.shading_environment"
local THROBS_A_SECOND = 0.7
local DRAIN_SECONDS = 0.2

-- These follow real time and are no part of the state, or they would be rewound themselves.
local drained = 0
local ripple_seconds = 0

function look.init()
    cir.resource.preload(ALARM_GRADE)
end

---@param is_ringing boolean
function look.set_alarm(is_ringing)
    local grade = cir.entity.find("look")
    if grade then
        grade:set("environment.target", ALARM_GRADE)
        grade:set("environment.blend", is_ringing and 1 or 0)
    end
end

---Makes the alarm's red throb.
function look.update()
    local grade = cir.entity.find("look")
    if grade and grade:get("environment.blend") > 0 then
        local throb = math.sin(2 * math.pi * THROBS_A_SECOND * cir.time.seconds())
        grade:set("environment.blend", 0.7 + 0.3 * throb)
    end
end

---@param is_rewinding boolean
function look.draw(is_rewinding)
    if cir.render.config() == "" then
        return -- Nothing is drawn yet, so there are no settings.
    end
    quality.apply()

    local seconds = cir.window.frame_seconds()
    local change = (is_rewinding and seconds or -seconds) / DRAIN_SECONDS
    drained = math.max(0, math.min(drained + change, 1))
    ripple_seconds = drained > 0 and ripple_seconds + seconds or 0
    cir.variable.set("render.rewind", drained)
    cir.variable.set("render.rewind_phase", ripple_seconds)
end

return look
