-- The `test` table that a game's tests/*.lua see. `cirrate test` runs this file first, and lends it
-- the engine as `host`. `cirrate new` copies it for the editor, which reads its annotations.

local DEFAULT_SIZE = { 320, 180 }
local DEFAULT_TICK_LIMIT = 36000
local DEFAULT_PATIENCE = 600
local DEFAULT_TOLERANCE = 0.0001
local DEFAULT_CHANNEL_TOLERANCE = 3
local MOST_ITEMS_SHOWN = 8

---@class TestOptions
---@field level? string Starts the game in this level, in place of the project's.
---@field seed? integer Default: that of `--seed`, or 0.
---@field size? integer[] The picture's width and height. Default: 320 by 180.
---@field tick_limit? integer The most ticks that the test may step. Default: 36,000.

---@class PictureOptions
---@field tolerance? integer How far out a channel may be, of 255. Default: 3.
---@field pixels? integer How many pixels may be further out than that. Default: 0.

---@class Test
local test = {}

---@type table<string, function>
local host = {}
local cases = {}
local cases_by_name = {}
local running = nil
local ticks_stepped = 0

-- The host adds the place, which is the line of the test that called.
---@param message string
---@param note? string
local function fail(message, note)
    error(note and tostring(note) .. ": " .. message or message, 0)
end

---@param value any
---@param depth? integer
---@return string
local function show(value, depth)
    if type(value) == "string" then
        return (("%q"):format(value):gsub("\n", "n"))
    elseif type(value) ~= "table" then
        return tostring(value)
    elseif depth == 2 then
        return "{...}"
    end

    local items = {}
    for key, item in pairs(value) do
        if #items == MOST_ITEMS_SHOWN then
            items[#items + 1] = "..."
            break
        end
        local label = key == #items + 1 and "" or tostring(key) .. " = "
        items[#items + 1] = label .. show(item, (depth or 0) + 1)
    end
    return "{" .. table.concat(items, ", ") .. "}"
end

---@param value any
---@param what string
---@param least integer
---@param most? integer
---@return integer
local function check_count(value, what, least, most)
    local count = type(value) == "number" and math.tointeger(value)
    if not count or count < least or count > (most or count) then
        local range = most and ("from %d to %d"):format(least, most) or "from " .. least
        fail(("%s must be a whole number %s, not %s"):format(what, range, show(value)))
    end
    return count --[[@as integer]]
end

---@param value any
---@param what string
---@param kind string
local function check_type(value, what, kind)
    if type(value) ~= kind then
        fail(("%s must be a %s, not %s"):format(what, kind, show(value)))
    end
end

---@param options any
---@param names string[]
local function check_options(options, names)
    check_type(options, "the options", "table")
    local is_known = {}
    for _, name in ipairs(names) do
        is_known[name] = true
    end
    for key in pairs(options) do
        if not is_known[key] then
            local known = table.concat(names, ", ")
            fail(("there is no option %s; there are %s"):format(show(key), known))
        end
    end
end

---@param got number
---@param wanted number
---@param tolerance number
---@return boolean
local function is_near(got, wanted, tolerance)
    return got == wanted or math.abs(got - wanted) <= tolerance
end

-- Both sides are rounded to floats, so a vector equals the numbers that it was made from.
---@param got any
---@param wanted any
---@param tolerance number
---@return boolean
local function vectors_match(got, wanted, tolerance)
    local left, is_rotation = host.numbers_of(got)
    local right = host.numbers_of(wanted)
    if not left or not right or #left ~= #right then
        return false
    end

    -- A quaternion and its negative are one rotation.
    local is_same, is_opposite = true, is_rotation
    for i = 1, #left do
        is_same = is_same and is_near(left[i], right[i], tolerance)
        is_opposite = is_opposite and is_near(left[i], -right[i], tolerance)
    end
    return is_same or is_opposite
end

---@class Difference
---@field path string
---@field got any
---@field wanted any

---@param got any
---@param wanted any
---@param tolerance number
---@param seen table<table, table<table, boolean>> Pairs in hand, since `state` may have cycles.
---@return Difference? first
local function find_difference(got, wanted, tolerance, seen)
    local matches
    if host.is_vector(got) or host.is_vector(wanted) then
        matches = vectors_match(got, wanted, tolerance)
    elseif type(got) == "number" and type(wanted) == "number" then
        matches = is_near(got, wanted, tolerance)
    elseif type(got) == "table" and type(wanted) == "table" then
        seen[got] = seen[got] or {}
        if seen[got][wanted] then
            return nil
        end
        seen[got][wanted] = true

        for _, side in ipairs({ wanted, got }) do
            for key in pairs(side) do
                local found = find_difference(got[key], wanted[key], tolerance, seen)
                if found then
                    local step = type(key) == "string" and "." .. key or "[" .. show(key) .. "]"
                    found.path = step .. found.path
                    return found
                end
            end
        end
        return nil
    else
        matches = got == wanted
    end
    return not matches and { path = "", got = got, wanted = wanted } or nil
end

---@param got any
---@param wanted any
---@param tolerance number
---@param note? string
local function expect_match(got, wanted, tolerance, note)
    local found = find_difference(got, wanted, tolerance, {})
    if found then
        local where = found.path == "" and "" or "at " .. found.path .. ", "
        local margin = tolerance == 0 and "" or " within " .. tolerance
        local values = ("got %s, wanted %s"):format(show(found.got), show(found.wanted))
        fail(where .. values .. margin, note)
    end
end

---Declares a test. Each runs in a game of its own, which has just started.
---@param name string
---@param options TestOptions
---@param body fun()
---@overload fun(name: string, body: fun())
function test.case(name, options, body)
    if body == nil then
        options, body = {}, options --[[@as fun()]]
    end
    check_type(name, "a test's name", "string")
    check_type(body, "a test's body", "function")
    check_options(options, { "level", "seed", "size", "tick_limit" })
    if running then
        fail("declare a test at the top level of its file, not inside another")
    end
    if cases_by_name[name] then
        fail(("this file already has a test named %s"):format(show(name)))
    end

    local size = options.size or DEFAULT_SIZE
    check_type(size, "size", "table")
    check_type(options.level or "", "level", "string")
    cases[#cases + 1] = {
        name = name,
        body = body,
        level = options.level,
        seed = options.seed and check_count(options.seed, "seed", 0),
        width = check_count(size[1], "the width", 1, 16384),
        height = check_count(size[2], "the height", 1, 16384),
        tick_limit = check_count(options.tick_limit or DEFAULT_TICK_LIMIT, "tick_limit", 0),
    }
    cases_by_name[name] = cases[#cases]
end

---Runs the game. An error in it fails the test.
---@param ticks? integer Default: 1.
function test.step(ticks)
    ticks = check_count(ticks or 1, "the number of ticks", 0)
    local limit = running and running.tick_limit or DEFAULT_TICK_LIMIT
    if ticks > limit - ticks_stepped then
        fail(("this would pass the test's %d ticks; raise its tick_limit"):format(limit))
    end
    ticks_stepped = ticks_stepped + ticks
    host.step(ticks)
end

---Runs the game until a condition holds, and fails if that takes too long.
---@param condition fun(): any
---@param limit? integer In ticks. Default: 600.
---@param note? string
---@return integer ticks How many it took.
function test.step_until(condition, limit, note)
    check_type(condition, "the condition", "function")
    limit = check_count(limit or DEFAULT_PATIENCE, "the limit", 0)

    local ticks = 0
    while not condition() do
        if ticks == limit then
            fail(("the condition is still not met after %d ticks"):format(limit), note)
        end
        test.step()
        ticks = ticks + 1
    end
    return ticks
end

---Holds an action down for some ticks. The next tick sees it released.
---@param action string
---@param ticks? integer Default: 1.
---@param player? integer Counted from 0.
function test.press(action, ticks, player)
    cir.inject.action(action, true, player)
    test.step(ticks)
    cir.inject.action(action, false, player)
end

---The same for a key, which goes through the game's bindings.
---@param key string
---@param ticks? integer Default: 1.
---@param player? integer Counted from 0.
function test.press_key(key, ticks, player)
    cir.inject.key(key, true, player)
    test.step(ticks)
    cir.inject.key(key, false, player)
end

---Holds an axis at a value for some ticks, then lets it go.
---@param axis string
---@param value number|number[] One number, or a vector of two.
---@param ticks? integer Default: 1.
---@param player? integer Counted from 0.
function test.tilt(axis, value, ticks, player)
    local numbers = host.numbers_of(value) or { value --[[@as number]], 0 }
    cir.inject.axis(axis, numbers[1], numbers[2], player)
    test.step(ticks)
    cir.inject.axis(axis, 0, 0, player)
end

---Fails unless two values are the same. Tables are compared by what they hold.
---@param got any
---@param wanted any
---@param note? string What is being checked, for the message.
function test.equal(got, wanted, note)
    expect_match(got, wanted, 0, note)
end

---As `equal`, but each number may be out by the tolerance.
---@param got any
---@param wanted any
---@param tolerance? number Default: 0.0001.
---@param note? string
function test.near(got, wanted, tolerance, note)
    check_type(tolerance or 0, "the tolerance", "number")
    expect_match(got, wanted, tolerance or DEFAULT_TOLERANCE, note)
end

---Fails if two values are the same, as `equal` sees it.
---@param got any
---@param unwanted any
---@param note? string
function test.differs(got, unwanted, note)
    if not find_difference(got, unwanted, 0, {}) then
        fail(("got %s, wanted anything else"):format(show(got)), note)
    end
end

---Fails unless a number is within two bounds, which count as within.
---@param got number
---@param least number
---@param most number
---@param note? string
function test.between(got, least, most, note)
    check_type(least, "the lower bound", "number")
    check_type(most, "the upper bound", "number")
    if not (type(got) == "number" and least <= got and got <= most) then
        fail(("got %s, wanted from %s to %s"):format(show(got), least, most), note)
    end
end

---Fails if a value is false or nil.
---@param value any
---@param note? string
function test.check(value, note)
    if not value then
        fail(("got %s, wanted a true value"):format(show(value)), note)
    end
end

---Fails unless a function raises an error.
---@param body fun()
---@param text? string What the error must contain.
function test.fails(body, text)
    check_type(body, "what should fail", "function")
    local has_returned, message = pcall(body)
    if has_returned then
        fail("got no error, wanted one")
    elseif text and not tostring(message):find(text, 1, true) then
        fail(("got the error %s, wanted one with %s"):format(show(message), show(text)))
    end
end

---Draws the game as it stands, and compares that with tests/pictures/NAME.png.
---@param name string
---@param options? PictureOptions
function test.picture(name, options)
    options = options or {}
    check_type(name, "a picture's name", "string")
    check_options(options, { "tolerance", "pixels" })
    if not running then
        fail("take a picture inside a test, not at the top level of its file")
    end

    local tolerance = options.tolerance or DEFAULT_CHANNEL_TOLERANCE
    local pixels = check_count(options.pixels or 0, "pixels", 0, 1 << 30)
    host.picture(name, check_count(tolerance, "tolerance", 0, 255), pixels)
end

---Saves the game to a slot that lasts as long as the test. The game's own script shares the slots.
---@param slot? string Default: "test".
function test.save(slot)
    cir.engine.save(host.slot_path(slot or "test"))
end

---@param slot? string Default: "test".
function test.load(slot)
    cir.engine.load(host.slot_path(slot or "test"))
end

---@param ticks integer
function test.rewind(ticks)
    cir.engine.rewind(ticks)
end

---Gives the hash of the whole state: equal only if the games are.
---@return string
function test.hash()
    return host.hash()
end

---Whether the game has called `cir.engine.quit`.
---@return boolean
function test.has_quit()
    return host.has_quit()
end

return {
    test = test,
    host = host,
    cases = cases,

    ---@param name string
    ---@return function? body
    begin_case = function(name)
        running = cases_by_name[name]
        return running and running.body
    end,
}
