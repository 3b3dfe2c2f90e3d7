-- A save knows a class by its name and its file, and the game may have renamed either since.
local native, modules = ...
local classes = modules.classes

local renames = {}

---@type table<userdata, table>
local objects = native.saved.scripts

---@param path string?
---@return table? class What the file returns, if that is a class.
local function class_in(path)
    local class = path and native.has_file(path) and require(path)
    return classes.is_class(class) and class or nil
end

---Points an entity's component at the file of its object's class, if its own has no class now.
---@param entity userdata
---@param record ClassRecord
local function follow_file(entity, record)
    local path = native.class_path(entity)
    if path and not class_in(path) and class_in(record.file) == record.class then
        cir.entity.set(entity, "script.class", record.file)
    end
end

---Mends what needs no guess: an entity's class renamed in its file, or found in another file.
function renames.mend_scripts()
    for entity, object in pairs(objects) do
        local record = classes.record_of(object)
        if record and classes.is_defined(record) then
            follow_file(entity, record)
        elseif record then
            native.set_class(object, class_in(native.class_path(entity)) or record.class)
        end
    end
end

---@param visit fun(value: table)
local function each_saved_table(visit)
    local queue, seen = { native.saved }, {}
    for _, holder in ipairs(queue) do
        for _, value in next, holder do
            if type(value) == "table" and not seen[value] then
                seen[value] = true
                queue[#queue + 1] = value
                visit(value)
            end
        end
    end
end

---@param name string
---@param class table
function renames.replace_class(name, class)
    native.check_may_write("cir.replace_class")
    if type(name) ~= "string" or not classes.is_class(class) then
        error(("cir.replace_class takes the old class's name and the new class, not %s and %s")
            :format(native.describe(name), native.describe(class)), 0)
    end

    each_saved_table(function(value)
        local record = classes.record_of(value)
        if record and record.name == name then
            native.set_class(value, class)
        end
    end)
end

---@param record ClassRecord
---@return string
local function describe_loss(record)
    local cause = native.has_file(record.file) and "no longer defines it"
        or "is missing or has an error"
    return ("it has objects of the class \"%s\", and \"%s\" %s; put the class back, or raise "
        .. "`version` in project.sjson and call cir.replace_class(\"%s\", NewClass) in `migrate`")
        :format(record.name, record.file, cause, record.name)
end

---@param in_use ClassRecord[]
function renames.check_classes(in_use)
    for _, record in ipairs(in_use) do
        if not classes.is_defined(record) then
            error(describe_loss(record), 0)
        end
    end
end

return renames
