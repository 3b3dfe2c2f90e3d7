-- Finds the doors that work as one: those that touch, or that name one `team`.

---@class MapDoorTeam
---@field doors table[]
---@field has_name boolean Whether any of them has one.
---@field tick integer When they were found.
---@field is_used boolean? Whether they have been opened in that tick.

---Doors this many metres apart still touch.
local GAP = 0.01

---A door's box is in plain numbers, since each is compared with every other.
---@class MapDoorBox
---@field door table
---@field low number[]
---@field high number[]

---@param door table
---@return MapDoorBox
local function box_of(door)
    local middle = door.entity:local_position() + door.offset
    local low, high = middle - door.size / 2, middle + door.size / 2 + GAP
    return { door = door, low = { low.x, low.y, low.z }, high = { high.x, high.y, high.z } }
end

---@param one MapDoorBox
---@param other MapDoorBox
---@return boolean
local function are_linked(one, other)
    if one.door.team ~= "" or other.door.team ~= "" then
        return one.door.team == other.door.team
    end

    for axis = 1, 3 do
        if one.low[axis] > other.high[axis] or other.low[axis] > one.high[axis] then
            return false
        end
    end
    return not (one.door.stands_alone or other.door.stands_alone)
end

---@param door table
---@return MapDoorBox[] others Those of the same copy of its map.
local function other_doors(door)
    local others, map = {}, door.entity:parent()
    for _, entity in ipairs(cir.entity.all_tagged("map_door")) do
        if entity ~= door.entity and entity:parent() == map and entity:script() then
            others[#others + 1] = box_of(entity:script())
        end
    end
    return others
end

---@param door table
---@return MapDoorTeam
local function gather(door)
    local team = { doors = {}, has_name = false, tick = cir.time.tick() }
    local members, others = { box_of(door) }, other_doors(door)
    for _, member in ipairs(members) do
        local unlinked = {}
        for _, other in ipairs(others) do
            table.insert(are_linked(member, other) and members or unlinked, other)
        end
        others = unlinked

        team.doors[#team.doors + 1] = member.door
        team.has_name = team.has_name or member.door.entity:name() ~= ""
        member.door.found_team = team
    end
    return team
end

---They are found at most once a tick, which follows edits and yet keeps a floor of doors quick.
---@param door table
---@return MapDoorTeam
return function(door)
    local team = door.found_team
    return team and team.tick == cir.time.tick() and team or gather(door)
end
