-- The script of saves.menu. Where and when each game was saved is kept in the profile.

local flow = require("scripts.flow")
local texts = require("front.texts")

---@class Slot
---@field file string
---@field name string
---@field is_automatic boolean The game writes it, so here it can only be loaded.
---@field is_used boolean
---@field place string
---@field time string

local SLOT_COUNT = 5

local saves = {
    slots = {}, ---@type Slot[]
    can_load = false,
    can_save = false,
}

---@param slot Slot
local function describe(slot)
    local note = cir.profile.get("saves." .. slot.file)
    local place = slot.is_used and type(note) == "table" and texts.levels[note.level]
    local nothing = slot.is_used and "" or cir.locale.text("Empty", nil, "slot")
    slot.place = place and cir.locale.text(place) or nothing
    slot.time = place and texts.duration(tonumber(note.seconds) or 0) or ""
end

---@param file string
---@param name string
---@param is_automatic boolean
local function add_slot(file, name, is_automatic)
    local is_used = cir.engine.has_save(file)
    local slot = { file = file, name = name, is_automatic = is_automatic, is_used = is_used }
    describe(slot)
    table.insert(saves.slots, slot)
end

---@return Slot
local function selected()
    return saves.slots[math.max(cir.menu.get("slots"), 0) + 1]
end

---@param state VaultState
function saves.open(state)
    saves.slots = {}
    for number = 1, SLOT_COUNT do
        local name = cir.locale.text("Game {number}", { number = number }, "slot")
        add_slot("slot" .. number, name, false)
    end
    add_slot("quick", cir.locale.text("Quick save"), true)
    add_slot("checkpoint", cir.locale.text("Last checkpoint"), true)

    cir.menu.set("slots", 0)
    saves.select(state)
end

---@param state VaultState
function saves.select(state)
    saves.can_load = selected().is_used and cir.net.status().role ~= "client"
    saves.can_save = state.phase == "playing" and not selected().is_automatic
end

-- Up and Down move within the list, so confirming a row is the way out of it.
function saves.go_on()
    cir.menu.set_focus(saves.can_load and "load" or saves.can_save and "save" or "back")
end

---@param state VaultState
function saves.save(state)
    local slot = selected()
    flow.save(state, slot.file)
    slot.is_used = true
    describe(slot)
    saves.select(state)
end

---@param state VaultState
function saves.ask_to_save(state)
    if selected().is_used then
        cir.menu.set("replacing", true)
    else
        saves.save(state)
    end
end

function saves.load()
    cir.engine.load(selected().file)
    cir.menu.close()
    cir.menu.close("front/menus/pause.menu")
end

return saves
