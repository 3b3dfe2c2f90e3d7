-- Sequences: calls, waits and tweens, one after another. They stand in for coroutines, which cannot
-- be saved. Time that one step leaves over goes to the next, so a loop does not drift.
local native, modules = ...
local events, tasks, tweens = modules.events, modules.tasks, modules.tweens

local sequences = {}

---@class Step: TweenStep One with only `seconds` is a wait.
---@field method string?
---@field arguments table?
---@field event string?
---@field source any

---@class Sequence: Task
---@field index integer Of the step in progress.
---@field elapsed number Seconds since that began.
---@field loops true?
---@field from table? Where a tween in progress started.
---@field listener Listener? What a step that waits for an event listens with.

local tween_keys = { target = true, to = true, seconds = true, easing = true, done = true }
local event_keys = { event = true, source = true }
local sequence_keys = { loop = true }

---@param options table
---@param known table<string, true>
---@param what string
local function check_keys(options, known, what)
    if type(options) ~= "table" then
        error(("%s is a table, not %s"):format(what, native.describe(options)), 0)
    end
    for key in pairs(options) do
        if not known[key] then
            error(("%s has no \"%s\"%s"):format(what, key, native.hint(tostring(key), known)), 0)
        end
    end
end

---@param steps Step[]
---@param owner table?
---@param options table
local function add_tween(steps, owner, options)
    check_keys(options, tween_keys, "a tween")
    steps[#steps + 1] = tweens.make_step(owner, options)
    if options.done ~= nil then
        steps[#steps + 1] = { method = tasks.check_method(owner, options.done) }
    end
end

---@param steps Step[]
---@param owner table?
---@param written any
local function add_step(steps, owner, written)
    if type(written) == "number" then
        steps[#steps + 1] = { seconds = tasks.check_seconds(written) }
    elseif type(written) ~= "table" then
        steps[#steps + 1] = { method = tasks.check_method(owner, written) }
    elseif written[1] ~= nil then
        steps[#steps + 1] = {
            method = tasks.check_method(owner, written[1]),
            arguments = tasks.pack(table.unpack(written, 2)),
        }
    elseif written.event ~= nil then
        check_keys(written, event_keys, "a wait for an event")
        steps[#steps + 1] = {
            event = events.check_name(written.event),
            source = events.identify(written.source),
        }
    else
        add_tween(steps, owner, written)
    end
end

---@param owner table?
---@param written any[]
---@param options { loop: boolean? }?
---@return Sequence
function sequences.sequence(owner, written, options)
    if type(written) ~= "table" or written[1] == nil then
        error(("a sequence is a list of steps, not %s"):format(native.describe(written)), 0)
    end
    check_keys(options or {}, sequence_keys, "a sequence's options")

    local steps = {}
    for _, step in pairs(written) do
        add_step(steps, owner, step)
    end

    local takes_time = false
    for _, step in ipairs(steps) do
        takes_time = takes_time or step.event ~= nil or (step.seconds or 0) >= 0.001
    end

    local loops = options and options.loop and true or nil
    if loops and not takes_time then
        error("a sequence that loops needs a step that takes time", 0)
    end
    return tasks.add(owner, { steps = steps, index = 1, elapsed = 0.0, loops = loops })
end

---@param owner table?
---@param options table
---@return Sequence
function sequences.tween(owner, options)
    local steps = {}
    add_tween(steps, owner, options)
    return tasks.add(owner, { steps = steps, index = 1, elapsed = 0.0 })
end

---@param task Sequence
---@param step Step
---@return boolean is_done
local function await_event(task, step)
    task.elapsed = 0.0
    task.listener = task.listener or events.add_listener(task.owner, step.event, nil, step.source)
    if not task.listener.has_heard then
        return false
    end

    task.listener = nil
    return true
end

---@param task Sequence
---@param step Step
---@return boolean is_done
local function pass_time(task, step)
    local is_done = task.elapsed + tasks.SLACK >= step.seconds
    if step.to and not tweens.has_target(step) then
        task.is_ended = true
        return false
    elseif step.to then
        task.from = task.from or tweens.read_start(step)
        tweens.apply(step, task.from, is_done and 1 or math.max(task.elapsed, 0) / step.seconds)
    end

    if is_done then
        task.elapsed = task.elapsed - step.seconds
        task.from = nil
    end
    return is_done
end

---@param task Sequence
---@param step Step
local function call(task, step)
    local method, receiver = tasks.resolve(task.owner, step.method)
    return method(receiver, tasks.unpack(step.arguments))
end

---@param task Sequence
---@param seconds number
function sequences.advance(task, seconds)
    task.elapsed = task.elapsed + seconds
    while tasks.is_running(task) do
        local step = task.steps[task.index]
        if step.event and not await_event(task, step) then
            return
        elseif step.seconds and not pass_time(task, step) then
            return
        end

        -- Moving on first keeps a method that fails from being called in every tick.
        task.index = task.index % #task.steps + 1
        if task.index == 1 and not task.loops then
            task.is_ended = true
        end
        if step.method then
            call(task, step)
        end
    end
end

return sequences
