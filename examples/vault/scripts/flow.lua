-- The course of a game: from the title through each level, to being won or lost.
--
--     title -> loading -> playing -> won
--                 ^        |  ^
--                 +--------+  | the watch
--                          v  |
--                         caught -> lost

local crew = require("scripts.crew")
local guide = require("scripts.guide")
local levels = require("scripts.levels")
local look = require("look.look")
local watch = require("scripts.watch")

---@alias Setback "caught"|"fell"|"late"

local CHECKPOINT_SLOT = "checkpoint"
local QUICK_SLOT = "quick"
local SECONDS_TO_DECIDE = 5

local flow = {}

-- The world's clock runs only while there is something to play, or the title to look at.
---@param state VaultState
---@param phase string
local function set_phase(state, phase)
    state.phase = phase
    cir.world.set_paused(cir.world.main(), phase ~= "playing" and phase ~= "title")
end

---@param state VaultState
local function forget_game(state)
    state.watch = watch.new()
    state.score = { seconds = 0, alarms = 0, catches = 0 }
    state.clue = nil
end

---Sets the state up for a level that has just loaded.
---@param state VaultState
---@param name string
local function begin_level(state, name)
    state.level = name
    state.next_level = nil
    state.thieves = {}
    state.objective = levels[name].objective
    state.setback = nil
    state.seconds_to_decide = 0
    state.has_star = name == "escape"
    state.is_alarm_on = false
    guide.show_hint(state, levels[name].hint)
    watch.begin_level(state.watch)
    set_phase(state, name == "title" and "title" or "playing")
end

---Starts to load a level, which is played as soon as it is there.
---@param state VaultState
---@param name string
function flow.go_to(state, name)
    state.next_level = name
    set_phase(state, "loading")
end

-- That a package has loaded arrives as input, so a replay and every peer go on in the same tick.
---@param state VaultState
local function go_on_when_loaded(state)
    local old, new = levels[state.level], levels[state.next_level]
    if not crew.any(cir.package.ready, new.package) then
        cir.package.load(new.package)
        return
    end

    cir.level.replace(new.file, true)
    if old ~= new then
        cir.package.unload(old.package)
    end
    begin_level(state, state.next_level)
    flow.save_checkpoint(state)
end

-- `--level` and a test's `level` option start the game anywhere.
---@param state VaultState
function flow.init(state)
    forget_game(state)
    begin_level(state, "hall") -- For a level of somebody's own.
    for name, level in pairs(levels) do
        if cir.level.is_loaded(level.file) then
            begin_level(state, name)
        end
    end
    flow.save_checkpoint(state)
end

---@param state VaultState
---@param seconds number
function flow.update(state, seconds)
    if state.phase == "loading" then
        go_on_when_loaded(state)
    elseif state.phase == "caught" then
        state.seconds_to_decide = math.max(state.seconds_to_decide - seconds, 0)
        if state.seconds_to_decide == 0 then
            set_phase(state, "lost")
        end
    elseif state.phase == "playing" then
        state.score.seconds = state.score.seconds + seconds
        if crew.any(cir.action.pressed, "quick_save") then
            flow.save(state, QUICK_SLOT)
            cir.send("cue::play", "checkpoint", crew.leader())
        end
    end

    if crew.any(cir.action.pressed, "quick_load") then
        cir.engine.load(QUICK_SLOT)
    end
end

---@param state VaultState
function flow.start(state)
    if state.phase == "title" then
        forget_game(state)
        flow.go_to(state, levels.title.next)
    end
end

function flow.retry()
    cir.engine.load(CHECKPOINT_SLOT)
end

---@param state VaultState
function flow.restart_level(state)
    if state.phase ~= "loading" then
        flow.go_to(state, state.level)
    end
end

---@param state VaultState
function flow.return_to_title(state)
    flow.go_to(state, "title")
end

---@param state VaultState
function flow.finish_level(state)
    local name = levels[state.level].next
    if state.phase == "playing" and (state.has_star or not levels[name].is_driven) then
        flow.go_to(state, name)
    end
end

---Also notes where and when, for the menu of saves.
---@param state VaultState
---@param slot string
function flow.save(state, slot)
    cir.engine.save(slot)
    cir.profile.set("saves." .. slot, { level = state.level, seconds = state.score.seconds })
end

---@param state VaultState
function flow.save_checkpoint(state)
    if state.phase == "playing" then
        flow.save(state, CHECKPOINT_SLOT)
    end
end

---Stops the world for a moment, in which the watch can undo what went wrong.
---@param state VaultState
---@param setback Setback
function flow.set_back(state, setback)
    if state.phase ~= "playing" then
        return
    end

    state.setback = setback
    state.seconds_to_decide = SECONDS_TO_DECIDE
    state.score.catches = state.score.catches + 1
    state.watch.stopped_at = cir.time.tick()
    set_phase(state, state.watch.charge > 0 and "caught" or "lost")
    cir.send("cue::play", "caught", crew.leader())
end

---@param state VaultState
function flow.win(state)
    if state.phase == "playing" then
        set_phase(state, "won")
    end
end

---@param state VaultState
function flow.raise_alarm(state)
    if not state.is_alarm_on then
        state.is_alarm_on = true
        state.score.alarms = state.score.alarms + 1
        look.set_alarm(true)
    end
end

---@param state VaultState
function flow.end_alarm(state)
    state.is_alarm_on = false
    look.set_alarm(false)
end

return flow
