-- Plays as a person does, by the stick and the buttons. It reads the game, and never writes to it.

---@alias Place string|number[]|cir.Vector An entity's name, or a point in metres.
---@alias Pace "run"|"crouch"|nil

local TICKS_A_SECOND = 60
local UNITS_A_METRE = 32
local DEGREES_A_TICK = 3 -- What a stick at full tilt turns the view by.
local MOST_TILT = 5 -- A mouse can turn faster than a stick.
local ARRIVED = 0.2
local PASSED = 5 -- The metres at which the car has reached a point.
local THROW_SPEED = 12
local GRAVITY = 9.81
local LEVEL = cir.vec3(1, 0, 1)

---@class Player
---@field index integer Whose input it gives.
---@field before_move fun()? Is called between the moves of a route.
---@field may_be_caught boolean?
local play = { index = 0 }

---@return cir.Entity
local function body()
    return cir.player.entity(play.index)
end

---@param place Place
---@return cir.Vector
local function point_of(place)
    if type(place) ~= "string" then
        return cir.vec3(place)
    end
    local entity = cir.entity.find(place) or cir.entity.all_tagged(place)[1]
    test.check(entity, "an entity named or tagged " .. place)
    return entity:position()
end

---@param point cir.Vector
---@return string
local function describe(point)
    local x, y, z = (point * UNITS_A_METRE):unpack()
    return ("%s, in map units (%.0f %.0f %.0f)"):format(point, x, -z, y)
end

---@return boolean
local function is_over()
    return state.phase ~= "playing"
end

---Steps, and lets `steer` give each tick's input, until it says that it is done or the level is.
---@param steer fun(): boolean?
---@param seconds number
---@param aim string What was being tried, for the message if time runs out.
local function persist(steer, seconds, aim)
    if play.before_move and not is_over() then
        play.before_move()
    end

    for _ = 0, math.ceil(seconds * TICKS_A_SECOND) do
        if is_over() or steer() then
            if state.setback and not play.may_be_caught then
                local place = describe(body():position())
                error(("%s at %s, trying to %s"):format(state.setback, place, aim))
            end
            return
        end
        test.step()
    end
    error(("still at %s, trying to %s"):format(describe(body():position()), aim))
end

---@param pace Pace
local function keep_pace(pace)
    cir.inject.action("sprint", pace == "run", play.index)
    cir.inject.action("crouch", pace == "crouch", play.index)
end

local function let_sticks_go()
    cir.inject.axis("move", 0, 0, play.index)
    cir.inject.axis("look", 0, 0, play.index)
end

---@param degrees number
---@return number
local function tilt_for(degrees)
    return math.max(-MOST_TILT, math.min(MOST_TILT, degrees / DEGREES_A_TICK))
end

---@param way cir.Vector
---@return number # The degrees that the view is off by.
local function turn_towards(way)
    local wanted = cir.rotation.angles(cir.rotation.looking(way))
    local left = (math.deg(wanted.y) - body():get("player.yaw") + 180) % 360 - 180
    local up = math.deg(wanted.x) - body():get("player.pitch")
    cir.inject.axis("look", -tilt_for(left), tilt_for(up), play.index)
    return math.max(math.abs(left), math.abs(up))
end

---@param goal cir.Vector
---@return boolean # Whether it has arrived.
local function head_for(goal)
    local way = (goal - body():position()) * LEVEL
    if way:length() < ARRIVED then
        return true
    end

    turn_towards(way)
    local heading = cir.rotation.from_angles(0, -math.rad(body():get("player.yaw")), 0)
    local stick = heading * way:normalized()
    cir.inject.axis("move", stick.x, -stick.z, play.index)
    return false
end

---@param action string
local function tap(action)
    test.press(action, 1, play.index)
    test.step()
end

---@param x number
---@param y number
---@param z number
---@return cir.Vector # A point of a map, in the world.
function play.map(x, y, z)
    return cir.vec3(x, z, -y) / UNITS_A_METRE
end

---Goes in a straight line. The pace is kept until the next move that has one.
---@param place Place
---@param pace Pace
function play.go(place, pace)
    if is_over() then
        return
    end

    local goal = point_of(place)
    keep_pace(pace)
    persist(function()
        return head_for(goal)
    end, 4 + goal:distance(body():position()), "go to " .. describe(goal))
    let_sticks_go()
end

---Goes by the navigation mesh.
---@param place Place
---@param pace Pace
function play.find_way(place, pace)
    for _, corner in ipairs(cir.nav.path(body():position(), point_of(place)).points) do
        play.go(corner, pace)
    end
end

---Jumps now, and runs on.
---@param place Place
function play.leap(place)
    cir.inject.action("jump", true, play.index)
    play.go(place, "run")
    cir.inject.action("jump", false, play.index)
end

---@param place Place
function play.look(place)
    local point = point_of(place)
    persist(function()
        local is_still = cir.vec3(body():get("character.velocity")):length() < 0.1
        return turn_towards(point - cir.player.camera(play.index):position()) < 0.5 and is_still
    end, 3, "look at " .. describe(point))
    let_sticks_go()
end

---Works a device, or takes something up.
---@param place Place
function play.use(place)
    play.look(place)
    test.step()
    if not is_over() then
        local note = ("something to use from %s"):format(describe(body():position()))
        test.check(state.thieves[play.index].prompt, note)
        tap("use")
    end
end

---Puts down what is carried, about 1.3 metres ahead.
---@param place Place
function play.put(place)
    local eye = cir.player.camera(play.index):position()
    play.look(eye + ((point_of(place) - eye) * LEVEL):normalized() - cir.vec3(0, 0.2, 0))
    play.pause(0.4)
    tap("use")
end

---Throws a bottle in the low arc that ends there.
---@param place Place
function play.throw(place)
    local point = point_of(place)
    local seconds = point:distance(body():position()) / THROW_SPEED
    play.look(point + cir.vec3(0, GRAVITY * seconds * seconds / 2, 0))
    play.pause(0.3)
    tap("throw")
end

---Stays just as it is.
---@param seconds number
function play.pause(seconds)
    local last_tick = cir.time.tick() + math.floor(seconds * TICKS_A_SECOND + 0.5)
    persist(function()
        return cir.time.tick() >= last_tick
    end, seconds + 1, "wait")
end

---@param seconds number
---@param pace Pace
function play.wait(seconds, pace)
    keep_pace(pace)
    play.pause(seconds)
end

---@param condition fun(): any
---@param seconds number? How long it may take. Default: 60.
function play.wait_until(condition, seconds)
    persist(condition, seconds or 60, "wait for something")
end

---Holds the watch's button until the game is that far back.
---@param seconds number
function play.rewind(seconds)
    local goal = cir.time.tick() - math.floor(seconds * TICKS_A_SECOND + 0.5)
    cir.inject.action("rewind", true, play.index)
    test.step_until(function()
        return cir.time.tick() <= goal
    end, math.ceil(seconds * TICKS_A_SECOND), "the watch goes back that far")
    cir.inject.action("rewind", false, play.index)
end

---@param place Place
---@param throttle number? Default: 1.
function play.drive(place, throttle)
    local goal = point_of(place)
    persist(function()
        cir.inject.axis("move", cir.vehicle.steer_toward(body(), goal), throttle or 1, play.index)
        return ((goal - body():position()) * LEVEL):length() < PASSED
    end, 10 + goal:distance(body():position()) / 4, "drive to " .. describe(goal))
    let_sticks_go()
end

---Lets go of everything, and waits for a level to load.
---@param level string
function play.await_level(level)
    keep_pace(nil)
    test.step_until(function()
        return state.phase ~= "loading" and state.level == level
    end, 30000, level .. " loads")
end

---Plays a level by its file in tests/routes, to its exit.
---@param level string
function play.follow_route(level)
    test.equal(state.level, level)
    require("tests.routes." .. level)(play)
    play.wait_until(is_over, 15)
end

return play
