"""A game's own rewinds, which depend on its state and its input alone."""

import pytest

from harness import assert_error
from remote import serve

# Rewinds at tick 200, at 110 on the second pass, and at 300 on the third.
THREE_PASSES = """local game = {}
function game.init(state) state.pass, state.sum = 1, 0 end
function game.update(state)
    state.sum = state.sum + math.random(1000) * state.pass
    if cir.time.tick() == ({ 200, 110, 300 })[state.pass] then
        cir.engine.rewind(100, { pass = state.pass + 1 })
    end
end
function game.rewound(state, carried)
    state.pass = carried.pass
    print(cir.time.tick())
end
return game"""


def write_game(project, script, reach=100):
    project.write(
        {
            "project.sjson": f'level = "a.level" script = "a.lua" rewind_reach = {reach}',
            "a.level": 'entities = [{ name = "crate" }]',
            "a.lua": script,
        }
    )


@pytest.mark.parametrize("saved_at", [0, 199, 200, 205, 409])
def test_a_save_just_before_a_rewind_changes_nothing(cirrate, project, saved_at):
    write_game(project, THREE_PASSES)
    whole = cirrate.simulate("run", project.root, frames=420)
    assert whole.output == "100\n100\n200\n"

    first = cirrate.simulate("run", project.root, "--save", "a.save", frames=saved_at)
    rest = cirrate.simulate("run", project.root, "--load", "a.save", frames=420 - saved_at)
    assert first.output + rest.output == whole.output
    assert rest.stats["state_hash"] == whole.stats["state_hash"]


def test_a_save_holds_the_rewinds_within_its_reach(cirrate, project):
    write_game(project, THREE_PASSES.replace("200, 110, 300", "200, 150, 0"), reach=150)
    whole = cirrate.simulate("run", project.root, frames=260)
    assert whole.output == "100\n50\n"

    cirrate.simulate("run", project.root, "--save", "a.save", frames=249)
    rest = cirrate.simulate("run", project.root, "--load", "a.save", frames=11)
    assert rest.stats["state_hash"] == whole.stats["state_hash"]


@pytest.mark.parametrize("setting", ["rewind.seconds=0", "rewind.megabytes=1"])
def test_the_reach_is_kept_whatever_the_budget(cirrate, project, setting):
    heavy = THREE_PASSES.replace("1, 0 end", '1, 0 state.load = ("x"):rep(1 << 20) end')
    write_game(project, heavy)
    run = cirrate.simulate("run", project.root, "--set", setting, frames=420)
    assert run.output == "100\n100\n200\n"


def test_after_an_edit_a_rewind_stops_at_the_save(cirrate, project):
    write_game(project, THREE_PASSES)
    cirrate.simulate("run", project.root, "--save", "a.save", frames=190)
    write_game(project, THREE_PASSES + " -- Edited.")
    cirrate.simulate("run", project.root, "--load", "a.save", "--save", "b.save", frames=5)
    run = cirrate.simulate("run", project.root, "--load", "b.save", frames=5)
    assert run.output == "190\n" and "warning" not in run.log


def test_a_rewind_past_the_reach_is_an_error(cirrate, project):
    write_game(project, THREE_PASSES, reach=99)
    run = cirrate.simulate("run", project.root, frames=201, status=1)
    assert_error(run.log, "a.lua", 6, "rewind_reach = 100")
    assert run.stats["tick"] == 201


def test_values_are_carried_exactly(cirrate, project):
    write_game(
        project,
        r"""local values = { 2.0, 2, (1 << 53) + 1, math.mininteger, 2.0 ^ 63, 0.1, -0.0, 1 / 0,
            "a\0\xff", false }
        return {
            update = function() cir.engine.rewind(1, { list = values }) end,
            rewound = function(state, carried)
                for i, value in ipairs(values) do
                    print(("%q"):format(carried.list[i]) == ("%q"):format(value))
                end
            end,
        }""",
    )
    assert cirrate.simulate("run", project.root, frames=1).output == "true\n" * 10


def test_a_tools_rewind_goes_unnoticed_unless_it_carries_values(cirrate, project):
    write_game(project, THREE_PASSES)
    with serve(cirrate, "run", project.root, "--no-render", "--paused") as remote:
        remote("engine.step", 70)
        before = remote("engine.stats")["state_hash"]
        remote("engine.step", 120)
        remote("engine.rewind", 120)
        assert remote("engine.stats")["state_hash"] == before

        remote("engine.rewind", 1, {"pass": 7})
        assert remote("lua.eval", "return state.pass") == 7


# The locals are outside the state, so they see every tick that is simulated again.
BACKWARDS = """local game, sums, runs = {}, {}, 0
function game.init(state) state.sum = 0 end
function game.update(state)
    runs = runs + 1
    state.sum = state.sum + (cir.input.held("a") and cir.time.tick() or 0)
    sums[cir.time.tick()] = sums[cir.time.tick()] or state.sum
    if cir.input.held("r") then cir.engine.rewind(4) end
end
function game.rewound(state)
    print(cir.time.tick(), state.sum == sums[cir.time.tick()], runs)
    runs = 0
end
return game"""


@pytest.mark.parametrize("is_loaded", [False, True])
def test_running_backwards_finds_each_state_for_a_few_ticks_a_step(
    cirrate, project, tmp_path, is_loaded
):
    write_game(project, BACKWARDS, reach=300)
    with serve(cirrate, "run", project.root, "--no-render", "--paused") as remote:
        for stretch in range(1, 25):
            remote("inject.key", "a", stretch % 2 == 1)
            remote("engine.step", stretch)
        if is_loaded:  # Which leaves one snapshot for all of the reach.
            remote("engine.save", str(tmp_path / "a.save"))
            remote("engine.load", str(tmp_path / "a.save"))

        remote("inject.key", "r", True)
        remote("engine.step", 90)
        steps = [line.split() for line in remote.game.output().splitlines()]

    assert [int(tick) for tick, _, _ in steps] == list(range(297, 27, -3))
    assert {is_same for _, is_same, _ in steps} == {"true"}
    assert sum(int(runs) for _, _, runs in steps[2:]) < 88 * 13
