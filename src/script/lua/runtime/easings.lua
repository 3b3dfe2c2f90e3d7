-- The curves of tweens. Each maps 0 to 0 and 1 to 1.

---@type table<string, fun(t: number): number>
local easings = {
    linear = function(t) return t end,
}

---Four arcs of one parabola, each a quarter as high as the one before.
---@param t number
---@return number
local function bounce(t)
    local x = (1 - t) * 2.75
    if x < 1 then
        return 1 - x * x
    elseif x < 2 then
        return 1 / 4 - (x - 1.5) ^ 2
    elseif x < 2.5 then
        return 1 / 16 - (x - 2.25) ^ 2
    end
    return 1 / 64 - (x - 2.625) ^ 2
end

---The `in_` form of each. The other two are made from it.
---@type table<string, fun(t: number): number>
local curves = {
    quad = function(t) return t * t end,
    cubic = function(t) return t * t * t end,
    sine = function(t) return 1 - math.cos(t * math.pi / 2) end,
    expo = function(t) return (2 ^ (10 * t) - 1) / 1023 end,
    circle = function(t) return 1 - math.sqrt(1 - t * t) end,
    back = function(t) return t * t * (2.70158 * t - 1.70158) end, -- Overshoots by a tenth.
    elastic = function(t) return (2 ^ (10 * t) - 1) / 1023 * math.cos((1 - t) * math.pi / 0.15) end,
    bounce = bounce,
}

for name, curve in pairs(curves) do
    easings["in_" .. name] = curve
    easings["out_" .. name] = function(t)
        return 1 - curve(1 - t)
    end
    easings["in_out_" .. name] = function(t)
        return t < 0.5 and curve(2 * t) / 2 or 1 - curve(2 - 2 * t) / 2
    end
end

return easings
