-- Goes from one time of day to the next: it moves the sun, and blends two shading environments.

---@class Daylight
---@field from integer Indices into TIMES.
---@field to integer
---@field blend number

local daylight = {}

local CHANGE_SECONDS = 2

local TIMES = {
    { name = "day", pitch = -32, yaw = -48, light = cir.vec3(4, 3.5, 2.9), lamps = 3 },
    { name = "dusk", pitch = -9, yaw = 70, light = cir.vec3(2, 1.5, 1.2), lamps = 7 },
    { name = "night", pitch = -40, yaw = 20, light = cir.vec3(0.04, 0.06, 0.11), lamps = 9 },
}

---@param day Daylight
---@param key string
---@return any
local function blended(day, key)
    return TIMES[day.from][key] * (1 - day.blend) + TIMES[day.to][key] * day.blend
end

---@param index integer
---@return string
local function environment_of(index)
    return "core/environments/" .. TIMES[index].name .. ".shading_environment"
end

---@param day Daylight
local function apply(day)
    local sun = cir.entity.find("sun")
    local pitch = math.rad(blended(day, "pitch"))
    cir.entity.set_rotation(sun, cir.rotation.from_angles(pitch, math.rad(blended(day, "yaw"))))

    local light = blended(day, "light")
    cir.entity.set(sun, "light.color", light:normalized())
    cir.entity.set(sun, "light.intensity", light:length())
    cir.entity.set(cir.entity.find("left lamp"), "light.intensity", blended(day, "lamps"))
    cir.entity.set(cir.entity.find("right lamp"), "light.intensity", blended(day, "lamps"))

    -- A probe does not notice that a light has changed.
    if day.blend == 1 then
        cir.entity.set(cir.entity.find("probe"), "reflection_probe.revision", cir.time.tick())
    end

    local look = cir.entity.find("look")
    cir.entity.set(look, "environment.file", environment_of(day.from))
    cir.entity.set(look, "environment.target", environment_of(day.to))
    cir.entity.set(look, "environment.blend", day.blend)
end

---@return Daylight
function daylight.new()
    return { from = 1, to = 1, blend = 1 }
end

---@param day Daylight
---@return string
function daylight.name(day)
    return TIMES[day.to].name
end

---@param day Daylight
---@param dt number
---@param goes_on boolean
function daylight.update(day, dt, goes_on)
    if goes_on and day.blend == 1 then
        day.from = day.to
        day.to = day.to % #TIMES + 1
        day.blend = 0
    end
    if day.blend < 1 then
        day.blend = math.min(day.blend + dt / CHANGE_SECONDS, 1)
        apply(day)
    end
end

return daylight
