-- Gives each player who is present a thief, or a seat in the car. A second controller and a player
-- on another machine look alike from here, so this is all of split screen and of network play.

local levels = require("scripts.levels")

local LAST_PLAYER = 3
local ELBOW_ROOM = 0.9
local WAIST = cir.vec3(0, 1, 0)
local BODY = { shape = "capsule", radius = 0.35, height = 1.6 }

local crew = {}

---Asks of each player in turn, as in `crew.any(cir.action.held, "rewind")`.
---@param question fun(name: string, player: integer): boolean
---@param name string
---@return boolean
function crew.any(question, name)
    for player = 0, LAST_PLAYER do
        if question(name, player) then
            return true
        end
    end
    return false
end

---@return cir.Entity? # What the first player has.
function crew.leader()
    for player = 0, LAST_PLAYER do
        local entity = cir.player.entity(player)
        if entity then
            return entity
        end
    end
end

---@param feet cir.Vector
---@return boolean
local function has_room_at(feet)
    local waist = feet + WAIST
    local has_floor = cir.physics.raycast(waist, feet - WAIST * 0.5) ~= nil
    return has_floor and #cir.physics.overlap(BODY, waist, { groups = "player" }) == 0
end

---@param other cir.Entity
---@return cir.Vector
local function place_beside(other)
    local right, ahead = other:right(), other:forward()
    for _, side in ipairs({ right, -right, -ahead, ahead }) do
        local feet = other:position() + side * ELBOW_ROOM
        if has_room_at(feet) then
            return feet
        end
    end
    return other:position() -- Characters push themselves apart.
end

-- A thief alone has nobody to be seen by, and is spared the cost of a body.
---@param state VaultState
local function show_bodies(state)
    local first = next(state.thieves)
    local has_company = next(state.thieves, first) ~= nil
    for _, thief in pairs(state.thieves) do
        if has_company and not thief.entity:find_child("figure") then
            cir.spawn("figures/thief.unit", {}, thief.entity)
        end
    end
end

-- One who joins late starts beside the others, since doors may have shut behind those.
---@param state VaultState
---@param player integer
---@return cir.Entity
local function spawn_thief(state, player)
    local leader = crew.leader()
    local start = leader or cir.entity.all_tagged("info_player_start")[1]
    local entity = cir.spawn("units/thief.unit", {
        position = leader and place_beside(leader) or start:position(),
        rotation = start:rotation(),
        player = { index = player },
    })
    state.thieves[player] = entity:script()
    show_bodies(state)
    return entity
end

-- The first to come takes the wheel.
---@param player integer
---@return cir.Entity
local function take_seat(player)
    local car = cir.entity.find("car")
    if not car:has("player") then
        cir.player.control(car, player)
        return car
    end
    return cir.spawn("units/passenger.unit", { player = { index = player } }, car)
end

---@param state VaultState
---@param player integer
---@param entity cir.Entity
local function dismiss(state, player, entity)
    if entity:has("vehicle") then
        entity:remove("player")
        entity:remove_tag("seated")
    else
        entity:destroy()
    end
    state.thieves[player] = nil
end

---@param state VaultState
function crew.update(state)
    if state.phase ~= "playing" then
        return
    end

    local is_driven = levels[state.level].is_driven
    local lacks_driver = is_driven and not cir.entity.find("car"):has("player")
    for player = 0, LAST_PLAYER do
        local entity = cir.player.entity(player)

        -- Nobody is present before the first tick, and the first picture needs an eye.
        local is_present = cir.input.is_present(player) or (player == 0 and cir.time.tick() == 0)
        if entity and (lacks_driver or not is_present) then
            dismiss(state, player, entity)
        elseif is_present and not (entity and entity:has_tag("seated")) then
            entity = entity or (is_driven and take_seat(player)) or spawn_thief(state, player)
            entity:add_tag("seated")
            cir.send("heist::seated", entity, player)
        end
    end
end

return crew
