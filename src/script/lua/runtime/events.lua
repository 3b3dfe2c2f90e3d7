-- Events: a name that reaches its listeners at once, in the order that they began to listen.
local native, modules = ...
local tasks = modules.tasks

local events = {}

---@class Listener: Task
---@field source any Whose events it hears. Nil: anyone's.
---@field has_heard true? One with no method is a sequence's, and only notes the event.

---@type table<string, Listener[]>
local listeners = native.saved.listeners

---@param event any
---@return string event
function events.check_name(event)
    if type(event) ~= "string" then
        error(("expected the name of an event, not %s"):format(native.describe(event)), 0)
    end
    return event
end

---An entity and its script speak as one.
---@param source any
---@return any
function events.identify(source)
    if source ~= nil and type(source) ~= "table" and native.kind(source) ~= "entity" then
        error(("an event comes from an entity or an object, not from %s")
            :format(native.describe(source)), 0)
    end
    return type(source) == "table" and source.entity or source
end

---@param owner table?
---@param event string
---@param method string?
---@param source any
---@return Listener
function events.add_listener(owner, event, method, source)
    local listener = tasks.add(owner, { event = event, method = method, source = source })
    listeners[event] = listeners[event] or {}
    table.insert(listeners[event], listener)
    return listener
end

---@param owner table?
---@param event string
---@param method string
---@param source any
---@return Listener
function events.listen(owner, event, method, source)
    return events.add_listener(owner, events.check_name(event), tasks.check_method(owner, method),
        events.identify(source))
end

---@param listener Listener
local function deliver(listener, ...)
    if not listener.method then
        listener.has_heard, listener.is_ended = true, true
        return
    end

    local method, receiver = tasks.resolve(listener.owner, listener.method)
    return method(receiver, ...)
end

---A listener that is added meanwhile waits for the next event.
---@param source any
---@param event string
function events.emit(source, event, ...)
    source = events.identify(source)
    local list = listeners[events.check_name(event)]
    for i = 1, list and #list or 0 do
        local listener = list[i]
        local is_wanted = listener.source == nil or rawequal(listener.source, source)
        if is_wanted and tasks.is_running(listener) then
            deliver(listener, ...)
        end
    end
end

---Forgets an event's listeners that have ended.
---@param event string
function events.sweep(event)
    local kept = {}
    for _, listener in ipairs(listeners[event] or {}) do
        if not listener.is_ended then
            kept[#kept + 1] = listener
        end
    end
    listeners[event] = kept[1] and kept or nil
end

return events
