"""Directs a match between real processes, each client behind a relay of its own.

A server never waits, but a test on a busy machine must. So the game's server runs at full speed
only up to a tick that the test keeps renewing, and crawls beyond it: see trial_game/machine.lua.
"""

import json
import re
import shutil
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from harness import PATIENCE_SECONDS, ROOT, Cirrate, Project, Running, assert_sanitisers_are_quiet
from relay import LOOPBACK, Relay
from remote import Remote

# Only a peer that is really gone is silent for this long.
TIMEOUT_SECONDS = 30

POLL_SECONDS = 0.1
MOST_TICKS_AHEAD = 240  # Of the slowest client.
OVERSHOOT_TICKS = 30  # Clients confirm a tick some time after the server has passed it.
SPARE_TICKS = 360  # Kept for the end, which is a minute and a half of crawling.
LAST_STRETCH_TICKS = 150  # Run with no lease, since a peer that has ended cannot be asked.

SCENE = ROOT / "tests" / "scene"

# The scene of the determinism tests has a part for each system. The main ones have physics,
# animation, agents, C+ and levels, at a cost that the sanitised build can bear.
ALL_PARTS = frozenset(path.stem for path in (SCENE / "parts").glob("*.lua"))
MAIN_PARTS = frozenset({"characters", "walkers", "agents", "couriers", "places"})
NO_PARTS: frozenset[str] = frozenset()


def write_game(project: Project, parts: frozenset[str]) -> None:
    def keep_if_wanted(line: re.Match[str]) -> str:
        return line[0] if line[1] in parts else ""

    shutil.copytree(SCENE, project.root, dirs_exist_ok=True)
    script = (SCENE / "main.lua").read_text()
    project.write({"main.lua": re.sub(r'\(require\("parts\.(\w+)"\)\),', keep_if_wanted, script)})
    shutil.copytree(ROOT / "tests" / "e2e" / "trial_game", project.root, dirs_exist_ok=True)
    project.write({"project.sjson": 'name = "Trial" level = "scene.level" script = "trial.lua"'})


@dataclass
class Peer:
    game: Running
    remote: Remote
    stats_file: Path
    relay: Relay | None = None

    def status(self) -> dict:
        assert self.game.process.poll() is None, f"a peer has ended:\n{self.game.log()}"
        return self.remote("net.status")

    def set_machine(self, name: str, value: int) -> None:
        self.remote("lua.eval", f'require("machine").{name} = {value}')

    def lines(self) -> list[str]:
        return self.game.output().splitlines()

    def count(self, event: str) -> int:
        """How often a confirmed tick has printed, say, "joined 2"."""
        return sum(line.endswith(f" {event}") for line in self.lines())

    def final_stats(self) -> dict:
        assert self.game.wait_for_exit() == 0, self.game.log()
        return json.loads(self.stats_file.read_text())


class Trial(ExitStack):
    """Ends its processes and its relays with its block."""

    def __init__(self, project: Project, last_tick: int) -> None:
        super().__init__()
        self.project = project
        self.last_tick = last_tick
        self.clients: list[Peer] = []  # Those that are meant to reach the last tick.
        self.relay_count = 0
        self.repeats = 0  # The ticks that those have simulated again, once the match is over.

    def start(self, build: Cirrate, *arguments: object, **environment: str) -> Peer:
        folder = build.new_folder()
        files = ["--port-file", folder / "port.json", "--stats", folder / "stats.json"]
        timeout = ["--set", f"net.timeout={TIMEOUT_SECONDS}"]
        game = self.enter_context(build.start(*arguments, *files, *timeout, **environment))
        return Peer(game, Remote(game, folder / "port.json"), folder / "stats.json")

    def serve(
        self, build: Cirrate, *flags: object, is_host: bool = False, **environment: str
    ) -> None:
        command = ["run", "--no-render"] if is_host else ["serve"]
        match = ["--host", f"{LOOPBACK}:0", "--frames", self.last_tick]
        self.server = self.start(build, *command, self.project.root, *match, *flags, **environment)
        self.port = self.server.status()["port"]

    def open_relay(self) -> Relay:
        self.relay_count += 1
        return self.enter_context(Relay(self.port, seed=self.relay_count))

    def join(self, build: Cirrate, name: str, *flags: object, **environment: str) -> Peer:
        """Returns once the client has the server's state."""
        relay = self.open_relay()
        run = ["run", self.project.root, "--no-render", "--join", relay.address]
        client = self.start(build, *run, "--set", f"net.name={name}", *flags, **environment)
        client.relay = relay
        client.game.wait_until(lambda: " as player " in client.game.log(), "the server's state")
        self.clients.append(client)
        return client

    def forget(self, client: Peer) -> None:
        """The match no longer waits for it."""
        self.clients = [other for other in self.clients if other is not client]

    def quit(self, client: Peer) -> None:
        self.forget(client)
        client.remote("engine.quit")
        assert client.game.wait_for_exit() == 0, client.game.log()

    def kill(self, peer: Peer) -> None:
        peer.game.kill()
        self.forget(peer)

    def kick(self, name: str) -> None:
        """Spares the wait for a client to time out. It may have gone already."""
        code = f"""
            for _, one in ipairs(cir.net.players()) do
                if one.name == "{name}" then cir.net.kick(one.player, "the test is done") end
            end"""
        self.server.remote("lua.eval", code)

    def renew_lease(self, limit: int) -> int:
        """Gives the latest tick that every peer has confirmed."""
        statuses = [peer.status() for peer in (self.server, *self.clients)]
        for status, peer in zip(statuses[1:], self.clients):
            assert status["role"] == "client", peer.game.log()

        slowest = min(status["tick"] for status in statuses)
        self.server.set_machine("lease", min(slowest + MOST_TICKS_AHEAD, limit))
        return slowest

    def play_until(self, condition: Callable[[], object], what: str) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            assert time.monotonic() < deadline, f"no {what}:\n{self.server.game.log()}"
            self.renew_lease(self.last_tick - SPARE_TICKS)
            time.sleep(POLL_SECONDS)

    def play_until_told(self, event: str, times: int = 1) -> None:
        self.play_until(lambda: self.server.count(event) >= times, f'"{event}"')

    def play_to(self, tick: int) -> None:
        """However long that takes, so long as the match moves."""
        slowest = -1
        while slowest < tick:
            if (confirmed := self.renew_lease(tick + OVERSHOOT_TICKS)) > slowest:
                slowest = confirmed
                deadline = time.monotonic() + PATIENCE_SECONDS
            assert time.monotonic() < deadline, f"stuck at tick {slowest}"
            time.sleep(POLL_SECONDS)

    def finish(self, repairs: int = 0) -> dict:
        """Plays to the end, where all must agree. Gives the server's stats."""
        self.play_to(self.last_tick - LAST_STRETCH_TICKS)
        repeats = 'require("machine").repeats'
        self.repeats = sum(client.remote("lua.eval", repeats) for client in self.clients)
        self.server.set_machine("lease", self.last_tick)

        joined = [client.final_stats() for client in self.clients]
        served = self.server.final_stats()
        assert served["tick"] == self.last_tick

        # A repair would make the hashes agree, and so hide a fault.
        logs = "\n".join(peer.game.log() for peer in (self.server, *self.clients))
        assert_sanitisers_are_quiet(logs)
        assert served["net"]["repairs"] == repairs, logs
        assert "error" not in logs, logs

        for client, stats in zip(self.clients, joined):
            assert (stats["tick"], stats["state_hash"]) == (self.last_tick, served["state_hash"])
            self.assert_printed_as_server(client)
        return served

    def assert_printed_as_server(self, client: Peer) -> None:
        """Each line once and in its true tick, from when it came, whatever it has guessed."""
        lines = client.lines()
        start = -len(lines)
        assert lines and lines == self.server.lines()[start:]
