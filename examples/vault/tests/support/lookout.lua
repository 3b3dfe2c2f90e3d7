-- What a route through the bank watches for. Places are as the maps' generator has them: metres
-- east, north and up.

local lookout = {}

---@param east number
---@param north number
---@param up number? Default: 0.
---@return cir.Vector
function lookout.at(east, north, up)
    return cir.vec3(east, up or 0, -north)
end

---@param name string
---@param place cir.Vector
---@return fun(): boolean # Whether that guard has come to the place.
function lookout.guard_at(name, place)
    return function()
        return cir.entity.find(name .. " guard"):position():distance(place) < 1
    end
end

---@param tag string
---@param metres number
---@return fun(): boolean # Whether that beam is higher than this.
function lookout.beam_above(tag, metres)
    return function()
        return cir.entity.all_tagged(tag)[1]:find_child("emitter"):position().y > metres
    end
end

return lookout
