"""Times a tool's unsaved edit, from sending its text to receiving the picture that shows it."""

import json
import socket
import struct
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from measure import Failure, Figures

EDIT_COUNT = 20
TIME_LIMIT_SECONDS = 120
BINARY = 2


def material(edit: int) -> str:
    return f"base_color = [{edit / 100} 0.5 0.5 1]"


def effect(edit: int) -> str:
    return f"""warm_up = 1 systems = {{ puffs = {{ size = {0.1 + edit / 100}
        controllers = [{{ type = "rate" per_second = 100 }} {{ type = "velocity" spread = 30 }}]
        look = {{ type = "billboard" }} }} }}"""


def level(count: int) -> Callable[[int], str]:
    def text(edit: int) -> str:
        places = (f"{2 * (index % 100)} {edit if index == 0 else 0} {2 * (index // 100)}"
                  for index in range(count))
        crates = (f'{{ name = "crate_{index}" position = [{place}] mesh = "core/models/cube" }}'
                  for index, place in enumerate(places))
        return "entities = [\n" + "\n".join(crates) + "\n]"

    return text


# No two edits are alike, so each compiles.
FILES = {
    "material": ("paint.material", material),
    "effect": ("puffs.effect", effect),
    "level": ("yard.level", level(1000)),
    "large_level": ("town.level", level(10_000)),
}


class Tool:
    """A WebSocket to an editor's engine."""

    def __init__(self, port_file: Path) -> None:
        address = json.loads(port_file.read_text())
        self.socket = socket.create_connection(("127.0.0.1", address["port"]), TIME_LIMIT_SECONDS)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self.stream = self.socket.makefile("rb")
        self.serial = 0
        self.socket.sendall(
            f"GET /rpc?token={address['token']} HTTP/1.1\r\nHost: 127.0.0.1:{address['port']}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        while self.stream.readline().strip():
            pass

    def read(self) -> tuple[int, bytes]:
        first, size = self.stream.read(2)
        if size >= 126:
            size = int.from_bytes(self.stream.read(2 if size == 126 else 8), "big")
        return first & 0x0F, self.stream.read(size)

    def time_to_picture(self, method: str, *parameters: object) -> float:
        """The milliseconds from the call to the first frame that was drawn after it."""
        started = time.monotonic()
        self.serial += 1
        call = {"jsonrpc": "2.0", "id": self.serial, "method": method, "params": parameters}
        text = json.dumps(call).encode()

        # A mask of zeros leaves the text as it is.
        self.socket.sendall(struct.pack("!BBQI", 0x81, 0xFF, len(text), 0) + text)
        while True:
            opcode, payload = self.read()
            if opcode != BINARY and (b'"error"' in payload or b'"severity"' in payload):
                raise Failure(payload.decode())
            if opcode == BINARY:
                length = int.from_bytes(payload[4:8], "little")
                if json.loads(payload[8:8 + length])["request"] == self.serial:
                    return (time.monotonic() - started) * 1e3


def measure_file(tool: Tool, path: str, text_of: Callable[[int], str]) -> list[Figures]:
    tool.time_to_picture("editor.show", path)
    tool.time_to_picture("content.override", path, text_of(1))

    samples: list[Figures] = []
    for edit in range(2, 2 + EDIT_COUNT):
        # This call changes nothing, but has the same picture drawn and sent again.
        frame = tool.time_to_picture("editor.select")
        whole = tool.time_to_picture("content.override", path, text_of(edit))
        samples.append({"value": whole - frame, "frame_ms": frame})
    return samples


def measure_tweaks(
    program: Path, project: Path, environment: dict[str, str]
) -> dict[str, list[Figures]]:
    """For each kind of file, what each edit took beyond a frame."""
    project.mkdir()
    (project / "project.sjson").touch()
    for path, text_of in FILES.values():
        (project / path).write_text(text_of(0))

    port_file = project / "port.json"
    words = ["run", str(project), "--edit", "--size", "640x360", "--port-file", str(port_file)]
    with subprocess.Popen([program, *words], env=environment, stderr=subprocess.DEVNULL) as engine:
        try:
            while not port_file.exists():
                if engine.poll() is not None:
                    raise Failure("the engine did not start")
                time.sleep(0.01)

            tool = Tool(port_file)
            tool.time_to_picture("socket.send_frames", 1000, "raw")
            return {kind: measure_file(tool, *file) for kind, file in FILES.items()}
        finally:
            engine.terminate()
