"""Drives the built programs from outside, as a user does. conftest.py has the fixtures.

    def test_a_cube_is_red(cirrate, project):
        project.write({"project.sjson": 'level = "start.level"', "start.level": ...})
        frame = cirrate.draw("run", project.root, "--size", "64x64")
        assert_color(frame.picture, (32, 32), RED)
"""

import json
import os
import re
import subprocess
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
CASES = ROOT / "tests" / "cases"
KNOWN_LEAKS = ROOT / "tests" / "e2e" / "known_leaks.txt"
UNLIT = "core/pipelines/unlit.render_config"

# Only a test that is about to fail ever waits this long.
PATIENCE_SECONDS = 180

BLACK = (0, 0, 0)
WHITE = (255, 255, 255)
RED = (255, 0, 0)
GREEN = (0, 255, 0)
BLUE = (0, 0, 255)
YELLOW = (255, 255, 0)
CYAN = (0, 255, 255)
MAGENTA = (255, 0, 255)


def srgb(*linear):
    """The 8-bit values that the back buffer holds for linear ones."""
    return tuple(
        round(255 * (12.92 * value if value <= 0.0031308 else 1.055 * value ** (1 / 2.4) - 0.055))
        for value in linear
    )


def is_near(color, expected, tolerance=3):
    return all(abs(got - wanted) <= tolerance for got, wanted in zip(color, expected))


def assert_color(picture, point, expected, tolerance=3):
    color = picture.getpixel(point)
    assert is_near(color, expected, tolerance), f"pixel {point} is {color}, not {tuple(expected)}"


def centre(picture):
    return picture.width // 2, picture.height // 2


def box_of(picture, is_wanted):
    """(left, top, right, bottom) around the pixels that `is_wanted` accepts; None if none."""
    mask = Image.new("1", picture.size)
    mask.putdata([bool(is_wanted(color)) for color in picture.getdata()])
    return mask.getbbox()


def assert_error(log, path, line=None, mentions=""):
    """`log` holds a diagnostic about the file, at that line, that contains `mentions`."""
    assert has_error(log, path, line, mentions), f"no error at {path}:{line} in:\n{log}"


def has_error(log, path, line=None, mentions=""):
    place = r"(:\d+:\d+)?" if line is None else rf":{line}:\d+"
    pattern = rf"^(.*/)?{re.escape(str(path))}{place}: error: .*(?i:{re.escape(mentions)})"
    return re.search(pattern, log, re.MULTILINE) is not None


def assert_sanitisers_are_quiet(log):
    """The content compiler's reports change no exit status that a test sees, so read the log."""
    assert "Sanitizer" not in log and ": runtime error: " not in log, log


def long_only(*values):
    """Values of a parametrised test that only `./dev test --long` tries."""
    return [pytest.param(value, marks=pytest.mark.long) for value in values]


def files_in(page):
    """The manual's code blocks whose first line is a comment that names a file."""
    text = (ROOT / "docs" / page).read_text()
    return dict(re.findall(r"^```\w*\n// (\S+\.\w+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL))


class Project:
    """A folder of content."""

    def __init__(self, root):
        self.root = root
        root.mkdir(parents=True, exist_ok=True)

    def __truediv__(self, name):
        return self.root / name

    def write(self, files, by_rename=False):
        """Saves each text, bytes or picture in `files` under its name, making folders as needed."""
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            target = path.with_name(f".saving-{path.name}") if by_rename else path
            if isinstance(content, Image.Image):
                content.save(target)
            else:
                target.write_bytes(content.encode() if isinstance(content, str) else content)
            if by_rename:
                target.replace(path)


@dataclass
class Frame:
    """What a run left: its last picture, its stats, and its two output streams."""

    picture: Image.Image
    stats: dict
    output: str
    log: str


class Running:
    """A program that is still going."""

    def __init__(self, process, folder):
        self.process = process
        self.folder = folder
        self.was_killed = False

    def output(self):
        return (self.folder / "output").read_text(errors="replace")

    def log(self):
        return (self.folder / "log").read_text(errors="replace")

    def stacks(self):
        """Where each thread is, which is all that a hang leaves to go on."""
        command = ["gdb", "-batch", "-nx", "-p", str(self.process.pid)]
        command += ["-ex", "thread apply all backtrace 20"]
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout

    def wait_until(self, condition, what):
        """Gives the first true result of `condition`."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (result := condition()):
            assert self.process.poll() is None, f"ended while waiting for {what}:\n{self.log()}"
            assert time.monotonic() < deadline, (
                f"gave up waiting for {what}:\n{self.log()}\n{self.stacks()}"
            )
            time.sleep(0.02)
        return result

    def wait_for_output(self, text):
        self.wait_until(lambda: text in self.output(), f"the output {text!r}")

    def wait_for_error(self, path, line=None, since=0):
        """`since` is how much of the log to pass over."""
        self.wait_until(lambda: has_error(self.log()[since:], path, line), f"{path}:{line}: error")

    def wait_for_exit(self):
        return self.process.wait(PATIENCE_SECONDS)

    def kill(self):
        """As a crash or a power cut would, with no goodbye."""
        assert self.process.poll() is None, f"ended before it was killed:\n{self.log()}"
        self.was_killed = True
        self.process.kill()
        self.process.wait()


class Cirrate:
    """One build of the program. It has no display unless a test passes DISPLAY."""

    def __init__(self, program, scratch, cache):
        self.program = program
        self.scratch = scratch
        self.environment = {
            key: value
            for key, value in os.environ.items()
            if key not in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "LANGUAGE")
        }
        self.environment["XDG_CONFIG_HOME"] = str(scratch / "config")
        # Given a display and no bus, SDL's libdbus forks to start one, and allocates in the child.
        # That hangs if another thread held the sanitiser's allocator, which no fork unlocks.
        self.environment["DBUS_SESSION_BUS_ADDRESS"] = "disabled:"
        self.environment["ALSOFT_DRIVERS"] = "null"
        self.environment["XDG_CACHE_HOME"] = str(cache)
        self.environment["XDG_DATA_HOME"] = str(scratch / "data")
        self.environment["LSAN_OPTIONS"] = f'suppressions="{KNOWN_LEAKS}":print_suppressions=0'
        # Each build compiles the built-in shaders once, rather than once for each test's project.
        self.environment["CIRRATE_CACHE"] = str(ROOT / "build" / "release" / "compiled-core")
        self.environment["CIRRATE_CACHE_ONLY"] = "core/"

    def share_nothing(self):
        """For a test that watches or counts what is compiled, the built-in files included."""
        del self.environment["CIRRATE_CACHE"], self.environment["CIRRATE_CACHE_ONLY"]
        return self

    def __call__(self, *arguments, status=0, cwd=None, **environment):
        """Runs a command to its end, and checks its exit status."""
        done = subprocess.run(
            [self.program, *map(str, arguments)],
            cwd=cwd or self.scratch,
            env=self.environment | environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=PATIENCE_SECONDS,
            check=False,
        )
        assert_sanitisers_are_quiet(done.stderr)
        assert done.returncode == status, f"exited {done.returncode}, not {status}:\n{done.stderr}"
        return done

    def new_folder(self):
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def draw(self, *arguments, frames=2, **options):
        """Runs `run` or `view` without a window."""
        folder = self.new_folder()
        results = ["--screenshot", folder / "frame.png", "--stats", folder / "stats.json"]
        done = self(*arguments, "--headless", "--frames", frames, *results, **options)

        with Image.open(folder / "frame.png") as file:
            picture = file.convert("RGB")
        stats = json.loads((folder / "stats.json").read_text())
        return Frame(picture, stats, done.stdout, done.stderr)

    def simulate(self, *arguments, frames=2, **options):
        """As `draw`, with --no-render, and so with no picture."""
        path = self.new_folder() / "stats.json"
        done = self(*arguments, "--no-render", "--frames", frames, "--stats", path, **options)
        return Frame(None, json.loads(path.read_text()), done.stdout, done.stderr)

    @contextmanager
    def start(self, *arguments, **environment):
        """Keeps a command running for as long as the block lasts."""
        folder = self.new_folder()
        with (folder / "output").open("w") as output, (folder / "log").open("w") as log:
            process = subprocess.Popen(
                [self.program, *map(str, arguments)],
                cwd=self.scratch,
                env=self.environment | environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=log,
            )

        running = Running(process, folder)
        try:
            yield running
            process.terminate()
            running.wait_for_exit()
        finally:
            process.kill()
            process.wait()
        assert_sanitisers_are_quiet(running.log())
        has_ended_well = running.was_killed or process.returncode in (0, 1)
        assert has_ended_well, f"exited {process.returncode}:\n{running.log()}"
