-- The script of saves.menu. A slot's name and time are kept in the profile, beside its save.

---@class SaveSlot
---@field is_used boolean
---@field name string
---@field minutes integer

local SLOT_COUNT = 6

local saves = {
    slots = {}, ---@type SaveSlot[]
    is_slot_used = false,
}

---@param number integer
---@return string
local function file_of(number)
    return "slot" .. number
end

---@param number integer
---@return string
local function profile_key_of(number)
    return "menus." .. file_of(number)
end

---@param number integer
---@return SaveSlot
local function read_slot(number)
    local is_used = cir.engine.has_save(file_of(number))
    local kept = is_used and cir.profile.get(profile_key_of(number))
    kept = type(kept) == "table" and kept or {}
    return {
        is_used = is_used,
        name = tostring(kept.name or ""),
        minutes = math.tointeger(kept.minutes) or 0,
    }
end

---@return integer
local function selected()
    return math.max(cir.menu.get("slots"), 0) + 1
end

function saves.open()
    for number = 1, SLOT_COUNT do
        saves.slots[number] = read_slot(number)
    end
    cir.menu.set("slots", selected() - 1)
    saves.select()
end

function saves.select()
    local slot = saves.slots[selected()]
    saves.is_slot_used = slot.is_used
    cir.menu.set("name", slot.name)
end

-- Up and Down move within the list, so confirming a row is the way out of it.
function saves.go_on()
    cir.menu.set_focus(saves.is_slot_used and "load" or "name")
end

function saves.save()
    local number = selected()
    local name = cir.menu.get("name")
    if name == "" then
        name = cir.locale.text("Game {number}", { number = number }, "slot")
    end

    local minutes = math.floor(cir.time.seconds() / 60)
    cir.engine.save(file_of(number))
    cir.profile.set(profile_key_of(number), { name = name, minutes = minutes })
    saves.slots[number] = { is_used = true, name = name, minutes = minutes }
    saves.select()
end

function saves.ask_to_save()
    if saves.is_slot_used then
        cir.menu.set("replacing", true)
    else
        saves.save()
    end
end

function saves.load()
    cir.engine.load(file_of(selected()))
    cir.menu.close()
    cir.menu.close("core/menus/pause.menu")
end

return saves
