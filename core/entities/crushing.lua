-- Finds whoever a moving solid has caught against something else.

local SOLIDS = "collision player"

---A character rests this far from what it touches, and is given that much more room.
local SKIN = 0.02

---@param character userdata
---@param solid userdata
---@return boolean
local function is_caught(character, solid)
    local is_down = character:get("character.is_crouching")
    local height = character:get(is_down and "character.crouch_height" or "character.height")
    local capsule = {
        shape = "capsule",
        radius = character:get("character.radius") - SKIN,
        height = height - 2 * SKIN,
    }
    local middle = character:position() + cir.vec3(0, height / 2, 0)

    for _, hit in ipairs(cir.physics.overlap(capsule, middle, { groups = SOLIDS })) do
        if hit.entity == solid then
            local clear = middle + hit.normal * (hit.depth + SKIN)
            local others = { groups = SOLIDS, ignore = { character, solid } }
            return cir.physics.sweep(capsule, middle, clear, others) ~= nil
        end
    end
    return false
end

---@param solid userdata A body that has just moved.
---@param reach number No part of it is farther than this from its origin.
---@return userdata? character One that it cannot push out of the way.
return function(solid, reach)
    for _, hit in ipairs(cir.physics.overlap({ radius = reach }, solid:position())) do
        if hit.entity:has("character") and is_caught(hit.entity, solid) then
            return hit.entity
        end
    end
    return nil
end
