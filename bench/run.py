"""Measures the workloads of docs/development.md, and prints one JSON line for each result."""

import argparse
import json
import os
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from builds import measure_checkouts, measure_idle_builds
from bundle import measure_bundle
from clips import measure_clips
from cplus_compile import measure_compiles
from godot import godot_peers
from kernels import KERNELS, compare_with_targets, kernel_peers
from map_edit import measure_map_edits
from measure import Failure, Figures, Peer, measure
from menus import write_bound_menu, write_large_menu
from network import Match, measure_network, measure_rollback, write_arena
from quake import OPENARENA, quake_peers
from reload import measure_reloads
from skinning import write_skeleton
from stream import FORMATS, write_tracks
from targets import measure_targets
from tools import measure_tools
from tweak import measure_tweaks
from vault import measure_level_loads
from virtual_display import VirtualDisplay, virtual_display
from voices import write_noise

BENCH = Path(__file__).resolve().parent
PROGRAMS = BENCH.parent / "build" / "release" / "bin"

METRICS = {
    "startup": "start_to_first",
    "headless": "start_to_first",
    "cubes": "frame",
    "lights": "frame",
    "lights_many": "frame",
    "q3map": "frame",
    "transforms": "tick",
    "skinning": "tick",
    "props": "tick",
    "particles": "tick",
    "voices": "tick",
    "stream": "memory_of_a_track",
    "menu": "frame",
    "list": "frame",
    "bodies": "tick",
    "crowd": "tick",
    "rewind": "tick",
    "rewind_lua": "tick",
    "rollback": "ten_ticks",
    "network": "traffic_of_a_client",
    "script": "kernel",
    "cplus_threads": "tick",
    "reload": "save_to_screen",
    "tools": "wait",
    "tweak": "text_to_picture_beyond_a_frame",
    "vault": "level_load",
    "map_edit": "save_to_result",
    "targets": "saved_by_aliasing",
    "cplus_compile": "compile_and_load",
    "shared_cache": "build_of_a_clean_checkout",
    "idle_build": "build_with_nothing_to_do",
    "clips": "share_of_raw_size",
    "bundle": "size",
}

# The checksum that a workload must give, and how far it may be off, as a share of it.
CHECKSUMS = {
    "cubes": (20_000, 0.0),
    "lights": (256, 0.0),
    "lights_many": (256, 0.0),
    "q3map": (98, 0.01),
    "transforms": (1.977471, 1e-3),
    "skinning": (0.691352, 1e-3),
    "props": (50, 0.0),
    "particles": (1_000_000, 0.01),
    "voices": (64, 0.0),
    "stream": (4, 0.0),
    "menu": (1, 0.0),
    "list": (3200, 0.01),
    "bodies": (4.6, 0.1),
    "crowd": (500, 0.01),
    "rewind": (1, 0.0),
    "rewind_lua": (1, 0.0),
    "rollback": (54, 0.0),
    "network": (54, 0.0),
    **KERNELS,
    "cplus_threads": (1301, 0.0),
}

# Their checksums count triangles, which another pipeline draws more of.
DRAWN = ("cubes", "lights", "lights_many")

Result = dict[str, object]


@dataclass(frozen=True)
class Session:
    scratch: Path
    display: VirtualDisplay | None  # With none, Cirrate draws off screen.
    run_count: int
    with_peers: bool
    render_config: str | None

    def environment(self) -> dict[str, str]:
        """Gives every engine the same display and its own fresh caches."""
        kept = {
            key: value
            for key, value in os.environ.items()
            if key not in ("DISPLAY", "WAYLAND_DISPLAY") and not key.startswith("XDG_")
        }
        if self.display is not None:
            kept["DISPLAY"] = self.display.name
        return kept | {
            "HOME": str(self.scratch),
            "MESA_SHADER_CACHE_DIR": str(self.scratch / "mesa"),
            "vblank_mode": "0",
        }

    def flags(self) -> list[str]:
        """Those of cirrate-bench."""
        headless = ["--headless"] if self.display is None else []
        return headless + (["--render-config", self.render_config] if self.render_config else [])


def cirrate_version() -> str:
    return subprocess.check_output([PROGRAMS / "cirrate", "--version"], text=True).split()[-1]


def summarize(workload: str, peer: Peer, samples: list[Figures]) -> Result:
    medians = {
        key: round(statistics.median(sample[key] for sample in samples), 6 if key == "check" else 3)
        for key in samples[0]
    }
    return {
        "workload": workload,
        "peer": peer.name,
        "version": peer.version,
        "metric": METRICS[workload.partition(".")[0]],
        "value": medians.pop("value"),
        "unit": "ms",
        **medians,
        "samples": [round(sample["value"], 3) for sample in samples],
    }


def check(workload: str, peer: Peer, figures: Figures) -> None:
    expected, tolerance = CHECKSUMS[workload]
    checksum = figures.get("check")
    if checksum is None or not abs(checksum - expected) <= tolerance * expected:
        raise Failure(f"{peer.name} gave the checksum {checksum}, not {expected}")


def measure_checked(workload: str, peer: Peer, session: Session) -> Figures:
    figures = measure(peer, session.environment())
    is_checked = workload in CHECKSUMS and not peer.timed_frames
    if is_checked and not (session.render_config and workload in DRAWN):
        check(workload, peer, figures)
    return figures


def q3map_peers(session: Session) -> list[Peer]:
    """Each of ours has a project of its own, so that its first run finds nothing compiled."""
    if not OPENARENA.exists():
        raise Failure(f"it needs OpenArena's files in {OPENARENA}")

    peers = []
    forward = ["--render-config", "core/pipelines/forward.render_config"]
    variants: dict[str, list[str]] = {"cirrate": [], "cirrate-forward": forward}
    for name, flags in variants.items():
        project = shutil.copytree(BENCH / "scripted" / "q3map", session.scratch / f"q3map-{name}")
        command = [str(PROGRAMS / "cirrate-bench"), *session.flags(), *flags]
        command += ["--mount", str(OPENARENA), "q3map", str(project)]
        peers.append(Peer(name, cirrate_version(), command))
    return peers + (quake_peers(session.scratch) if session.with_peers else [])


def peers_of(workload: str, session: Session) -> list[Peer]:
    if workload == "q3map":
        return q3map_peers(session)
    if workload in KERNELS:
        return kernel_peers(workload, PROGRAMS, session.scratch, session.with_peers)

    scripted = BENCH / "scripted" / workload
    source = scripted if scripted.exists() else BENCH / "project"
    project = shutil.copytree(source, session.scratch / workload)
    if workload == "headless":
        command = [str(PROGRAMS / "cirrate"), "run", str(project), "--no-render", "--frames", "1"]
    else:
        command = [str(PROGRAMS / "cirrate-bench"), *session.flags(), workload, str(project)]
    peers = [Peer("cirrate", cirrate_version(), command)]
    if workload == "bodies":
        version = subprocess.check_output(["pkg-config", "--modversion", "bullet"], text=True)
        peers.append(Peer("bullet", version.strip(), [str(PROGRAMS / "bullet-bench")]))
    if workload == "skinning":
        write_skeleton(project)
        alone = [command[0], "--workers", "1", *command[1:]]
        peers.append(Peer("cirrate-one-worker", cirrate_version(), alone))
        peers.append(Peer("c", "system", [str(PROGRAMS / "skinning-bench")], has_clock=False))
    if workload == "voices":
        write_noise(project)
        headphones = [command[0], "--set", "sound.hrtf=true", *command[1:]]
        peers.append(Peer("cirrate-hrtf", cirrate_version(), headphones))
    if workload == "menu":
        write_large_menu(project)
        write_bound_menu(project)
    if workload == "crowd":
        peers.append(Peer("dtcrowd", "system", [str(PROGRAMS / "detour-bench")]))
    if session.with_peers:
        peers += godot_peers(workload, session.scratch)
    return peers


def run_timed(workload: str, session: Session) -> Iterator[Result]:
    peers = peers_of(workload, session)

    # The engines take turns, so that a busy spell falls on all alike. Round 0 fills the caches.
    rounds = [
        [measure_checked(workload, peer, session) for peer in peers]
        for _ in range(1 + session.run_count)
    ]
    for index, peer in enumerate(peers):
        result = summarize(workload, peer, [figures[index] for figures in rounds[1:]])
        if "first_ms" in result:
            result["cold_first_ms"] = round(rounds[0][index]["first_ms"], 3)
        yield result


def run_kernels(session: Session) -> Iterator[Result]:
    times: dict[str, list[float]] = {}
    for workload in KERNELS:
        for result in run_timed(workload, session):
            times.setdefault(str(result["peer"]), []).append(cast(float, result["value"]))
            yield result
    yield from compare_with_targets(times)


def run_reload(session: Session) -> Iterator[Result]:
    if session.display is None:
        raise Failure("it watches a window, so it cannot run with --headless")

    peer = Peer("cirrate", cirrate_version(), [])
    times = measure_reloads(
        PROGRAMS / "cirrate", session.scratch / "reload", session.display, session.environment()
    )
    for kind, milliseconds in times.items():
        result = summarize(f"reload.{kind}", peer, [{"value": value} for value in milliseconds])
        yield result | {"max_ms": round(max(milliseconds), 3)}


def run_tweak(session: Session) -> Iterator[Result]:
    peer = Peer("cirrate", cirrate_version(), [])
    samples = measure_tweaks(PROGRAMS / "cirrate", session.scratch / "tweak", session.environment())
    for kind, figures in samples.items():
        yield summarize(f"tweak.{kind}", peer, figures)


def run_map_edit(session: Session) -> Iterator[Result]:
    data = os.environ.get("CIRRATE_TEST_DATA")
    if not data:
        print("bench: map_edit: skipped, since CIRRATE_TEST_DATA is not set", file=sys.stderr)
        return

    peer = Peer("cirrate", cirrate_version(), [])
    command = [str(PROGRAMS / "cirrate"), "run", *session.flags()]
    project = session.scratch / "map_edit"
    environment = session.environment()
    times = measure_map_edits(command, Path(data), project, environment, session.run_count)
    for stage, milliseconds in times.items():
        yield summarize(f"map_edit.{stage}", peer, [{"value": value} for value in milliseconds])


def run_vault(session: Session) -> Iterator[Result]:
    peer = Peer("cirrate", cirrate_version(), [])
    command = [str(PROGRAMS / "cirrate"), "run", *session.flags()]
    project = session.scratch / "vault"
    loads = measure_level_loads(command, project, session.environment(), session.run_count)
    for level, samples in loads.items():
        yield summarize(f"vault.{level}", peer, samples)


def run_cplus_compile(session: Session) -> Iterator[Result]:
    peer = Peer("cirrate", cirrate_version(), [])
    scratch = session.scratch / "cplus_compile"
    shapes = measure_compiles(PROGRAMS / "cirrate", scratch, session.run_count)
    for shape, samples in shapes.items():
        yield summarize(f"cplus_compile.{shape}", peer, samples)


def run_builds(name: str, session: Session) -> Iterator[Result]:
    peer = Peer("cirrate", cirrate_version(), [])
    cirrate = PROGRAMS / "cirrate"
    scratch = session.scratch / name
    if name == "idle_build":
        yield summarize(name, peer, measure_idle_builds(cirrate, scratch, session.run_count))
        return

    for game in ("lanterns", "vault"):
        source = BENCH.parent / "examples" / game
        samples = measure_checkouts(cirrate, source, scratch / game, session.run_count)
        yield summarize(f"{name}.{game}", peer, samples)


def run_targets() -> Iterator[Result]:
    for pipeline, figures in measure_targets(PROGRAMS / "cirrate").items():
        result = summarize(f"targets.{pipeline}", Peer("cirrate", cirrate_version(), []), [figures])
        yield result | {"unit": "MiB"}


def run_tools(session: Session) -> Iterator[Result]:
    peer = Peer("cirrate", cirrate_version(), [])
    for name, milliseconds in measure_tools(session.run_count):
        yield summarize(f"tools.{name}", peer, [{"value": value} for value in milliseconds])


def run_clips() -> Iterator[Result]:
    for models, figures in measure_clips(PROGRAMS / "cirrate").items():
        result = summarize(f"clips.{models}", Peer("cirrate", cirrate_version(), []), [figures])
        yield result | {"unit": "ratio"}


def run_bundle(session: Session) -> Iterator[Result]:
    for part, figures in measure_bundle(PROGRAMS / "cirrate", session.scratch).items():
        result = summarize(f"bundle.{part}", Peer("cirrate", cirrate_version(), []), [figures])
        yield result | {"unit": "MB"}


def run_stream(session: Session) -> Iterator[Result]:
    for sound_format in FORMATS:
        project = session.scratch / f"stream-{sound_format}"
        size = write_tracks(project, sound_format)
        command = [str(PROGRAMS / "cirrate-bench"), "stream", str(project)]
        peer = Peer("cirrate", cirrate_version(), command)

        runs = [measure_checked("stream", peer, session) for _ in range(1 + session.run_count)]
        samples = [{"value": run["track_mib"], "cpu_ms": run["cpu_ms"]} for run in runs[1:]]
        result = summarize(f"stream.{sound_format}", peer, samples)
        yield result | {"unit": "MiB", "file_mib": round(size / 2**20, 1)}


def run_match(workload: str, session: Session) -> Iterator[Result]:
    match = Match(PROGRAMS, write_arena(session.scratch / workload), session.environment())
    measure_once = measure_rollback if workload == "rollback" else measure_network
    peer = Peer("cirrate", cirrate_version(), [])

    # Each peer loads the game before it is timed, so no round is spent on filling the caches.
    samples = [measure_once(match) for _ in range(session.run_count)]
    for figures in samples:
        check(workload, peer, figures)
    yield summarize(workload, peer, samples) | {"unit": "ms" if workload == "rollback" else "KB/s"}


def run_workload(name: str, session: Session) -> Iterator[Result]:
    if name in ("rollback", "network"):
        return run_match(name, session)
    if name == "reload":
        return run_reload(session)
    if name == "tweak":
        return run_tweak(session)
    if name == "script":
        return run_kernels(session)
    if name == "stream":
        return run_stream(session)
    if name == "tools":
        return run_tools(session)
    if name == "bundle":
        return run_bundle(session)
    if name == "clips":
        return run_clips()
    if name == "map_edit":
        return run_map_edit(session)
    if name == "vault":
        return run_vault(session)
    if name in ("shared_cache", "idle_build"):
        return run_builds(name, session)
    if name == "cplus_compile":
        return run_cplus_compile(session)
    return run_targets() if name == "targets" else run_timed(name, session)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    workloads = [*METRICS, *KERNELS]
    parser.add_argument("workload", nargs="?", choices=workloads, help="default: all of them")
    parser.add_argument("--peers", action="store_true", help="measure other engines too, in turn")
    parser.add_argument("--runs", type=int, default=5, help="processes to take the median of")
    parser.add_argument("--headless", action="store_true", help="draw off screen, with no X server")
    parser.add_argument("--render-config", metavar="PATH", help="default: the workload's pipeline")
    arguments = parser.parse_args()
    if arguments.headless and arguments.peers:
        parser.error("the peers need a window, so --peers cannot go with --headless")
    if arguments.runs < 1:
        parser.error("--runs must be at least 1")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))

    names = [name for name in METRICS if name != "reload" or not arguments.headless]
    status = 0
    with tempfile.TemporaryDirectory(prefix="bench-") as scratch:
        with nullcontext() if arguments.headless else virtual_display(1280, 720) as display:
            session = Session(
                Path(scratch), display, arguments.runs, arguments.peers, arguments.render_config
            )
            for name in [arguments.workload] if arguments.workload else names:
                try:
                    for result in run_workload(name, session):
                        print(json.dumps(result), flush=True)
                except Failure as failure:
                    print(f"bench: {name}: {failure}", file=sys.stderr)
                    status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
