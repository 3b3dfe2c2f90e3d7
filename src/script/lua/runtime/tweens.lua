-- Tweens: steps that move the fields of an entity or a table towards goals.
local native, modules = ...
local easings, tasks = modules.easings, modules.tasks

local tweens = {}

---@class TweenStep
---@field target userdata|table
---@field to table<string, any>
---@field seconds number
---@field easing string

local entity_methods = native.entity_methods

---Each of these has a method to get it and one to set it. Other fields are a component's.
local poses = {
    position = "set_position", rotation = "set_rotation", scale = "set_scale",
    local_position = "set_local_position", local_rotation = "set_local_rotation",
    local_scale = "set_local_scale",
}

local blendable = { number = true, vec2 = true, vec3 = true, vec4 = true, rotation = true }

---@param target userdata|table
---@param field string
---@return any
local function get(target, field)
    if type(target) == "table" then
        return native.to_vector(target[field]) or target[field]
    elseif poses[field] then
        return entity_methods[field](target)
    elseif type(field) == "string" and field:find(".", 1, true) then
        return entity_methods.get(target, field)
    end
    error(("an entity has no \"%s\" to tween%s")
        :format(field, native.hint(tostring(field), poses)), 0)
end

---@param target userdata|table
---@param field string
---@param value any
local function set(target, field, value)
    if type(target) == "table" then
        target[field] = value
    elseif poses[field] then
        entity_methods[poses[field]](target, value)
    else
        entity_methods.set(target, field, value)
    end
end

---@param target userdata|table
---@param field string
---@param goal any
---@return any goal
local function check_goal(target, field, goal)
    local now = get(target, field)
    goal = native.to_vector(goal) or goal
    if not blendable[native.kind(now)] or native.kind(goal) ~= native.kind(now) then
        error(("cannot tween \"%s\" from %s to %s")
            :format(field, native.describe(now), native.describe(goal)), 0)
    end
    return goal
end

---Checks what a script wrote, and copies it.
---@param owner table?
---@param options table
---@return TweenStep
function tweens.make_step(owner, options)
    local target = options.target or owner and (owner.entity or owner)
    if type(target) ~= "table" and native.kind(target) ~= "entity" then
        error(("a tween's `target` is an entity or a table, not %s")
            :format(native.describe(target)), 0)
    end
    if type(options.to) ~= "table" then
        error("a tween needs its goals, as in to = { position = { 0, 1, 0 } }", 0)
    end

    local easing = options.easing or "linear"
    if not easings[easing] then
        error(("there is no easing \"%s\"%s")
            :format(easing, native.hint(tostring(easing), easings)), 0)
    end

    local to = {}
    for field, goal in pairs(options.to) do
        to[field] = check_goal(target, field, goal)
    end
    local seconds = tasks.check_seconds(options.seconds)
    return { target = target, to = to, seconds = seconds, easing = easing }
end

---@param step TweenStep
---@return boolean
function tweens.has_target(step)
    return type(step.target) == "table" or entity_methods.exists(step.target)
end

---@param step TweenStep
---@return table<string, any> from
function tweens.read_start(step)
    local from = {}
    for field in pairs(step.to) do
        from[field] = get(step.target, field)
    end
    return from
end

---@param step TweenStep
---@param from table<string, any>
---@param fraction number At 1, each field gets exactly its goal.
function tweens.apply(step, from, fraction)
    local eased = easings[step.easing](fraction)
    for field, goal in pairs(step.to) do
        local value = goal
        if fraction < 1 and native.kind(goal) == "rotation" then
            value = cir.rotation.slerp(from[field], goal, eased)
        elseif fraction < 1 then
            value = from[field] + (goal - from[field]) * eased
        end
        set(step.target, field, value)
    end
end

return tweens
