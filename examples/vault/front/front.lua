-- The front of the house: menus, the HUD and sound. It watches the game and hears its events, and
-- no rule of the game depends on it.

local dial = require("front.dial")
local look_speed = require("front.look_speed")
local sound = require("front.sound")

local LAST_PLAYER = 3
local HUD = "front/menus/hud.menu"
local PAUSE = "front/menus/pause.menu"
local SAVED = "front/menus/saved.menu"

-- The menu that belongs to each phase.
local SCREENS = {
    title = "front/menus/title.menu",
    lost = "front/menus/lost.menu",
    won = "front/menus/won.menu",
}

---A listener has to be a method of something that can be saved.
---@class Usher: cir.Object
local Usher = cir.class("Usher")

function Usher:init()
    self:listen("heist::seated", "give_hud")
    self:listen("cue::play", "play")
    self:listen("alarm::raised", "start_bells")
    self:listen("alarm::ended", "stop_bells")
    self:listen("choice::look_speed", "set_look_speed")
end

---@param entity cir.Entity
function Usher.give_hud(_, entity)
    entity:add("menu")
    entity:set("menu.file", HUD)
end

---@param name string
---@param entity cir.Entity?
function Usher.play(_, name, entity)
    sound.play(name, entity)
end

function Usher.start_bells()
    sound.ring_bells(true)
end

function Usher.stop_bells()
    sound.ring_bells(false)
end

---@param speed number
---@param player integer
function Usher.set_look_speed(_, speed, player)
    look_speed.apply(speed, player)
end

local front = {}

function front.init()
    Usher()
    sound.init()
    cir.variable.set("hud.bakes", false) -- In a first run it would lie over the objective.
end

---@param state VaultState
function front.update(state)
    sound.update(state)
    for player = 0, LAST_PLAYER do
        if cir.action.pressed("pause", player) and not SCREENS[state.phase] then
            cir.menu.open_for(PAUSE, player)
        end
        if cir.action.pressed("quick_save", player) and state.phase == "playing" then
            cir.menu.show(SAVED)
        end
    end
end

-- Menus are not state. Matching them to the phase in each frame also serves a game that has just
-- been loaded or joined.
---@param state VaultState
local function show_screen(state)
    for phase, screen in pairs(SCREENS) do
        if phase ~= state.phase then
            cir.menu.close(screen)
        elseif not cir.menu.is_open(screen) then
            cir.menu.close(PAUSE)
            cir.menu.open(screen)
        end
    end
end

---@param state VaultState
function front.draw(state)
    show_screen(state)

    local is_in_view = cir.menu.top() == "" and state.phase ~= "loading"
    sound.draw(is_in_view and state.watch.is_rewinding)
    if is_in_view then
        dial.draw(state)
    end
end

return front
