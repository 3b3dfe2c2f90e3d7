-- Puts the other modules where scripts find them: in `cir`, on entities and on every object.
local native, modules = ...
local classes, events, scripts = modules.classes, modules.events, modules.scripts

local library = {}

---Each takes an owner first. It becomes a method of objects, and a function for the game's script.
---@type table<string, function>
local owned = {
    after = modules.tasks.after,
    every = modules.tasks.every,
    cancel = modules.tasks.cancel,
    tween = modules.sequences.tween,
    sequence = modules.sequences.sequence,
    listen = events.listen,
    emit = events.emit,
}

---What a guest machine sends to the game, where the scripts are.
---@type table<string, function>
local shared = {}

---@param name string
---@param method function
local function add_entity_method(name, method)
    rawset(cir.entity, name, method)
    native.entity_methods[name] = method
end

for name, action in pairs(owned) do
    classes.Object[name] = function(object, ...)
        native.check_may_write(name)
        if not classes.record_of(object) then
            error(("call %s on an object, with a colon, as in self:%s(...)"):format(name, name), 0)
        end
        return action(object, ...)
    end

    shared[name] = function(...)
        native.check_may_write("cir." .. name)
        return action(nil, ...)
    end
end

---@return userdata entity
function shared.spawn(...)
    local entity = cir.entity.spawn(...)
    scripts.settle()
    return entity
end

---@param event string
function shared.send(event, ...)
    native.check_may_write("cir.send")
    native.send(nil, events.check_name(event), ...)
end

shared.replace_class = modules.renames.replace_class

---@return table state
function shared.state()
    return native.expose(native.saved.state)
end

---@param entity userdata
---@return table? object
local function script_of(entity)
    -- This also refuses what is no entity, or no longer one.
    if not cir.entity.has(entity, "script") then
        return nil
    end
    return native.expose(scripts.object_of(entity))
end

---@param entity userdata
local function emit_from(entity, ...)
    native.check_may_write("emit")
    cir.entity.name(entity)
    events.emit(entity, ...)
end

---@param entity userdata
---@param event string
local function send_to(entity, event, ...)
    native.check_may_write("send")
    cir.entity.name(entity)
    native.send(entity, events.check_name(event), ...)
end

local entity_helpers = { script = script_of, emit = emit_from, send = send_to }

---@param wrap fun(helper: function, name: string): function
function library.install(wrap)
    for name, helper in pairs(shared) do
        rawset(cir, name, wrap(helper, "cir." .. name))
    end
    for name, helper in pairs(entity_helpers) do
        add_entity_method(name, wrap(helper, "entity." .. name))
    end
end

---@type table<string, function>
library.helpers = {}
library.install(function(helper, name)
    library.helpers[name] = helper
    return helper
end)

rawset(cir, "class", classes.define)
rawset(cir, "data", native.data)
rawset(cir, "NO_ENTITY", classes.NO_ENTITY)

-- A tree has only lists of numbers, and scripts do arithmetic on these.
local socket = native.entity_methods.socket
add_entity_method("socket", function(...)
    local pose = socket(...)
    pose.position = native.to_vector(pose.position)
    pose.forward = native.to_vector(pose.forward)
    pose.rotation = native.to_rotation(pose.rotation)
    return pose
end)

---What `draw` is given: `view:text(...)` is `cir.canvas.text(...)`.
library.view = setmetatable({}, {
    __metatable = false,
    __index = function(view, name)
        local draw = cir.canvas[name]
        rawset(view, name, function(receiver, ...)
            if not rawequal(receiver, view) then
                error(("call %s with a colon, as in view:%s(...)"):format(name, name), 0)
            end
            return draw(...)
        end)
        return view[name]
    end,
})

return library
