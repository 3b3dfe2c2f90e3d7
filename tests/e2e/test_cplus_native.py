"""Native code for C+: how it is built, cached, swapped in and done without.

tests/unit/cplus/native_test.c compares what it computes with the interpreter.
"""

import json
import sys
import time
from pathlib import Path

from harness import PATIENCE_SECONDS
from remote import serve

MISSING = "no-such-c-compiler"

WALKER = """
    float distance;

    thread int walk(int steps)
    {
        for (int i = 0; i < steps; i++) {
            distance += sin(i + STRIDE);
            yield();
        }
        return steps;
    }

    event thread void engine::init()
    {
        string story = "walked";
        for (int leg = 1;; leg++) {
            story = "walked " + (string)(leg + walk(leg % 3 + 1));
            wait(0.03);
        }
    }
"""

GAME = {
    "project.sjson": 'level = "start.level"',
    "start.level": 'entities = [{ cplus = "walker.cplus" } { cplus = "walker.cplus" }]',
    "walker.cplus": WALKER.replace("STRIDE", "0.5"),
}

# Stands for a C compiler that takes as long as the test likes. Each run leaves a file named for it.
SLOW_COMPILER = """
import os, pathlib, sys, time
folder = pathlib.Path(__file__).parent
(folder / f"{os.getpid()}.run").touch()
while not (folder / "go").exists():
    time.sleep(0.02)
os.execvp("cc", ["cc", *sys.argv[1:]])
"""


class SlowCompiler:
    def __init__(self, folder):
        self.folder = folder
        (folder / "cc.py").write_text(SLOW_COMPILER)
        self.command = f"{sys.executable} {folder / 'cc.py'}"

    def runs(self):
        return [path.stem for path in self.folder.glob("*.run")]

    def live_runs(self):
        return [run for run in self.runs() if is_alive(run)]

    def finish(self):
        (self.folder / "go").touch()


def is_alive(process):
    """One that nobody has reaped has no command line."""
    try:
        return Path(f"/proc/{process}/cmdline").read_bytes() != b""
    except OSError:
        return False


def back_end(remote):
    (script,) = remote("cplus.back_ends")
    return script


def wait_for_native(remote):
    remote.game.wait_until(lambda: back_end(remote)["back_end"] == "native", "native code")


def libraries_in(remote):
    maps = Path(f"/proc/{remote.game.process.pid}/maps").read_text().splitlines()
    return {line.split()[4] for line in maps if "cirrate-library" in line}


def step(remote, ticks):
    remote("engine.step", ticks)
    return remote("engine.stats")["state_hash"]


def test_a_shipped_game_needs_no_compiler_and_either_back_end_resumes_any_save(cirrate, project):
    project.write(GAME | {"project.sjson": 'level = "start.level" native_scripts = true'})
    assert "no native code was built" in cirrate("build", project.root, CC=MISSING).stderr
    assert cirrate("build", project.root).stderr == ""

    with serve(cirrate, "run", project.root, "--no-render", "--paused", CC=MISSING) as remote:
        wait_for_native(remote)
        remote("variable.set", "cplus.native", "off")
        hashes = [step(remote, 1) for _ in range(12)]
        assert len(set(hashes)) == len(hashes)
        assert back_end(remote)["reason"] == "native code is off"
        assert not libraries_in(remote)

        for first in (0, 1):
            remote("engine.restart")
            remote.game.wait_until(lambda: remote("engine.stats")["tick"] == 0, "the restart")
            for tick, expected in enumerate(hashes):
                is_native = (first + tick) % 2 == 1
                remote("engine.save", str(project / "tick.save"))
                remote("variable.set", "cplus.native", "wait" if is_native else "off")
                remote("engine.load", str(project / "tick.save"))

                assert step(remote, 1) == expected
                assert back_end(remote)["back_end"] == ("native" if is_native else "interpreter")
        assert back_end(remote)["native_runs"] > 12


def test_an_edit_cancels_the_build_and_the_next_is_swapped_in(cirrate, project):
    compiler = SlowCompiler(cirrate.new_folder())
    project.write(GAME)
    arguments = ("run", project.root, "--no-render", "--paused", "--set", "cplus.native=when_ready")

    with serve(cirrate, *arguments, CC=compiler.command) as remote:
        game = remote.game
        (first,) = game.wait_until(compiler.runs, "the C compiler")
        step(remote, 3)
        assert back_end(remote)["reason"] == "native code is being built"

        project.write({"walker.cplus": WALKER.replace("STRIDE", "0.75")})
        game.wait_until(lambda: "reloading walker.cplus" in game.log(), "the edit")
        game.wait_until(lambda: not is_alive(first) and compiler.live_runs(), "another build")
        remote("engine.save", str(project / "edited.save"))
        interpreted = step(remote, 5)
        remote("engine.load", str(project / "edited.save"))
        before = remote("engine.stats")["state_hash"]

        compiler.finish()
        wait_for_native(remote)
        assert remote("engine.stats")["state_hash"] == before
        assert step(remote, 5) == interpreted
        assert back_end(remote)["native_runs"] > 0

        (library,) = libraries_in(remote)
        project.write({"walker.cplus": WALKER.replace("STRIDE", "2")})
        game.wait_until(lambda: libraries_in(remote) - {library}, "the next library")
        assert len(libraries_in(remote)) == 1
        assert game.log().count("reloading") == 2
    assert not list((project / ".cirrate/scratch").iterdir())


def test_quitting_ends_the_build_and_a_headless_run_starts_none(cirrate, project):
    compiler = SlowCompiler(cirrate.new_folder())
    project.write(GAME)

    with serve(cirrate, "run", project.root, "--no-render", CC=compiler.command) as remote:
        assert back_end(remote)["reason"] == "native code is off"
        assert not compiler.runs()

        remote("variable.set", "cplus.native", "when_ready")
        remote.game.wait_until(compiler.runs, "the C compiler")
        remote("engine.quit")
        assert remote.game.wait_for_exit() == 0

    deadline = time.monotonic() + PATIENCE_SECONDS
    while compiler.live_runs():
        assert time.monotonic() < deadline, "the C compiler outlived the game"
        time.sleep(0.02)


def test_a_script_runs_with_no_compiler_a_failing_one_and_then_a_good_one(cirrate, project):
    project.write({"a.cplus": "thread int main() { yield(); print(6 * 7); return 3; }"})

    def run(compiler):
        done = cirrate("script", "--native", project / "a.cplus", status=3, CC=compiler)
        assert done.stdout == "42\n"
        return done.stderr.splitlines()

    (note,) = run(MISSING)
    assert f'a.cplus stays on the interpreter: "{MISSING}" cannot be run' in note
    (note,) = run("cc --no-such-option")
    assert "exit status 1" in note and "--no-such-option" in note
    (note,) = run("true")
    assert "made no library" in note
    assert run("cc") == []
    assert run(MISSING) == []

    shown = cirrate("inspect", f"{project / 'a.cplus'}?native", "--json", CC=MISSING).stdout
    assert "\n// main\n" in json.loads(shown)["data"]["source"]
