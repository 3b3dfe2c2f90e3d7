-- Classes. A name stands for one table for as long as the machine lives, and a reload refills that
-- table, so live objects get the new methods and a save needs only the name.
local native = ...

local classes = {}

---@class ClassRecord
---@field name string
---@field file string The one whose top level defines it. Empty for the engine's own.
---@field line integer
---@field version integer? The version of the game's code that last defined it.
---@field parent table?
---@field class table

---@type table<table, ClassRecord>
local records = native.class_records

---@type table<string, ClassRecord>
local named = {}

local version = 0
local last_version = 0
local attempt_count = 0

---While a new version is on trial: what each class that it has redefined was before.
---@type { record: ClassRecord, old_record: table, old_fields: table }[]?
local undo = nil

---The methods that every class inherits. Other modules add to them.
local Object = {}
classes.Object = Object

---The default of a property that names an entity.
classes.NO_ENTITY = setmetatable({}, { __metatable = false })

local property_kinds = {
    boolean = true, number = true, string = true,
    vec2 = true, vec3 = true, vec4 = true, rotation = true,
}

---@param from table
---@param to table
---@return table to
local function copy_fields(from, to)
    for key, value in next, from do
        rawset(to, key, value)
    end
    return to
end

---@param fields table
---@return table fields
local function empty(fields)
    for key in next, fields do
        rawset(fields, key, nil)
    end
    return fields
end

---A default lives in the class, so it is code: editing it changes each object that lacks its own.
---@param class table
---@param properties table
---@param name any
---@param default any
local function declare_property(class, properties, name, default)
    if type(name) ~= "string" or name == "entity" or name == "class" then
        error(("%s cannot be the name of a property"):format(native.describe(name)), 0)
    end

    if default ~= classes.NO_ENTITY then
        default = native.to_vector(default) or default
        if not property_kinds[native.kind(default)] then
            error(("the property \"%s\" must be a boolean, a number, text, a vector, a rotation or "
                .. "cir.NO_ENTITY, not %s"):format(name, native.describe(default)), 0)
        end
        rawset(class, name, default)
    end
    rawset(properties, name, default)
end

---@param class table
---@param key any
---@param value any
local function add_to_class(class, key, value)
    if key ~= "properties" then
        rawset(class, key, value)
        return
    end
    if type(value) ~= "table" then
        error("`properties` must be a table of names and their defaults", 0)
    end

    local properties = copy_fields(class.properties or {}, {})
    for name, default in pairs(value) do
        declare_property(class, properties, name, default)
    end
    rawset(class, key, setmetatable(properties, {
        __newindex = function(_, name, default)
            declare_property(class, properties, name, default)
        end,
    }))
end

---@param class table
---@return table object
function Object.new(class, ...)
    if not records[class] then
        error("call `new` on a class, with a colon, as in Enemy:new()", 0)
    end

    local object = setmetatable({}, class)
    if object.init then
        object:init(...)
    end
    return object
end

---@param record ClassRecord
local function link(record)
    setmetatable(record.class, {
        __index = record.parent or Object,
        __newindex = add_to_class,
        __call = Object.new,
    })
end

---Leaves a class with only what it inherits.
---@param record ClassRecord
---@param parent table?
local function reset(record, parent)
    if undo then
        undo[#undo + 1] = {
            record = record,
            old_record = copy_fields(record, {}),
            old_fields = copy_fields(record.class, {}),
        }
    end

    -- Lua looks for a metamethod in the metatable itself, so these are not inherited unaided.
    local class = empty(record.class)
    for key, value in next, parent or {} do
        if type(key) == "string" and key:sub(1, 2) == "__" then
            rawset(class, key, value)
        end
    end

    rawset(class, "__index", class)
    rawset(class, "__name", record.name)
    rawset(class, "super", parent)
    record.parent = parent
    link(record)
end

---The class of a name. One that no file has defined yet starts out with no methods of its own.
---@param name string
---@param file string
---@return table class
function classes.named(name, file)
    if not named[name] then
        local record = { name = name, file = file, line = 1, class = {} }
        named[name] = record
        records[record.class] = record
        reset(record, nil)

        -- From here on the sandbox watches it, as it does any metatable.
        setmetatable({}, record.class)
    end
    return named[name].class
end

---@param name string
---@param parent table?
---@return table class
function classes.define(name, parent, ...)
    if type(name) ~= "string" or name == "" or name:sub(1, 4) == "cir." then
        error(("cir.class takes the class's name, not %s"):format(native.describe(name)), 0)
    end
    if parent ~= nil and not records[parent] or select("#", ...) > 0 then
        error(("\"%s\" can inherit from one class, made by cir.class, not from %s")
            :format(name, native.describe(parent)), 0)
    end

    local file, line = native.loading_place()
    if not file then
        error(("define \"%s\" at the top level of a file, so that a save can find it again")
            :format(name), 0)
    end

    local record = records[classes.named(name, file)]
    if record.version == version and (record.file ~= file or record.line ~= line) then
        error(("there is already a class \"%s\", at %s line %d; saves know a class by its name, "
            .. "so give this one another"):format(name, record.file, record.line), 0)
    end
    if parent and classes.inherits(parent, record.class) then
        error(("\"%s\" cannot inherit from itself"):format(name), 0)
    end

    reset(record, parent)
    record.file, record.line, record.version = file, line, version
    return record.class
end

---@param class table?
---@param ancestor table
---@return boolean
function classes.inherits(class, ancestor)
    while class and class ~= ancestor do
        class = records[class].parent
    end
    return class ~= nil
end

---@param value any
---@return ClassRecord? record Nil unless the value is an object, or a view of one.
function classes.record_of(value)
    return records[native.metatable(value)]
end

---@param value any
---@return boolean
function classes.is_class(value)
    return records[value] ~= nil
end

---@param class table
---@return boolean
function Object:is(class)
    local record = classes.record_of(self)
    return record ~= nil and classes.inherits(record.class, class)
end

---@param record ClassRecord?
---@return table<string, function> methods Those that the game wrote, inherited ones too.
function classes.methods(record)
    local methods = {}
    while record do
        for name, method in next, record.class do
            methods[name] = type(method) == "function" and method or nil
        end
        record = records[record.parent]
    end
    return methods
end

---@param record ClassRecord
---@return boolean
function classes.is_defined(record)
    return record.file == "" or record.version == version
end

---Runs the file of each class that has objects but no definition in this version of the code.
---@param in_use ClassRecord[]
function classes.define_missing(in_use)
    for _, record in ipairs(in_use) do
        local is_missing = not classes.is_defined(record)
        if is_missing and record.file ~= native.script_path() and native.has_file(record.file) then
            require(record.file)
        end

        -- Another process would not have its old methods either.
        if is_missing and record.version ~= version then
            reset(record, nil)
        end
    end
end

function classes.begin_version()
    undo = {}
    last_version = version
    attempt_count = attempt_count + 1
    version = attempt_count
end

function classes.keep_version()
    undo = nil
end

function classes.abandon_version()
    if not undo then
        return
    end

    for i = #undo, 1, -1 do
        local record = copy_fields(undo[i].old_record, empty(undo[i].record))
        copy_fields(undo[i].old_fields, empty(record.class))
        link(record)
    end
    version = last_version
    undo = nil
end

return classes
