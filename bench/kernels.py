"""The `script` kernels: who runs them, what they must give, and the targets for C+."""

import shutil
import statistics
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from godot import godot_peers
from measure import Peer

BENCH = Path(__file__).resolve().parent

# Each checksum, and how far it may be off, as a share of it: some peers have only doubles.
KERNELS = {
    "script.fib": (2178309, 0.0),
    "script.ackermann": (4093, 0.0),
    "script.loop": (890096, 0.0),
    "script.sieve": (627984, 0.0),
    "script.mandelbrot": (13447454, 1e-4),
    "script.nbody": (200.9207, 1e-4),
}


@dataclass(frozen=True)
class Target:
    """The most that our time may be, as a share of a peer's."""

    ours: str
    peer: str
    mean: float
    each: float = float("inf")


TARGETS = (
    Target("cirrate", "lua", mean=0.5, each=1.0),
    Target("cirrate-native", "c", mean=1.5),
    Target("cirrate-native", "luajit", mean=1.0),
)


def version_of(command: list[str], word: int) -> str:
    return subprocess.check_output(command, text=True).split()[word]


def own_peers(kernel: str, programs: Path, scratch: Path) -> list[Peer]:
    """Both back ends, and C."""
    script = shutil.copy(BENCH / "scripted" / "script" / f"{kernel}.cplus", scratch)
    cirrate = str(programs / "cirrate")
    version = version_of([cirrate, "--version"], -1)
    return [
        Peer("cirrate", version, [cirrate, "script", script]),
        Peer("cirrate-native", version, [cirrate, "script", script, "--native"]),
        Peer("c", version_of(["cc", "-dumpversion"], 0), [str(programs / "script-bench"), kernel]),
    ]


def other_peers(kernel: str, scratch: Path) -> list[Peer]:
    source = str(BENCH / "peers" / "lua" / "script.lua")
    peers = [
        Peer(name, version_of([program, "-v"], 1), [program, source, kernel])
        for name, program in (("lua", "lua5.4"), ("luajit", "luajit"))
    ]
    for godot in godot_peers("script", scratch / kernel):
        peers.append(replace(godot, command=[*godot.command, f"--kernel={kernel}"]))
    return peers


def kernel_peers(workload: str, programs: Path, scratch: Path, with_others: bool) -> list[Peer]:
    """C+ has no clock, so none uses its own."""
    kernel = workload.removeprefix("script.")
    peers = own_peers(kernel, programs, scratch)
    if with_others:
        peers += other_peers(kernel, scratch)
    return [replace(peer, has_clock=False) for peer in peers]


def compare_with_targets(times: dict[str, list[float]]) -> Iterator[dict[str, object]]:
    """Takes each peer's time for every kernel."""
    for target in TARGETS:
        if target.peer not in times:
            continue

        ratios = [ours / theirs for ours, theirs in zip(times[target.ours], times[target.peer])]
        mean = statistics.geometric_mean(ratios)
        yield {
            "workload": "script",
            "peer": target.ours,
            "metric": f"time_over_{target.peer}",
            "value": round(mean, 3),
            "unit": "ratio",
            "worst": round(max(ratios), 3),
            "target": target.mean,
            "meets_target": mean <= target.mean and max(ratios) < target.each,
        }
