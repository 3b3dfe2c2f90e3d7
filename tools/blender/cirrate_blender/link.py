"""One engine that follows the scene: a game, or the engine behind a viewport."""

import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from . import program
from .connection import Connection, read_port_file
from .problems import Problem
from .sjson import Table

QUIT_SECONDS = 5
RECHECK_SECONDS = 0.5
ERRORS = "inspect.errors"

# Gets the result of a call that succeeds.
Sequel = Callable[[Any], None] | None


class Process:
    """A `cirrate run` of our own."""

    def __init__(self, root: Path, flags: list[str]) -> None:
        command = [program.find(), "run", str(root), *flags]
        if shutil.which("setpriv"):  # So that it does not outlive a Blender that crashes.
            command = ["setpriv", "--pdeathsig", "TERM", *command]

        self.folder = tempfile.TemporaryDirectory(prefix="cirrate-")
        self.port_file = Path(self.folder.name, "port.json")
        self.log = Path(self.folder.name, "log")
        with self.log.open("wb") as log:
            self.child = subprocess.Popen(
                [*command, "--port-file", str(self.port_file)], stdin=subprocess.DEVNULL, stderr=log
            )

    def failure(self) -> str:
        """Why it has ended; or nothing, if it runs or was quit."""
        if self.child.poll() in (None, 0):
            return ""
        lines = self.log.read_text(errors="replace").strip().splitlines()
        errors = [line for line in lines if "error: " in line]
        return f"The engine ended: {errors[-1] if errors else f'status {self.child.returncode}'}"

    def end(self) -> None:
        self.child.terminate()
        try:
            self.child.wait(QUIT_SECONDS)
        except subprocess.TimeoutExpired:
            self.child.kill()
            self.child.wait()
        self.folder.cleanup()


def describe(problem: Table) -> str:
    place = f"{problem['path']}: " if problem.get("path") else ""
    return f"{place}{problem['message']}"


class Link:
    def __init__(self, to: Process | Path, on_ready: Callable[["Link"], None] | None = None):
        """`to` is a process that is starting, or the port file of a game that runs."""
        self.process = to if isinstance(to, Process) else None
        self.connection = None if isinstance(to, Process) else Connection(read_port_file(to))
        self.on_ready = on_ready
        self.sent: dict[str, str] = {}
        self.problems: dict[str, list[str]] = {}  # By the call that told of them.
        self.seen_event_count = -1
        self.checked_at = 0.0

    @property
    def is_idle(self) -> bool:
        return self.connection is not None and not self.connection.receivers

    @property
    def has_ended(self) -> bool:
        if self.process is not None:
            return self.process.child.poll() is not None
        return self.connection is not None and not self.connection.is_open

    def call(self, method: str, *parameters: Any, then: Sequel = None) -> None:
        if self.connection is not None:
            self.connection.call(method, list(parameters), partial(self.receive, method, then))

    def receive(self, method: str, then: Sequel, reply: Table) -> None:
        self.problems[method] = [reply["error"]["message"]] if "error" in reply else []
        if then is not None and "error" not in reply:
            then(reply.get("result"))

    def check_errors(self, connection: Connection) -> None:
        """The engine sends an event for a new error, but none when one is mended."""
        has_news = connection.event_count != self.seen_event_count
        is_due = time.monotonic() > self.checked_at + RECHECK_SECONDS
        if is_due and (has_news or self.problems.get(ERRORS)):
            self.seen_event_count = connection.event_count
            self.checked_at = time.monotonic()
            self.call(ERRORS, then=self.keep_errors)

    def keep_errors(self, errors: list[Table]) -> None:
        self.problems[ERRORS] = [describe(error) for error in errors]

    def update(self, unsaved: dict[str, str]) -> None:
        """Makes the engine's overrides equal to `unsaved`."""
        if self.connection is None and self.process and self.process.port_file.exists():
            try:
                self.connection = Connection(read_port_file(self.process.port_file))
            except Problem as problem:
                self.problems["link"] = [str(problem)]
                self.process.child.terminate()
        if self.connection is None:
            return

        # While the engine is busy, changes pile up here, and only the newest is sent.
        self.connection.poll()
        if self.is_idle:
            self.follow(unsaved)
            self.check_errors(self.connection)
        if self.on_ready is not None:
            on_ready, self.on_ready = self.on_ready, None
            on_ready(self)

    def follow(self, unsaved: dict[str, str]) -> None:
        for path, text in unsaved.items():
            if self.sent.get(path) != text:
                self.call("content.override", path, text)
        for path in self.sent.keys() - unsaved.keys():
            self.call("content.restore", path)
        self.sent = dict(unsaved)

    def close(self) -> None:
        """Ends an engine of our own. Any other goes back to its files as the connection closes."""
        if self.connection is not None:
            self.connection.close()
        if self.process is not None:
            self.process.end()
