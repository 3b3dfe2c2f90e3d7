-- The pocket watch. While its button is held, each tick asks the engine to go back a few, so time
-- is seen to run backwards. Nothing else in the game knows how: the engine takes back all of it,
-- except for the memory that is carried across.

local crew = require("scripts.crew")

---@class Watch
---@field charge number The seconds that it can still undo.
---@field capacity number
---@field is_rewinding boolean
---@field is_jammed boolean It has gone as far as it can, and waits for the button to be let go.
---@field raised number From 0, in the pocket, to 1, before the eyes.
---@field rewinds integer
---@field earliest integer The tick that it cannot go back beyond.
---@field owed integer The ticks that it goes on for, even if the button is let go.
---@field stopped_at integer? The tick of a setback, since when the world has stood still.
---@field taken table<string, boolean> The pickups that it has drained in this level.

---@class Memory What outlasts a rewind.
---@field watch Watch
---@field clue string?
---@field catches integer
---@field asked_for integer The tick at which it should arrive.

local CAPACITY = 20
local LEAST_AT_START = 10 -- So that no level begins hopeless.
local SECONDS_TO_RAISE = 0.2
local REACH_TICKS = 600
local TICKS_A_SNAPSHOT = 64
local TICKS_A_STEP = 3
local TICKS_AFTER_SETBACK = 90 -- A tap would otherwise leave the guard's hand on the collar.

local watch = {}

---@return Watch
function watch.new()
    return {
        charge = LEAST_AT_START,
        capacity = CAPACITY,
        is_rewinding = false,
        is_jammed = false,
        raised = 0,
        rewinds = 0,
        earliest = 0,
        owed = 0,
        taken = {},
    }
end

-- A rewind starts from the snapshot before its goal. Just after a change of level that is one of
-- the old level, which every step would have to load again.
---@param self Watch
function watch.begin_level(self)
    local now = cir.time.tick()
    self.charge = math.max(self.charge, LEAST_AT_START)
    self.earliest = now > 0 and now + TICKS_A_SNAPSHOT or 0
    self.stopped_at = nil
    self.taken = {}
end

---@param self Watch
---@param seconds number
function watch.wind(self, seconds)
    self.charge = math.min(self.charge + seconds, self.capacity)
end

---@param state VaultState
---@param tick integer
local function go_back_to(state, tick)
    ---@type Memory
    local memory = {
        watch = state.watch,
        clue = state.clue,
        catches = state.score.catches,
        asked_for = tick,
    }
    cir.engine.rewind(cir.time.tick() - tick, memory)
end

---@param self Watch
---@param present integer
---@return boolean
local function can_go_back(self, present)
    return (self.charge > 0 or self.owed > 0) and present - TICKS_A_STEP >= self.earliest
end

---@param state VaultState
---@param present integer The tick that the player last saw the world move in.
---@param seconds number Of a tick.
local function step_back(state, present, seconds)
    local self = state.watch
    if not self.is_rewinding then
        self.is_rewinding = true
        self.rewinds = self.rewinds + 1
    end
    if self.stopped_at then
        self.stopped_at = nil
        self.owed = TICKS_AFTER_SETBACK
    end

    self.owed = math.max(self.owed - TICKS_A_STEP, 0)
    self.charge = math.max(self.charge - TICKS_A_STEP * seconds, 0)
    self.raised = math.min(self.raised + seconds / SECONDS_TO_RAISE, 1)
    go_back_to(state, present - TICKS_A_STEP)
end

---@param state VaultState
---@param seconds number
function watch.update(state, seconds)
    local self = state.watch
    local is_held = crew.any(cir.action.held, "rewind")
    local is_usable = state.phase == "playing" or state.phase == "caught"
    local present = self.stopped_at or cir.time.tick() - 1
    self.earliest = math.max(self.earliest, present - REACH_TICKS)
    self.is_jammed = self.is_jammed and is_held

    local is_wanted = is_usable and not self.is_jammed and (is_held or self.owed > 0)
    if is_wanted and can_go_back(self, present) then
        step_back(state, present, seconds)
        return
    end

    if is_wanted then
        self.is_jammed = true
        cir.send("cue::play", "watch_empty", crew.leader())
    end
    self.is_rewinding = false
    self.owed = 0
    self.raised = math.max(self.raised - seconds / SECONDS_TO_RAISE, 0)
end

---Called in the past, with what was carried there.
---@param state VaultState
---@param memory Memory
function watch.arrive(state, memory)
    state.watch = memory.watch
    state.clue = memory.clue
    state.score.catches = memory.catches
    for _, thief in pairs(state.thieves) do
        thief:hold_watch(state.watch.raised)
    end

    -- A save from another version of the game has no history before it.
    if cir.time.tick() > memory.asked_for then
        state.watch.earliest = cir.time.tick()
    end
end

return watch
