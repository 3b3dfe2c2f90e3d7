"""Saves, recordings, rewinding, `diff` and --check-determinism, as a user meets them."""

import json
import resource
import signal
import subprocess
import urllib.request

import pytest

from harness import PATIENCE_SECONDS, ROOT, assert_error

SCRIPT = """local game = {}
function game.init(state)
    state.ticks = 0
    state.crate = cir.entity.find("crate")
end
function game.update(state)
    state.ticks = state.ticks + 1
    state.roll = math.random(1000000)
    cir.entity.set_position(state.crate, { state.ticks, 0, 0 })
    --UPDATE
end
--MORE
return game"""


def write_game(project, update="", more="", version=0, reach=0):
    project.write(
        {
            "project.sjson": f'name = "A/B" version = {version} rewind_reach = {reach} '
            'level = "a.level" script = "a.lua"',
            "a.level": 'entities = [{ name = "crate" light = { intensity = 5 } }]',
            "a.lua": SCRIPT.replace("--UPDATE", update).replace("--MORE", more),
        },
        by_rename=True,
    )


class Socket:
    def __init__(self, running, port_file):
        running.wait_until(port_file.exists, "the port file")
        self.address = json.loads(port_file.read_text())

    def ask(self, method, *params):
        request = urllib.request.Request(
            f"http://127.0.0.1:{self.address['port']}/rpc",
            json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode(),
            {"Authorization": f"Bearer {self.address['token']}"},
        )
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(request, timeout=PATIENCE_SECONDS) as answer:
            return json.load(answer)

    def __call__(self, method, *params):
        answer = self.ask(method, *params)
        assert "error" not in answer, answer
        return answer["result"]

    def hash(self):
        return self("engine.stats")["state_hash"]


def paused(project, tmp_path, *flags):
    port_file = tmp_path / "port"
    return ("run", project.root, "--no-render", "--paused", "--port-file", port_file, *flags)


def test_a_loaded_game_goes_on_as_if_it_had_never_stopped(cirrate, project):
    write_game(project, 'if state.ticks == 3 then cir.entity.create("late", state.crate) end')
    whole = cirrate.simulate("run", project.root, "--seed", 9, frames=12)
    cirrate.simulate("run", project.root, "--seed", 9, "--save", "a.save", frames=5)
    rest = cirrate.simulate("run", project.root, "--load", "a.save", frames=7)

    assert (rest.stats["tick"], rest.stats["state_hash"]) == (12, whole.stats["state_hash"])


def test_a_save_of_the_first_format_still_loads(cirrate, project):
    """The file is of `write_game` after 5 ticks. Never write it anew: players keep theirs too."""
    write_game(
        project,
        """print(state.ticks, cir.time.tick(), cir.entity.name(state.crate))
        print(cir.entity.get(state.crate, "light.intensity") == 5)""",
    )
    kept = ROOT / "tests" / "fixtures" / "format1.save"
    run = cirrate.simulate("run", project.root, "--load", kept, frames=1)
    assert run.output == "6\t6\tcrate\ntrue\n"


def test_a_script_may_load_and_rewind_the_game_that_it_runs_in(cirrate, project, tmp_path):
    write_game(project)
    with cirrate.start(*paused(project, tmp_path)) as running:
        call = Socket(running, tmp_path / "port")
        call("lua.eval", 'cir.engine.step(4) cir.engine.save("a.save") cir.engine.step(9)')
        call("lua.eval", 'cir.engine.load("a.save") cir.engine.step(3) cir.engine.rewind(1)')
        assert call("lua.eval", "return state.ticks") == 6


def test_a_step_restarts_the_game_where_the_main_loop_does(cirrate, project, tmp_path):
    write_game(project, "if state.ticks == 3 then cir.engine.restart() end")
    looped = cirrate.simulate("run", project.root, frames=8).stats
    with cirrate.start(*paused(project, tmp_path)) as running:
        call = Socket(running, tmp_path / "port")
        assert call("engine.step", 8) == 2
        assert call.hash() == looped["state_hash"]

        restarting = call.ask("lua.eval", "cir.engine.step(2) state.ticks = 9")
        assert "replaced" in restarting["error"]["message"]
        assert call("lua.eval", "return state.ticks") == 1


def test_a_step_runs_the_line_of_a_bound_key_first(cirrate, project, tmp_path):
    write_game(project)
    with cirrate.start(*paused(project, tmp_path)) as running:
        call = Socket(running, tmp_path / "port")
        call("console.run", "bind f7 state.ticks = 100")
        code = 'cir.inject.key("f7", true) cir.engine.step(2) return state.ticks'
        assert call("lua.eval", code) == 102


def test_an_endless_loop_of_steps_is_stopped(cirrate, project, tmp_path):
    write_game(project)
    with cirrate.start(*paused(project, tmp_path)) as running:
        call = Socket(running, tmp_path / "port")
        reply = call.ask("lua.eval", "while true do cir.engine.step(1) end")
        assert "endless loop" in reply["error"]["message"]
        assert call("engine.step", 1) <= 50002


def test_an_older_save_is_migrated_and_a_newer_one_refused(cirrate, project):
    migrate = 'function game.migrate(state, from) print("from " .. from, state.ticks) end'
    write_game(project, version=2)
    cirrate.simulate("run", project.root, "--save", "a.save", frames=4)

    write_game(project, more=migrate, version=3)
    assert cirrate.simulate("run", project.root, "--load", "a.save").output == "from 2\t4\n"

    write_game(project, more=migrate, version=1)
    refused = cirrate("run", project.root, "--no-render", "--load", "a.save", status=1)
    assert_error(refused.stderr, "a.save", mentions="newer")


def test_a_save_that_cannot_be_written_leaves_the_old_one(cirrate, project, tmp_path):
    def fill_the_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    write_game(project)
    path = tmp_path / "saves" / "a.save"
    path.parent.mkdir()
    cirrate.simulate("run", project.root, "--save", path)
    old = path.read_bytes()

    done = subprocess.run(
        [cirrate.program, "run", project.root, "--no-render", "--frames", "9", "--save", path],
        env=cirrate.environment,
        preexec_fn=fill_the_disk,
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
        check=False,
    )
    assert done.returncode == 1
    assert_error(done.stderr, "a.save")
    assert path.read_bytes() == old and list(path.parent.iterdir()) == [path]


def test_a_process_killed_while_it_saves_leaves_the_old_file(cirrate, project, tmp_path):
    def die_part_way():
        """The kernel ends the process at its first write past this size."""
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    write_game(project)
    path = tmp_path / "saves" / "a.save"
    path.parent.mkdir()
    cirrate.simulate("run", project.root, "--save", path)
    old = path.read_bytes()

    done = subprocess.run(
        [cirrate.program, "run", project.root, "--no-render", "--frames", "9", "--save", path],
        env=cirrate.environment,
        preexec_fn=die_part_way,
        capture_output=True,
        timeout=PATIENCE_SECONDS,
        check=False,
    )
    assert done.returncode == -signal.SIGXFSZ
    assert sorted(file.stat().st_size for file in path.parent.iterdir()) == [100, len(old)]
    assert path.read_bytes() == old

    cirrate.simulate("run", project.root, "--save", path, frames=9)
    assert path.read_bytes() != old


def test_diff_names_each_field_that_differs(cirrate, project):
    write_game(project, 'cir.entity.set(state.crate, "light.intensity", state.ticks * 10)')
    cirrate.simulate("run", project.root, "--save", "a.save", frames=1)
    cirrate.simulate("run", project.root, "--save", "b.save", frames=2)

    lines = cirrate("diff", "a.save", "b.save", status=1).stdout.splitlines()
    assert "time.tick: 1 -> 2" in lines
    assert "crate[1].position: [1 0 0] -> [2 0 0]" in lines
    assert "crate[1].light.intensity: 10 -> 20" in lines
    assert "state.ticks: 1 -> 2" in lines
    assert not any("scale" in line for line in lines)

    assert cirrate("diff", "a.save", "a.save").stdout == ""
    cirrate("diff", "a.save", status=2)


def test_a_replay_names_the_first_tick_that_differs(cirrate, project):
    write_game(project)
    recorded = cirrate.simulate("run", project.root, "--seed", 4, "--record", "a.play", frames=30)
    replayed = cirrate.simulate("run", project.root, "--replay", "a.play", frames=30)
    assert replayed.stats["state_hash"] == recorded.stats["state_hash"]

    write_game(project, "if state.ticks >= 17 then state.extra = 1 end")
    failed = cirrate("run", project.root, "--no-render", "--replay", "a.play", status=1)
    assert_error(failed.stderr, "a.play", mentions="tick 17;")


def test_check_determinism_catches_state_hidden_in_a_local(cirrate, project):
    write_game(project, "print(state.ticks)")
    checked = cirrate.simulate("run", project.root, "--check-determinism", frames=3)
    assert checked.output == "1\n2\n3\n"

    hidden = SCRIPT.replace("--UPDATE", "count = count + 1 state.seen = count")
    project.write({"a.lua": "local count = 0\n" + hidden})
    log = cirrate.simulate("run", project.root, "--check-determinism", status=1).log
    assert "tick 1 " in log and '"state.seen" is 1' in log


def test_a_script_rewinds_and_carries_values_across(cirrate, project):
    write_game(
        project,
        """local carried = cir.engine.carried()
        print(state.ticks, carried and carried.lives)
        if state.ticks == 3 and not carried then cir.engine.rewind(2, { lives = "two" }) end""",
        reach=2,
    )
    run = cirrate.simulate("run", project.root, "--record", "a.play", frames=5)
    assert run.output == "1\tnil\n2\tnil\n3\tnil\n2\ttwo\n3\ttwo\n"
    assert cirrate("run", project.root, "--no-render", "--replay", "a.play").stdout == run.output


def test_a_script_keeps_slots_and_a_profile_in_the_users_folder(cirrate, project, tmp_path):
    write_game(
        project,
        """if state.ticks == 2 then cir.engine.save("quick") end
        if state.ticks == 4 then cir.engine.load("quick") end
        cir.profile.raise("best", state.ticks)""",
    )
    assert cirrate.simulate("run", project.root, frames=5).stats["tick"] == 3

    folder = tmp_path / "data" / "cirrate" / "games" / "A_B"
    assert sorted(path.name for path in folder.iterdir()) == ["profile.json", "quick.save"]

    write_game(project, more='function game.draw() print(cir.profile.get("best") == 4) end')
    assert cirrate.simulate("run", project.root, frames=1).output == "true\n"


@pytest.mark.parametrize(
    "call, mentions",
    [
        ('cir.engine.save("../out")', "slot"),
        ('cir.engine.load("/a")', "slot"),
        ('cir.profile.get("best")', "machine"),
        ("cir.engine.step(1)", "engine.step"),
    ],
)
def test_a_tick_cannot_reach_outside_the_game(cirrate, project, call, mentions):
    write_game(project, call)
    assert_error(cirrate.simulate("run", project.root, status=1).log, "a.lua", 10, mentions)


def test_outside_writes_are_rewound_to_and_replayed(cirrate, project, tmp_path):
    write_game(project)
    with cirrate.start(*paused(project, tmp_path, "--record", "a.play")) as running:
        call = Socket(running, tmp_path / "port")
        call("engine.step", 10)
        call("lua.eval", "state.ticks = 500")
        call("engine.step", 5)
        after_write = call.hash()
        call("engine.step", 100)

        call("engine.rewind", 100)
        assert call.hash() == after_write
        assert "only 15" in call.ask("engine.rewind", 16)["error"]["message"]
        assert "error" in call.ask("engine.load", str(project / "a.lua"))
        assert call.hash() == after_write
        assert call("engine.step", 3) == 18
        last = call.hash()

    cirrate("run", project.root, "--no-render", "--replay", "a.play", "--stats", "stats.json")
    assert json.loads((tmp_path / "stats.json").read_text())["state_hash"] == last


@pytest.mark.parametrize("seconds", [60, 0])
def test_mending_an_error_resumes_from_the_tick_before(cirrate, project, seconds):
    write_game(project, 'if state.ticks == 5 then error("oops") end')
    setting = f"rewind.seconds={seconds}"
    with cirrate.start("run", project.root, "--no-render", "--set", setting) as running:
        running.wait_for_error("a.lua", 10)
        write_game(project, 'print("at", state.ticks, cir.time.tick())')
        running.wait_for_output("\n")
        assert running.output().startswith("at\t5\t5\n")


@pytest.mark.parametrize("way_out", [("engine.rewind", 1), ("engine.load", "a.save")])
def test_a_failed_game_says_so_and_can_go_on(cirrate, project, tmp_path, way_out):
    write_game(project, 'if state.ticks == 5 then error("oops") end')
    with cirrate.start(*paused(project, tmp_path)) as running:
        call = Socket(running, tmp_path / "port")
        call("engine.step", 3)
        call("engine.save", "a.save")
        assert "oops" in call.ask("engine.step", 2)["error"]["message"]
        call(*way_out)
        assert call("engine.step", 1) == 4

        assert "oops" in call.ask("engine.step", 1)["error"]["message"]
        call("lua.eval", "state.ticks = 10 cir.engine.resume() cir.engine.pause()")
        assert call("engine.step", 2) == 6


def test_a_replay_ignores_the_games_pause_and_ends_at_a_write(cirrate, project, tmp_path):
    write_game(project, "if state.ticks == 2 then cir.engine.pause() end print(state.ticks)")
    with cirrate.start(*paused(project, tmp_path, "--record", "a.play")) as running:
        Socket(running, tmp_path / "port")("engine.step", 5)
    replayed = cirrate("run", project.root, "--no-render", "--replay", "a.play")
    assert replayed.stdout == "1\n2\n3\n4\n5\n"

    (tmp_path / "port").unlink(missing_ok=True)
    with cirrate.start(*paused(project, tmp_path, "--replay", "a.play")) as running:
        call = Socket(running, tmp_path / "port")
        call("lua.eval", "return state.ticks")
        call("engine.step", 2)
        assert "ends early" not in running.log()
        call("engine.rewind", 1)
        assert call("engine.step", 2) == 3
        assert "ends early" in running.log() and "differs" not in running.log()


def test_polling_costs_no_history_and_a_late_write_is_kept(cirrate, project, tmp_path):
    write_game(project)
    with cirrate.start(*paused(project, tmp_path)) as running:
        call = Socket(running, tmp_path / "port")
        call("lua.eval", "cir.engine.step(2)")
        before = call("engine.stats")["history_bytes"]
        for tick in range(2, 12):
            assert call("lua.eval", "return state.ticks") == tick
            call("engine.step", 1)
        assert call("engine.stats")["history_bytes"] == before

        call("lua.eval", "cir.engine.step(1) state.ticks = 500")
        call("engine.step", 3)
        call("engine.rewind", 1)
        assert call("lua.eval", "return state.ticks") == 502


def test_a_function_in_state_costs_neither_history_nor_saves(cirrate, project, tmp_path):
    write_game(project)
    with cirrate.start(*paused(project, tmp_path)) as running:
        call = Socket(running, tmp_path / "port")
        call("engine.step", 10)
        call("engine.save", "a.save")
        good = call.hash()

        call("lua.eval", "state.bad = function() end")
        assert "error" in call.ask("engine.step", 1)
        assert call.hash() == good
        call("engine.rewind", 5)
        assert call("lua.eval", "return state.ticks") == 5

        call("lua.eval", "state.bad = function() end")
        call("engine.load", "a.save")
        assert call.hash() == good


def test_the_init_before_a_load_goes_unnoticed(cirrate, project):
    effects = 'print("hello") cir.log.info("hello") cir.log.warning("hello")'
    write_game(project, more=f"local init = game.init function game.init(s) init(s) {effects} end")
    first = cirrate.simulate("run", project.root, "--save", "a.save", frames=2)
    assert first.output == "hello\n" and first.log.count("hello") == 2

    effects += " cir.engine.pause() cir.engine.restart() cir.engine.quit()"
    write_game(project, more=f"function game.init() {effects} end")
    loaded = cirrate.simulate("run", project.root, "--load", "a.save", frames=3)
    assert "hello" not in loaded.output + loaded.log
    assert loaded.stats["tick"] == 5


def test_the_init_before_a_load_writes_no_slot_or_profile(cirrate, project, tmp_path):
    write_game(project)
    cirrate.simulate("run", project.root, "--save", "a.save")

    effects = 'cir.engine.save("auto") cir.profile.raise("runs", 1)'
    project.write({"a.lua": f"return {{ init = function() {effects} end }}"})
    cirrate.simulate("run", project.root, "--load", "a.save")
    folder = tmp_path / "data" / "cirrate" / "games" / "A_B"
    assert not list(folder.glob("*"))

    cirrate.simulate("run", project.root)
    assert sorted(path.name for path in folder.iterdir()) == ["auto.save", "profile.json"]
