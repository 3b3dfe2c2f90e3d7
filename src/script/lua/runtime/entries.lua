-- What the engine calls, by name: see runtime.h. The game's code runs only through native.protect,
-- so an error ends one callback, and the rest of the tick goes on.
local native, modules = ...
local classes, library, scripts = modules.classes, modules.library, modules.scripts

local entries = {}

local state = native.saved.state

---@param name string
local function call_game(name, ...)
    local callback = native.game()[name]
    if callback then
        native.protect(nil, name, nil, callback, ...)
    end
end

---The level's scripts exist, with their properties, before any `init` runs.
function entries.start()
    local batch = scripts.collect()
    call_game("init", state)
    scripts.announce(batch)
    scripts.settle()
end

---@param seconds number
function entries.tick(seconds)
    scripts.settle()
    modules.tasks.advance(scripts.settle)
    call_game("update", state, seconds)
    scripts.settle()
    scripts.update()
end

function entries.receive()
    scripts.settle()
    scripts.receive(native.take_event())
    scripts.settle()
end

function entries.hear(...)
    scripts.settle()
    scripts.hear(...)
    scripts.settle()
end

---@return boolean
function entries.has_work()
    return native.game().update ~= nil or modules.tasks.has_timed()
end

---@param entity userdata
local function reset_pen(entity)
    local canvas = rawget(cir, "canvas")
    if canvas then
        canvas.reset()
        canvas.set_world(cir.entity.world(entity))
    end
end

function entries.draw()
    if native.game().draw then
        call_game("draw", native.expose(state), library.view)
    end
    scripts.draw(library.view, reset_pen)
end

---@param from_version number
function entries.migrate(from_version)
    call_game("migrate", state, math.tointeger(from_version))
end

---@param has_carried number 1 or 0.
function entries.rewound(has_carried)
    local carried
    if has_carried == 1 then
        carried = cir.engine.carried()
    end
    call_game("rewound", state, carried)
    scripts.settle()
end

entries.begin_version = classes.begin_version
entries.abandon_version = classes.abandon_version
entries.class_named = classes.named
entries.mend_scripts = modules.renames.mend_scripts
entries.check_classes = modules.renames.check_classes

---@param in_use ClassRecord[]
function entries.finish_version(in_use)
    local rebind = scripts.load_classes()
    classes.define_missing(in_use)
    native.check_metatables()
    rebind()
    classes.keep_version()
end

---@param in_use ClassRecord[]
function entries.define_missing(in_use)
    classes.define_missing(in_use)
end

---@param name string
function entries.call_helper(name, ...)
    return library.helpers[name](...)
end

---@param send fun(name: string, ...): ... Runs `call_helper` in the game's machine.
function entries.become_guest(send)
    library.install(function(_, name)
        return function(...)
            return send(name, ...)
        end
    end)
end

return entries
