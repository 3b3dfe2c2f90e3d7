-- What timers, sequences and listeners share: an owner, a clock, and a place in one saved list.
-- A task holds the names of methods, never functions, so it is saved as any table is.
local native, modules = ...
local classes = modules.classes

local tasks = {}

---@class Task
---@field owner table? An object. Nil: the game's script.
---@field clock userdata The owner's entity, or else a world. The task ends with it.
---@field is_ended true?
---@field method string?
---@field arguments table? As table.pack gives them.
---@field remaining number? Seconds until a timer fires.
---@field interval number?
---@field steps Step[]? Makes it a sequence.
---@field event string? Makes it a listener.
local Task = classes.named("cir.Task", "")

---Oldest first, which is the order that they run in.
---@type Task[]
local running = native.saved.tasks

---Sums of ticks are not exact, and half a second must still be thirty of them.
tasks.SLACK = 1e-9

---@param task Task
---@return boolean
function tasks.is_running(task)
    return not task.is_ended and native.delta(task.clock) ~= nil
end

Task.is_running = tasks.is_running

function Task:cancel()
    native.check_may_write("cancel")
    self.is_ended = true
end

---@param owner table?
---@param name string
---@return string
local function describe_missing(owner, name)
    local record = classes.record_of(owner)
    local known = record and classes.methods(record) or native.game()
    return ("%s has no %s \"%s\"%s"):format(record and record.name or "the game's script",
        record and "method" or "function", name, native.hint(name, known))
end

---@param owner table?
---@param name any
---@return string name
function tasks.check_method(owner, name)
    if type(name) ~= "string" then
        error(("expected the name of a method, not %s%s"):format(native.describe(name),
            type(name) == "function" and ", which cannot be saved" or ""), 0)
    end
    if type((owner or native.game())[name]) ~= "function" then
        error(describe_missing(owner, name), 0)
    end
    return name
end

---@param seconds any
---@return number seconds
function tasks.check_seconds(seconds)
    if type(seconds) ~= "number" or not (seconds >= 0 and seconds < math.huge) then
        error(("expected a number of seconds, 0 or more, not %s")
            :format(native.describe(seconds)), 0)
    end
    return seconds
end

---@return table? arguments
function tasks.pack(...)
    if select("#", ...) == 0 then
        return nil
    end

    local arguments = table.pack(...)
    for i = 1, arguments.n do
        if type(arguments[i]) == "function" or type(arguments[i]) == "thread" then
            error(("an argument for later cannot be %s, since it is saved; pass a name")
                :format(native.describe(arguments[i])), 0)
        end
    end
    return arguments
end

---Gives the function for a name, and its first argument. An edit may have taken it away.
---@param owner table?
---@param name string
---@return function, table
function tasks.resolve(owner, name)
    local method = (owner or native.game())[name]
    if type(method) ~= "function" then
        method = function()
            error(describe_missing(owner, name), 0)
        end
    end
    return method, owner or native.saved.state
end

---@param arguments table?
function tasks.unpack(arguments)
    if arguments then
        return table.unpack(arguments, 1, arguments.n)
    end
end

---@param owner table?
---@param task table
---@return Task task
function tasks.add(owner, task)
    local entity = owner and owner.entity
    task.owner = owner
    task.clock = native.kind(entity) == "entity" and entity or cir.world.current()
    running[#running + 1] = setmetatable(task, Task)
    return task
end

---@param owner table?
---@param seconds number
---@param method string
---@return Task
function tasks.after(owner, seconds, method, ...)
    return tasks.add(owner, {
        remaining = tasks.check_seconds(seconds),
        method = tasks.check_method(owner, method),
        arguments = tasks.pack(...),
    })
end

---@param owner table?
---@param seconds number
---@param method string
---@return Task
function tasks.every(owner, seconds, method, ...)
    if tasks.check_seconds(seconds) < 0.001 then
        error(("a timer cannot repeat every %s seconds; give it 0.001 or more, or use update")
            :format(seconds), 0)
    end

    local task = tasks.after(owner, seconds, method, ...)
    task.interval = seconds
    return task
end

---Ends an owner's tasks: all of them, or the timers and listeners that call one method.
---@param owner table?
---@param method string?
function tasks.cancel(owner, method)
    if method ~= nil then
        tasks.check_method(owner, method)
    end
    for _, task in ipairs(running) do
        if rawequal(task.owner, owner) and (method == nil or task.method == method) then
            task.is_ended = true
        end
    end
end

---@param task Task
---@param seconds number
---@param settle fun()
local function advance_timer(task, seconds, settle)
    task.remaining = task.remaining - seconds
    while task.remaining <= tasks.SLACK and tasks.is_running(task) do
        if task.interval then
            task.remaining = task.remaining + task.interval
        else
            task.is_ended = true
        end

        local method, receiver = tasks.resolve(task.owner, task.method)
        native.protect(classes.record_of(task.owner), task.method, task.clock, method, receiver,
            tasks.unpack(task.arguments))
        settle()
    end
end

---Whether any task goes by the clock, as a listener does not.
---@return boolean
function tasks.has_timed()
    for _, task in ipairs(running) do
        if not task.is_ended and not task.event then
            return true
        end
    end
    return false
end

local function sweep()
    local kept = 0
    local ended_events = {}
    for i = 1, #running do
        local task = running[i]
        running[i] = nil
        if not task.is_ended then
            kept = kept + 1
            running[kept] = task
        elseif task.event then
            ended_events[task.event] = true
        end
    end

    for event in pairs(ended_events) do
        modules.events.sweep(event)
    end
end

---Runs a tick of each task. One that is added meanwhile waits for the next.
---@param settle fun() Called after the game's code has run.
function tasks.advance(settle)
    local delta = native.delta
    local has_ended = false

    for i = 1, #running do
        local task = running[i]
        local seconds = not task.is_ended and delta(task.clock)
        if not seconds then
            task.is_ended = true
        elseif seconds > 0 and task.remaining then
            advance_timer(task, seconds, settle)
        elseif seconds > 0 and task.steps then
            native.protect(classes.record_of(task.owner), "sequence", task.clock,
                modules.sequences.advance, task, seconds)
            settle()
        end
        has_ended = has_ended or task.is_ended
    end

    if has_ended then
        sweep()
    end
end

return tasks
