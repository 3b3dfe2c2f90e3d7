-- A trigger of any number of brushes.
local Volume = cir.class("MapVolume")

---@return userdata[] actors Those in any of its brushes, each once.
function Volume:actors()
    local actors, is_listed = {}, {}
    local parts = self.entity:children()
    parts[#parts + 1] = self.entity

    for _, part in ipairs(parts) do
        for _, actor in ipairs(part:has("trigger") and cir.trigger.actors(part) or {}) do
            if not is_listed[actor] then
                actors[#actors + 1], is_listed[actor] = actor, true
            end
        end
    end
    return actors
end

---Calls `pulse` now, and then at intervals for as long as anyone is inside.
---@param seconds number
---@param actor userdata? One who has entered, and may have passed right through already.
function Volume:keep_pulsing(seconds, actor)
    if not self.is_pulsing then
        self:next_pulse(seconds, actor)
    end
end

---@param seconds number
---@param actor userdata?
function Volume:next_pulse(seconds, actor)
    local actors = self:actors()
    actors[1] = actors[1] or actor
    self.is_pulsing = actors[1] ~= nil
    if self.is_pulsing then
        self:after(seconds, "next_pulse", seconds)
        self:pulse(actors)
    end
end

return Volume
