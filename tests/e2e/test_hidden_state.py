"""--check-determinism finds what a script keeps outside `state`, and lets caches be."""

import pytest

from harness import assert_error

COUNTER = "local counter = {}\nlocal n = 0\nfunction counter.step() n = n + 1 return n end\n"


def check(cirrate, project, top, update, init="", status=1, frames=12):
    script = f"""local game = {{}}
{top}
function game.init(state) {init} end
function game.update(state)
    local tick = cir.time.tick()
    {update}
end
return game"""
    project.write(
        {
            "project.sjson": 'script = "main.lua"',
            "main.lua": script,
            "counter.lua": COUNTER + "return counter",
            "late.lua": "function twice(x) return 2 * x end require('counter').bonus = 1",
        }
    )
    flags = ("run", project.root, "--check-determinism")
    return cirrate.simulate(*flags, frames=frames, status=status)


@pytest.mark.parametrize("threshold", [5, 6])
def test_a_threshold_is_caught_whether_it_is_odd_or_even(cirrate, project, threshold):
    update = f"count = count + 1 state.open = count >= {threshold}"
    log = check(cirrate, project, "local other, count = 0, 0", update).log

    # The second run of the tick before is the first to reach it.
    assert_error(log, "main.lua", 2, f'tick {threshold - 1} is not deterministic: "state.open"')
    assert 'has changed "count";' in log


@pytest.mark.parametrize(
    "top, place, name",
    [
        ("local seen", "seen", "seen"),
        ("local box = { inner = {} }", "box.inner.seen", "box"),
        ("", "seen", "seen"),
        ("", "game.seen", "game.seen"),
        ("local Door = cir.class('Door')", "Door.seen", "Door.seen"),
        ("", "require('counter').seen", "module.seen"),
    ],
)
def test_a_flag_is_caught_when_it_is_used_ticks_later(cirrate, project, top, place, name):
    update = f"if tick == 3 then {place} = true end if tick == 9 then state.won = {place} end"
    log = check(cirrate, project, top, update).log
    assert 'tick 9 is not deterministic: "state.won" is true' in log
    assert f'tick 3 changes "{name}"' in log and f'has changed "{name}";' in log


def test_a_local_of_a_module_that_is_required_late_is_named(cirrate, project):
    update = "if tick > 2 then state.open = require('counter').step() > 4 end"
    assert_error(check(cirrate, project, "", update).log, "counter.lua", 2, 'has changed "n";')


def test_a_local_that_holds_a_table_of_the_state_is_caught(cirrate, project):
    init = "state.player = { x = 0 } player = state.player"
    update = "if tick == 5 then state.player.x = 1 end state.shown = player.x"
    log = check(cirrate, project, "local player", update, init).log
    assert 'tick 5 is not deterministic: "state.shown"' in log


def test_a_cache_only_warns_and_the_game_plays_as_it_does_unchecked(cirrate, project):
    update = """calls = calls + 1
        squares[tick % 3] = squares[tick % 3] or (tick % 3) ^ 2
        state.sum = (state.sum or 0) + squares[tick % 3]
        print(calls)"""
    run = check(cirrate, project, "local squares, calls = {}, 0", update, status=0, frames=4)
    assert run.output.split() == ["1", "2", "3", "4"]
    assert run.log.count('changes "squares"') == 1 and run.log.count('changes "calls"') == 1


def test_constants_and_what_a_late_module_sets_up_are_not_blamed(cirrate, project):
    top = "local KINDS = { grunt = { speed = 0 / 0 } }"
    update = """if tick > 3 then
        require('late')
        state.x = twice(tick) + require('counter').bonus
    end"""
    init = "state.kinds = #KINDS require('counter')"
    assert "warning" not in check(cirrate, project, top, update, init, status=0).log
