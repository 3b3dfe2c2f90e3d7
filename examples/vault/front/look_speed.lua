-- How fast the view turns. The player's wish is in the profile, which no tick may read, and the
-- speed itself is state. So whenever the two differ, the wish is sent to the game as a choice.

local USUAL_DEGREES_A_SECOND = 180
local LEAST, MOST = 0.25, 3 -- Times that.
local TICKS_BETWEEN_OFFERS = 30 -- A choice takes a while to come back from a server.

local look_speed = {}

local offered_at = -math.huge

---@param speed any From a file or another machine.
---@return number
local function tamed(speed)
    local is_sound = type(speed) == "number" and speed >= LEAST and speed <= MOST
    return is_sound and speed or 1
end

---@return number
function look_speed.wish()
    return tamed(cir.profile.get("look_speed"))
end

---@param speed number?
function look_speed.keep(speed)
    cir.profile.set("look_speed", speed)
end

---For a menu to call in each frame.
function look_speed.offer()
    local entity = cir.player.entity(cir.net.local_player())
    if not entity or math.abs(cir.time.tick() - offered_at) < TICKS_BETWEEN_OFFERS then
        return
    end

    offered_at = cir.time.tick()
    local speed = entity:get("player.look_speed") / USUAL_DEGREES_A_SECOND
    if math.abs(speed - look_speed.wish()) > 0.01 then
        cir.menu.choose("look_speed", look_speed.wish())
    end
end

---For a tick.
---@param speed any
---@param player integer
function look_speed.apply(speed, player)
    local entity = cir.player.entity(player)
    if entity then
        entity:set("player.look_speed", tamed(speed) * USUAL_DEGREES_A_SECOND)
    end
end

return look_speed
