"""Times the load of each of Vault's levels, from the title screen until it is played and drawn."""

import shutil
import subprocess
import time
from pathlib import Path

from map_edit import Game
from measure import Failure, Figures, cpu_milliseconds

VAULT = Path(__file__).resolve().parent.parent / "examples" / "vault"
LEVELS = ("hall", "archive", "vault", "escape")
POLL_SECONDS = 0.005
TIME_LIMIT_SECONDS = 120


def wait_for(game: Game, condition: str) -> None:
    deadline = time.monotonic() + TIME_LIMIT_SECONDS
    while not game.call("lua.eval", condition):
        if time.monotonic() > deadline:
            raise Failure(f"it never came true that {condition}")
        time.sleep(POLL_SECONDS)


def time_load(game: Game, level: str) -> Figures:
    game.call("lua.eval", 'require("look.quality").set("low")')
    wait_for(game, "cir.time.tick() > 60")

    cpu = cpu_milliseconds(game.process.pid)
    started = time.monotonic()
    game.call("lua.eval", f'require("scripts.flow").go_to(state, "{level}")')
    wait_for(game, 'state.phase == "playing"')
    playable = time.monotonic()

    # A frame is drawn behind the next one's ticks, so it is done once the one after has started.
    for _ in range(2):
        wait_for(game, f"cir.time.tick() > {game.call('time.tick')}")
    return {
        "value": (time.monotonic() - started) * 1e3,
        "playable_ms": (playable - started) * 1e3,
        "cpu_ms": cpu_milliseconds(game.process.pid) - cpu,
    }


def load_in_new_process(
    command: list[str], project: Path, environment: dict[str, str], level: str
) -> Figures:
    port_file = project.parent / "vault.port"
    port_file.unlink(missing_ok=True)
    command = command + [str(project), "--size", "640x360", "--port-file", str(port_file)]
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as process:
        try:
            return time_load(Game(process, port_file), level)
        finally:
            process.terminate()


def measure_level_loads(
    command: list[str], project: Path, environment: dict[str, str], run_count: int
) -> dict[str, list[Figures]]:
    """`command` is a `cirrate run`. The first load of each level only warms the driver's cache."""
    shutil.copytree(VAULT, project)
    build = subprocess.run([command[0], "build", project], env=environment, capture_output=True)
    if build.returncode != 0:
        raise Failure(f"the game does not build:\n{build.stderr.decode()[:2000]}")

    return {
        level: [
            load_in_new_process(command, project, environment, level) for _ in range(1 + run_count)
        ][1:]
        for level in LEVELS
    }
