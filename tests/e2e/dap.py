"""A client of the Debug Adapter Protocol, as an editor is, over the stdio of `cirrate debug`.

    with launched(cirrate, project.root, {project / "main.lua": [3]}) as editor:
        assert editor.stopped() == ("update", 3)
"""

import json
import queue
import subprocess
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Iterator

from harness import PATIENCE_SECONDS, Cirrate, assert_sanitisers_are_quiet

Message = dict[str, Any]
Breakpoints = dict[Path, list[int | Message]]

RUNNING = 1


def line_of(source: str, mark: str) -> int:
    """The number of the one line that holds `mark`."""
    (number,) = [number for number, text in enumerate(source.split("\n"), 1) if mark in text]
    return number


class Editor:
    def __init__(self, cirrate: Cirrate) -> None:
        self.log = cirrate.new_folder() / "log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [cirrate.program, "debug"],
                cwd=cirrate.scratch,
                env=cirrate.environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
            )
        self.deadline = time.monotonic() + PATIENCE_SECONDS  # A game may print for ever.
        self.sent_count = 0
        self.received_count = 0
        self.events: list[Message] = []  # Those that nothing has waited for yet.
        self.output = ""
        self.stop: Message = {}
        self.incoming: queue.Queue[bytes | None] = queue.Queue()
        threading.Thread(target=self.read_all, daemon=True).start()

    def read_all(self) -> None:
        with self.process.stdout as stream:
            while header := stream.readline():
                stream.readline()
                self.incoming.put(stream.read(int(header.removeprefix(b"Content-Length: "))))
        self.incoming.put(None)

    def receive(self) -> Message:
        assert time.monotonic() < self.deadline, f"gave up waiting:\n{self.output[-999:]}"
        content = self.incoming.get(timeout=PATIENCE_SECONDS)
        assert content is not None, f"the adapter has ended:\n{self.output}{self.log.read_text()}"
        message = json.loads(content.decode())
        self.received_count += 1
        assert message["seq"] == self.received_count

        if message.get("event") == "output":
            self.output += message["body"]["output"]
        elif message["type"] == "event":
            self.events.append(message)
        return message

    def write(self, content: bytes) -> None:
        self.process.stdin.write(content)
        self.process.stdin.flush()

    def response(self) -> Message:
        while (message := self.receive())["type"] != "response":
            pass
        return message

    def send(self, content: bytes) -> Message:
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(content), content))
        return self.response()

    def ask(self, command: str, **arguments: Any) -> Message:
        self.sent_count += 1
        request = {"seq": self.sent_count, "type": "request", "command": command}
        response = self.send(json.dumps(request | {"arguments": arguments}).encode())
        assert (response["request_seq"], response["command"]) == (self.sent_count, command)
        return response

    def __call__(self, command: str, **arguments: Any) -> Message:
        response = self.ask(command, **arguments)
        assert response["success"], f"{response}\n{self.output}"
        return response["body"]

    def refusal(self, command: str, **arguments: Any) -> str:
        response = self.ask(command, **arguments)
        assert not response["success"], response
        return response["message"]

    def event(self, name: str) -> Message:
        """The body of the oldest such event."""
        while not (found := [event for event in self.events if event["event"] == name]):
            has_ended = any(event["event"] == "terminated" for event in self.events)
            assert not has_ended, f"the game ended before any {name}:\n{self.output}"
            self.receive()
        self.events.remove(found[0])
        return found[0]["body"]

    def wait_for_output(self, text: str) -> None:
        while text not in self.output:
            self.receive()

    def break_at(self, path: Path, *places: int | Message) -> list[Message]:
        wanted = [{"line": place} if isinstance(place, int) else place for place in places]
        return self("setBreakpoints", source={"path": str(path)}, breakpoints=wanted)["breakpoints"]

    def begin(self, command: str, breakpoints: Breakpoints, **arguments: Any) -> None:
        self("initialize", adapterID="cirrate")
        self(command, **arguments)
        self.event("initialized")
        for path, places in breakpoints.items():
            self.break_at(path, *places)
        self("setExceptionBreakpoints", filters=["errors"])
        self("configurationDone")

    def frames(self, thread: int = RUNNING) -> list[Message]:
        return self("stackTrace", threadId=thread)["stackFrames"]

    def stack(self, thread: int = RUNNING) -> list[tuple[str, int]]:
        return [(frame["name"], frame["line"]) for frame in self.frames(thread)]

    def stopped(self, reason: str = "breakpoint") -> tuple[str, int]:
        """Waits for a stop, and gives the innermost function and line."""
        self.stop = self.event("stopped")
        assert self.stop["reason"] == reason, self.stop
        return self.stack()[0]

    def step(self, command: str, thread: int = RUNNING) -> tuple[str, int]:
        self(command, threadId=thread)
        return self.stopped("step")

    def go_on(self) -> None:
        self("continue", threadId=RUNNING)

    def children(self, reference: int, **page: Any) -> dict[str, Message]:
        listed = self("variables", variablesReference=reference, **page)["variables"]
        return {variable["name"]: variable for variable in listed}

    def find(self, scope: str, *path: str, frame: int = 0, thread: int = RUNNING) -> int:
        """The reference of a scope, or of a variable below it."""
        scopes = self("scopes", frameId=self.frames(thread)[frame]["id"])["scopes"]
        reference = {found["name"]: found for found in scopes}[scope]["variablesReference"]
        for name in path:
            reference = self.children(reference)[name]["variablesReference"]
        return reference

    def values(self, *path: str, **where: int) -> dict[str, str]:
        children = self.children(self.find(*path, **where))
        return {name: child["value"] for name, child in children.items()}

    def set(self, reference: int, name: str, value: str) -> str:
        return self("setVariable", variablesReference=reference, name=name, value=value)["value"]

    def evaluate(self, expression: str, context: str = "watch", frame: int = 0) -> str:
        frame_id = self.frames()[frame]["id"]
        return self("evaluate", expression=expression, frameId=frame_id, context=context)["result"]

    def exit_code(self) -> int:
        code = self.event("exited")["exitCode"]
        self.event("terminated")
        return code


@contextmanager
def adapter(cirrate: Cirrate) -> Iterator[Editor]:
    """Closing its input at the end is all that an adapter should need to end, with its game."""
    editor = Editor(cirrate)
    try:
        yield editor
        editor.process.stdin.close()
        editor.process.wait(PATIENCE_SECONDS)
    finally:
        editor.process.kill()
        editor.process.wait()
    while (content := editor.incoming.get(timeout=PATIENCE_SECONDS)) is not None:
        assert_sanitisers_are_quiet(content.decode())
    assert_sanitisers_are_quiet(editor.output + editor.log.read_text())


@contextmanager
def launched(
    cirrate: Cirrate, program: Path, breakpoints: Breakpoints, *flags: Any, **arguments: Any
) -> Iterator[Editor]:
    words = [str(flag) for flag in flags] + (["--no-render"] if program.is_dir() else [])
    with adapter(cirrate) as editor:
        editor.begin("launch", breakpoints, program=str(program), args=words, **arguments)
        yield editor


@contextmanager
def attached(cirrate: Cirrate, port_file: Path, breakpoints: Breakpoints) -> Iterator[Editor]:
    with adapter(cirrate) as editor:
        editor.begin("attach", breakpoints, portFile=str(port_file))
        yield editor
