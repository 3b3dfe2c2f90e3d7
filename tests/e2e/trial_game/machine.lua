-- What differs from one machine to the next, and so is not state. A test sets it with lua.eval.

---@class Machine
---@field lease number A server crawls from this tick on, so that it cannot run away from the test.
---@field fault_tick integer? The tick that this machine gets wrong.
---@field repeats integer How many ticks it has simulated again.
local machine = { lease = 90, repeats = 0 }

local CRAWL = 1 / 16
local KEYS = { "w", "a", "s", "d", "space" }

local noise = 1
local drawn_tick = 0
local furthest_tick = 0

-- Not math.random, which is the game's.
---@param count integer
---@return integer
local function pick(count)
    noise = (noise * 16807 + cir.net.local_player()) % 2147483647
    return math.floor(noise / 256) % count + 1
end

---@param seat integer
local function fidget(seat)
    if pick(2) == 1 then
        cir.inject.key(KEYS[pick(#KEYS)], pick(2) == 1, seat)
    end
    cir.inject.mouse_motion({ pick(21) - 11, pick(5) - 3 }, seat)
end

function machine.note_tick()
    if cir.time.tick() <= furthest_tick then
        machine.repeats = machine.repeats + 1
    end
    furthest_tick = math.max(furthest_tick, cir.time.tick())
end

function machine.draw()
    local tick = cir.time.tick()
    local role = cir.net.status().role
    if role == "server" or role == "host" then
        cir.variable.set("net.speed", tick < machine.lease and 1 or CRAWL)
    end

    if (role == "client" or role == "host") and tick ~= drawn_tick then
        for seat = 0, cir.variable.get("net.seats") - 1 do
            fidget(seat)
        end
    end
    drawn_tick = tick
end

return machine
