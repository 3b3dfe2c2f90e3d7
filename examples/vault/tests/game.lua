-- The whole game, from the title to the far side of the bridge.

local play = require("tests.support.player")

local LEVELS = { "hall", "archive", "vault", "escape" }
local WHOLE_GAME = { tick_limit = 200000 }
local DETOUR_TICKS = 30
local MOVES_BETWEEN_DETOURS = 4

local function play_to_the_end()
    test.step()
    cir.inject.choice("start")
    for _, level in ipairs(LEVELS) do
        play.await_level(level)
        play.follow_route(level)
    end
    test.equal({ state.phase, state.has_star, state.score.catches }, { "won", true, 0 })
end

---@return string # The hash of where it leads.
local function blunder()
    test.tilt("move", { 1, -1 }, DETOUR_TICKS)
    return test.hash()
end

-- Each way back must find the very state that was left, and the same input the same future.
local function stray_and_come_back()
    local before = test.hash()
    test.save()
    local after = blunder()
    test.differs(after, before)

    test.load()
    test.equal(test.hash(), before, "the loaded game")
    test.equal(blunder(), after, "the loaded game's future")

    test.rewind(DETOUR_TICKS)
    test.equal(test.hash(), before, "the rewound game")
end

test.case("the whole game is won by input alone", WHOLE_GAME, play_to_the_end)

test.case("the whole game is won again, with saves, loads and rewinds", WHOLE_GAME, function()
    local moves, detours = 0, 0
    local has_used_watch_in = {}

    function play.before_move()
        moves = moves + 1
        if moves % MOVES_BETWEEN_DETOURS ~= 0 or state.watch.is_rewinding then
            return
        end

        stray_and_come_back()
        detours = detours + 1
        if not has_used_watch_in[state.level] and cir.time.tick() >= state.watch.earliest then
            has_used_watch_in[state.level] = true
            local place = cir.player.entity():position()
            blunder()
            play.rewind(DETOUR_TICKS / 60)
            test.near(cir.player.entity():position(), place, 0, "where the watch leads back to")
        end
    end

    play_to_the_end()
    test.check(detours >= #LEVELS and state.watch.rewinds >= #LEVELS, "detours in every level")
end)
