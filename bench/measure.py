"""Times one process by the marks that it writes.

    @first                  The first frame is drawn, or the first tick has run.
    @begin                  The timed steps start.
    @end steps=N wall=MS    They are over, and took this long by the process's own clock.
    @figure NAME=VALUE ...  More figures for the result.
    @check VALUE            The workload's checksum.

ioquake3 cannot write the middle two, so its `frame:` lines are counted instead.
"""

import os
import subprocess
import threading
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from stamps import stamped_pair, timed_lines

TIME_LIMIT_SECONDS = 600

Figures = dict[str, float]


class Failure(Exception):
    """A workload gave no result, or a wrong one."""


@dataclass(frozen=True)
class Peer:
    """One engine, ready to run one workload."""

    name: str
    version: str
    command: list[str]
    timed_frames: range = range(0)  # Of those that write a `frame:` line.
    has_clock: bool = True  # If not, it leaves `wall` out, and stamps.py finds that.


def cpu_milliseconds(process_id: int) -> float:
    """The CPU time of all of a process's threads, read as clock_getcpuclockid does on Linux."""
    return time.clock_gettime((~process_id << 3) | 2) * 1e3


def marked(lines: Iterable[str], timed_frames: range) -> Iterator[str]:
    """Puts marks in place of the `frame:` lines."""
    frame_count = 0
    began = 0.0
    for line in lines:
        if not line.startswith("frame:"):
            yield line
            continue

        frame_count += 1
        if frame_count == timed_frames.start:
            began = time.monotonic()
            yield "@begin\n"
        elif frame_count == timed_frames.stop:
            yield f"@end steps={len(timed_frames)} wall={(time.monotonic() - began) * 1e3}\n"


def read_marks(
    child: subprocess.Popen[str], lines: Iterable[str], started: float, log: list[str]
) -> Figures:
    figures: Figures = {}
    begin_cpu = 0.0
    for line in lines:
        log.append(line)
        if "SCRIPT ERROR" in line:
            raise Failure(line.strip())

        mark, *words = line.split() or [""]
        if mark == "@first":
            figures["value"] = (time.monotonic() - started) * 1e3
            figures["cpu_ms"] = cpu_milliseconds(child.pid)
        elif mark == "@begin":
            if "value" in figures:
                figures |= {"first_ms": figures.pop("value"), "first_cpu_ms": figures["cpu_ms"]}
            begin_cpu = cpu_milliseconds(child.pid)
        elif mark == "@end":
            span = {key: float(value) for key, value in (word.split("=") for word in words)}
            figures["value"] = span["wall"] / span["steps"]
            figures["cpu_ms"] = (cpu_milliseconds(child.pid) - begin_cpu) / span["steps"]
        elif mark == "@figure":
            figures |= {key: float(value) for key, value in (word.split("=") for word in words)}
        elif mark == "@check":
            figures["check"] = float(words[0])
    return figures


def start(peer: Peer, environment: dict[str, str], output: int) -> subprocess.Popen[str]:
    return subprocess.Popen(
        peer.command,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )


def launch(peer: Peer, environment: dict[str, str]) -> tuple[subprocess.Popen[str], Iterable[str]]:
    """Gives the process, and its output with every mark in it."""
    if peer.has_clock:
        child = start(peer, environment, subprocess.PIPE)
        assert child.stdout is not None
        return child, marked(child.stdout, peer.timed_frames)

    reader, writer = stamped_pair()
    with writer:
        return start(peer, environment, writer.fileno()), timed_lines(reader)


def measure(peer: Peer, environment: dict[str, str]) -> Figures:
    """Runs its command to its end."""
    log: list[str] = []
    started = time.monotonic()
    child, lines = launch(peer, environment)
    watchdog = threading.Timer(TIME_LIMIT_SECONDS, child.kill)
    watchdog.start()
    try:
        figures = read_marks(child, lines, started, log)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    finally:
        watchdog.cancel()
        if child.returncode is None:
            child.kill()
            child.wait()

    if child.returncode != 0 or "value" not in figures:
        raise Failure(f"no result (exit status {child.returncode}):\n{''.join(log[-8:])}")
    if "@first\n" in log and "first_ms" not in figures:
        figures["exit_ms"] = (time.monotonic() - started) * 1e3
        figures["exit_cpu_ms"] = (usage.ru_utime + usage.ru_stime) * 1e3
    figures["peak_rss_mib"] = usage.ru_maxrss / 1024
    return figures
