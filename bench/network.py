"""Plays a match between processes on this machine, for the workloads `rollback` and `network`."""

import re
import shutil
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from measure import TIME_LIMIT_SECONDS, Failure, Figures, Peer, cpu_milliseconds, measure, start

BENCH = Path(__file__).resolve().parent
PLAYGROUND = BENCH.parent / "examples" / "playground"

RIVALS = 7
ROUND_TRIP_MS = 150

# Otherwise a slow client would delay its input, and so have fewer ticks to simulate again.
NO_BUDGET = "net.rollback_budget=1000"

# The rivals share this machine, so they simulate as little as they can. They send just as much.
LEAST_BUDGET = "net.rollback_budget=0.1"


@dataclass(frozen=True)
class Match:
    programs: Path
    project: Path
    environment: dict[str, str]

    def server(self) -> list[str]:
        command = [str(self.programs / "cirrate"), "serve", str(self.project)]
        return command + ["--host", "127.0.0.1:0", "--players", str(RIVALS), "--workers", "1"]

    def client(self, workload: str, port: str, *settings: str) -> list[str]:
        command = [str(self.programs / "cirrate-bench"), "--workers", "1"]
        for setting in settings:
            command += ["--set", setting]
        return command + ["--join", f"127.0.0.1:{port}", workload, str(self.project)]


def write_arena(project: Path) -> Path:
    shutil.copytree(BENCH / "scripted" / "arena", project)
    (project / "models").mkdir()
    for name in ("hero.animation", "models/hero.glb"):
        shutil.copy(PLAYGROUND / name, project / name)
    return project


@contextmanager
def running(command: list[str], environment: dict[str, str]) -> Iterator[subprocess.Popen[str]]:
    with start(Peer("cirrate", "", command), environment, subprocess.PIPE) as child:
        watchdog = threading.Timer(TIME_LIMIT_SECONDS, child.kill)
        watchdog.start()
        try:
            yield child
        finally:
            watchdog.cancel()
            child.kill()


def await_line(child: subprocess.Popen[str], pattern: str) -> re.Match[str]:
    assert child.stdout is not None
    log = []
    for line in child.stdout:
        if found := re.search(pattern, line):
            return found
        log.append(line)
    raise Failure(f"a peer ended before it wrote {pattern!r}:\n{''.join(log[-8:])}")


def resident_mib(process_id: int) -> float:
    found = re.search(r"VmRSS:\s*(\d+) kB", Path(f"/proc/{process_id}/status").read_text())
    assert found is not None
    return int(found[1]) / 1024


def measure_match(match: Match, rival_processes: int, *settings: str) -> Figures:
    """The rivals start the match, and the client that is measured joins it from afar."""
    with ExitStack() as children:
        server = children.enter_context(running(match.server(), match.environment))
        port = await_line(server, r"listening on port (\d+)")[1]

        seats = f"net.seats={RIVALS // rival_processes}"
        command = match.client("rival", port, seats, LEAST_BUDGET)
        rivals = [
            children.enter_context(running(command, match.environment))
            for _ in range(rival_processes)
        ]
        for rival in rivals:
            await_line(rival, "@playing")

        began, began_cpu = time.monotonic(), cpu_milliseconds(server.pid)
        command = match.client("client", port, f"net.delay={ROUND_TRIP_MS // 2}", *settings)
        figures = measure(Peer("cirrate", "", command), match.environment)
        share = (cpu_milliseconds(server.pid) - began_cpu) / (1e3 * (time.monotonic() - began))
        figures |= {"server_share": share, "server_mib": resident_mib(server.pid)}
    return figures


def pick(figures: Figures, *names: str) -> Figures:
    return {name: figures[name] for name in names}


def measure_rollback(match: Match) -> Figures:
    """One process holds all the rivals, which leaves the client a core of its own."""
    figures = measure_match(match, 1, NO_BUDGET)
    times = pick(figures, "value", "cpu_ms", "frame_ms", "longest_frame_ms")
    depth = pick(figures, "ticks_a_frame", "input_delay", "round_trip_ms")
    return times | depth | pick(figures, "touching_bodies", "walking_agents", "check")


def measure_network(match: Match) -> Figures:
    figures = measure_match(match, RIVALS)
    return {
        "value": figures["sent_kb"] + figures["received_kb"],
        "matches_a_core": 1 / figures["server_share"],
        **pick(figures, "sent_kb", "received_kb", "round_trip_ms", "join_ms"),
        **pick(figures, "server_mib", "check"),
    }
