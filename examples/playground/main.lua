-- Three controllers in a yard full of things that move. Nearly all of it is data, in yard.level.
-- Nothing here knows how to rewind: the engine takes back the whole game, scripts included.

local forest = require("forest")
local Hand = require("hand")
local help = require("help")
local letterbox = require("letterbox")

---@class PlaygroundState
---@field hand Hand
---@field shows_help boolean
---@field is_on_tour boolean
---@field rewinds integer

local NEXT_CONTROLLER = { walker = "looker", looker = "car", car = "walker" }
local CAR_REACH = 4
local PILE_ROWS = 5
local REWIND_TICKS = 180 -- project.sjson's `rewind_reach` allows this many.

local game = {}

---@param base cir.Vector
local function build_pile(base)
    for row = 0, PILE_ROWS - 1 do
        local count = PILE_ROWS - row
        for column = 1, count do
            local offset = cir.vec3((column - (count + 1) / 2) * 0.86, 0.4 + row * 0.8, 0)
            cir.spawn("units/crate.unit", { position = base + offset, tags = { "pile" } })
        end
    end
end

local function get_in_or_out()
    local player, car = cir.player.entity(), cir.entity.find("car")
    if player ~= car then
        local hero = player:find_child("hero")
        local is_limp = hero and hero:ragdoll_is_active()
        if not is_limp and player:position():distance(car:position()) < CAR_REACH then
            cir.player.enter(car)
        end
    elseif car:up().y < 0.3 then
        car:vehicle_set_upright()
    else
        cir.player.leave()
    end
end

---@param state PlaygroundState
function game.init(state)
    state.hand = Hand()
    state.shows_help = true
    state.is_on_tour = false
    state.rewinds = 0
    cir.listen("tour::ended", "end_tour")
    build_pile(cir.entity.find("pile"):position())
    forest.plant()
end

---@param state PlaygroundState
function game.end_tour(state)
    state.is_on_tour = false
    cir.music.stop(3)
end

---@param state PlaygroundState
local function play(state)
    state.hand:update()
    if cir.action.pressed("switch") then
        cir.player.control(cir.entity.find(NEXT_CONTROLLER[cir.player.entity():name()]))
    elseif cir.action.pressed("ride") then
        get_in_or_out()
    elseif cir.action.pressed("tour") then
        state.is_on_tour = true
        cir.music.play("tour.ogg", { fade = 1 })
        cir.send("tour::begin") -- See scripts/tour.cplus.
    end
end

---@param state PlaygroundState
function game.update(state)
    if not state.is_on_tour then
        play(state)
    end

    if cir.action.pressed("pause") then
        cir.menu.open("core/menus/pause.menu")
    end
    if cir.action.pressed("help") then
        state.shows_help = not state.shows_help
    end
    if cir.action.pressed("rewind") then
        local carried = { shows_help = state.shows_help, rewinds = state.rewinds + 1 }
        cir.engine.rewind(REWIND_TICKS, carried)
    end
end

-- Only what was carried outlasts a rewind.
---@param state PlaygroundState
---@param carried { shows_help: boolean, rewinds: integer }
function game.rewound(state, carried)
    state.shows_help = carried.shows_help
    state.rewinds = carried.rewinds
end

---@param state PlaygroundState
---@param view cir.View
function game.draw(state, view)
    if state.is_on_tour then
        letterbox.draw(view, cir.entity.find("tour"))
        return
    end

    state.hand:draw(view)
    if state.shows_help then
        help.draw(view, ("%.1f s played, %d rewinds"):format(cir.time.seconds(), state.rewinds))
    end
end

return game
