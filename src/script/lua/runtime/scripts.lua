-- The `script` component: one object for each entity that has it, made, edited and ended as the
-- world reports changes.
local native, modules = ...
local classes, tasks = modules.classes, modules.tasks

local scripts = {}

---@type table<userdata, table>
local objects = native.saved.scripts

---Those made whose `init` has not been called yet. Empty between calls from the engine.
---@type table<table, true>
local unstarted = {}

---Reused for each pass over the scripted entities.
---@type userdata[]
local entities = {}

---Scripts that spawn scripts, which spawn scripts, and so on.
local MOST_GENERATIONS = 1000

---@param path string
---@return table class
local function load_class(path)
    local class = require(path)
    if not classes.is_class(class) then
        error(("%s:1: a script component's file must return a class, not %s; make one with "
            .. "cir.class"):format(path, native.describe(class)), 0)
    end
    return class
end

---A level has only numbers, lists and text. Gives nil for a value that does not suit.
---@param value any
---@param default any
---@return any
local function convert(value, default)
    local given, wanted = native.kind(value), native.kind(default)
    if default == classes.NO_ENTITY and given == "entity" then
        return value
    elseif default == classes.NO_ENTITY then
        return given == "string" and cir.entity.find(value) or native.to_entity(value)
    elseif wanted == "rotation" and given == "vec3" then
        return cir.rotation.from_angles((value * (math.pi / 180)):unpack())
    elseif wanted == "rotation" and given == "vec4" then
        return native.to_rotation(value)
    elseif given == wanted then
        return math.type(default) == "integer" and math.tointeger(value) or value
    end
    return nil
end

---@param entity userdata
---@return string
local function describe_entity(entity)
    local name = cir.entity.name(entity)
    return name == "" and "an entity" or ("the entity \"%s\""):format(name)
end

---@param object table
---@param name string
---@param value any
local function set_property(object, name, value)
    if value == native.REMOVED then
        object[name] = nil
        return
    end

    local record = classes.record_of(object)
    local declared = record.class.properties or {}
    local default = declared[name]
    if default == nil then
        local hint = next(declared) and native.hint(name, declared)
            or ("; declare it in %s.properties"):format(record.name)
        local message = ("%s sets \"%s\", which is no property of %s%s")
            :format(describe_entity(object.entity), name, record.name, hint)
        return native.refuse_property(object.entity, name, message)
    end

    local converted = convert(value, default)
    if converted == nil then
        local wanted = default == classes.NO_ENTITY and "an entity, or the name of one"
            or "like its default, " .. native.describe(default)
        local message = ("%s sets \"%s\" to %s, but it must be %s")
            :format(describe_entity(object.entity), name, native.describe(value), wanted)
        return native.refuse_property(object.entity, name, message)
    end
    object[name] = converted
end

---Calls a method, if the object has it, apart from whatever else is running.
---@param object table
---@param name string
local function call(object, name, ...)
    local method = object[name]
    if method then
        native.protect(classes.record_of(object), name, object.entity, method, object, ...)
    end
end

---@class Batch
---@field ended table[]
---@field made table[]

---@param batch Batch
---@param entity userdata
local function retire(batch, entity)
    local object = objects[entity]
    objects[entity] = nil
    if object and not unstarted[object] then
        table.insert(batch.ended, object)
    end
end

---Gives an entity the object that its component now asks for.
---@param batch Batch
---@param entity userdata
local function bind(batch, entity)
    local path = native.class_path(entity)
    local class = path and load_class(path)
    local old = objects[entity]
    if old and native.metatable(old) == class then
        return
    end

    retire(batch, entity)
    if not class then
        return
    end

    -- The world sends a property only once, so one that both classes have is handed on.
    local object = { entity = entity }
    for name in pairs(old and class.properties or {}) do
        object[name] = rawget(old, name)
    end
    objects[entity] = setmetatable(object, class)
    unstarted[object] = true
    table.insert(batch.made, object)
end

---Empties the world's queue. Properties are merged first, so an edit can take back a wrong one.
---@return Batch? batch Nil if there was nothing.
function scripts.collect()
    local entity, properties = native.take_change()
    if not entity then
        return nil
    end

    local batch, changed, merged = { ended = {}, made = {} }, {}, {}
    while entity do
        if not properties then
            merged[entity] = nil
            retire(batch, entity)
        elseif merged[entity] then
            for name, value in pairs(properties) do
                merged[entity][name] = value
            end
        else
            merged[entity] = properties
            changed[#changed + 1] = entity
        end
        entity, properties = native.take_change()
    end

    for _, each in ipairs(changed) do
        if merged[each] and native.protect(nil, "script", each, bind, batch, each) then
            local object = objects[each]
            for name, value in pairs(object and merged[each] or {}) do
                native.protect(classes.record_of(object), "properties", each, set_property, object,
                    name, value)
            end
        end
    end
    return batch
end

---@param batch Batch?
function scripts.announce(batch)
    for _, object in ipairs(batch and batch.ended or {}) do
        call(object, "destroy")

        -- The tasks of an entity that is gone end by themselves.
        if native.delta(object.entity) then
            tasks.cancel(object)
        end
    end

    for _, object in ipairs(batch and batch.made or {}) do
        unstarted[object] = nil
        if rawequal(objects[object.entity], object) then
            call(object, "init")
        end
    end
end

---Brings the objects up to date with the world.
function scripts.settle()
    for _ = 1, MOST_GENERATIONS do
        local batch = scripts.collect()
        if not batch then
            return
        end
        scripts.announce(batch)
    end
    error("scripts keep making more scripts; look for an init that spawns its own unit", 0)
end

---@param entity userdata
---@return table?
function scripts.object_of(entity)
    return objects[entity]
end

---Gives an event of the engine's to the entity's script, and then to the listeners.
---@param entity userdata
---@param event string
function scripts.receive(entity, event, ...)
    if objects[entity] then
        call(objects[entity], "on_" .. event, ...)
    end
    native.protect(nil, event, entity, modules.events.emit, entity, event, ...)
end

---Gives a sent event to the script of its target, or to each, and then to the listeners.
---@param target userdata?
---@param event string
function scripts.hear(target, event, ...)
    local method = "on_" .. event:gsub("::", "_")

    -- A list of its own, since this may be called from within a pass over `entities`.
    local hearers = { target }
    for i = 1, target and 1 or native.list_scripted(hearers) do
        if objects[hearers[i]] then
            call(objects[hearers[i]], method, ...)
        end
    end
    native.protect(nil, event, target, modules.events.emit, target, event, ...)
end

function scripts.update()
    for i = 1, native.list_scripted(entities) do
        local object = objects[entities[i]]
        local seconds = object and object.update and native.delta(entities[i])
        if seconds and seconds > 0 then
            call(object, "update", seconds)
            scripts.settle()
        end
    end
end

---@param view table
---@param reset_pen fun(entity: userdata)
function scripts.draw(view, reset_pen)
    for i = 1, native.list_scripted(entities) do
        local object = objects[entities[i]]
        if object and object.draw then
            reset_pen(entities[i])
            native.protect(classes.record_of(object), "draw", nil, object.draw,
                native.expose(object), view)
        end
    end
end

---Runs the files of the live scripts, for a new version of the code.
---@return fun() rebind Moves each object to what its file now returns, and cannot fail.
function scripts.load_classes()
    local loaded = {}
    for entity in pairs(objects) do
        local path = native.class_path(entity)
        loaded[entity] = path and load_class(path)
    end

    return function()
        for entity, class in pairs(loaded) do
            local object = objects[entity]
            if classes.record_of(object).file == native.class_path(entity) then
                native.set_class(object, class)
            end
        end
    end
end

return scripts
