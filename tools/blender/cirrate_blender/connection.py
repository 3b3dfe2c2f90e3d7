"""JSON-RPC over a WebSocket (RFC 6455), to an engine's socket. Blender's Python has no client.

Threads read and write, and touch nothing of Blender's. Replies are handed over in `poll`.
"""

import base64
import http.client
import json
import os
import queue
import socket
import struct
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy

from .problems import Problem
from .sjson import Table

CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10
CONNECT_SECONDS = 5
LARGEST_MESSAGE = 4 << 20

Receiver = Callable[[Table], None]


@dataclass(frozen=True)
class Address:
    host: str
    port: int
    token: str


def read_port_file(path: Path) -> Address:
    try:
        keys = json.loads(path.read_bytes())
        return Address(keys.get("address", "127.0.0.1"), int(keys["port"]), str(keys["token"]))
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise Problem(
            f'"{path}" is not a port file. Start the game with --port-file, and choose that file'
        ) from error


def encode(opcode: int, payload: bytes) -> bytes:
    size = len(payload)
    if size < 126:
        length = struct.pack("!B", 0x80 | size)
    elif size < 65536:
        length = struct.pack("!BH", 0x80 | 126, size)
    else:
        length = struct.pack("!BQ", 0x80 | 127, size)

    mask = os.urandom(4)
    masks = numpy.frombuffer((mask * (size // 4 + 1))[:size], numpy.uint8)
    masked = numpy.frombuffer(payload, numpy.uint8) ^ masks
    return bytes([0x80 | opcode]) + length + mask + bytes(masked)


class Connection:
    def __init__(self, address: Address) -> None:
        try:
            self.socket = socket.create_connection((address.host, address.port), CONNECT_SECONDS)
        except OSError as error:
            raise Problem(f"No game answers at {address.host}:{address.port}") from error
        self.stream = self.socket.makefile("rb")
        self.shake_hands(address)
        self.socket.settimeout(None)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

        self.is_open = True
        self.frame: bytes | None = None  # The newest binary message.
        self.event_count = 0
        self.last_id = 0
        self.receivers: dict[int, Receiver] = {}
        self.incoming: queue.SimpleQueue[Table] = queue.SimpleQueue()
        self.outgoing: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self.writer = threading.Thread(target=self.write_all, daemon=True)
        self.writer.start()
        threading.Thread(target=self.read_all, daemon=True).start()

    def shake_hands(self, address: Address) -> None:
        lines = [
            "GET /rpc HTTP/1.1",
            f"Host: {address.host}:{address.port}",
            f"Authorization: Bearer {address.token}",
            "Upgrade: websocket",
            "Connection: Upgrade",
            "Sec-WebSocket-Version: 13",
            f"Sec-WebSocket-Key: {base64.b64encode(os.urandom(16)).decode()}",
        ]
        try:
            self.socket.sendall("\r\n".join([*lines, "", ""]).encode())
            is_accepted = self.stream.readline(1024).split()[1:2] == [b"101"]
            http.client.parse_headers(self.stream)
        except (OSError, http.client.HTTPException):
            is_accepted = False
        if not is_accepted:
            self.stream.close()
            self.socket.close()
            raise Problem("The game refused the link. Its port file may be that of an earlier run")

    def call(self, method: str, parameters: list[Any], receiver: Receiver) -> None:
        """`receiver` gets the whole reply, with its `result` or its `error`."""
        self.last_id += 1
        request = {"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": parameters}
        payload = json.dumps(request, ensure_ascii=False).encode()
        if len(payload) > LARGEST_MESSAGE:
            receiver({"error": {"message": "a file is over 4 MiB, so only Export can send it"}})
            return
        self.receivers[self.last_id] = receiver
        self.outgoing.put(encode(TEXT, payload))

    def poll(self) -> None:
        while not self.incoming.empty():
            reply = self.incoming.get()
            if receiver := self.receivers.pop(reply["id"], None):
                receiver(reply)

    def close(self) -> None:
        """What has been called is still sent, unless the engine has stopped reading."""
        self.outgoing.put(encode(CLOSE, b""))
        self.outgoing.put(None)
        self.writer.join(CONNECT_SECONDS)
        self.is_open = False

    def write_all(self) -> None:
        try:
            while (data := self.outgoing.get()) is not None:
                self.socket.sendall(data)
        except OSError:
            self.is_open = False

    def read_exactly(self, size: int) -> bytes:
        data = self.stream.read(size)
        if len(data) < size:
            raise EOFError
        return data

    def read_message(self) -> tuple[int, bytes]:
        kind = CONTINUATION
        pieces = []
        while True:
            first, size = self.read_exactly(2)
            if size >= 126:
                size = int.from_bytes(self.read_exactly(2 if size == 126 else 8), "big")
            opcode = first & 0x0F
            payload = self.read_exactly(size)

            if opcode == CLOSE:
                raise EOFError
            if opcode == PING:
                self.outgoing.put(encode(PONG, payload))
            elif opcode != PONG:
                kind = kind or opcode
                pieces.append(payload)
                if first & 0x80:
                    return kind, b"".join(pieces)

    def read_all(self) -> None:
        try:
            while True:
                kind, payload = self.read_message()
                if kind == BINARY:
                    self.frame = payload
                elif "id" in (message := json.loads(payload)):
                    self.incoming.put(message)
                elif message.get("method") == "event":
                    self.event_count += 1
        except (OSError, EOFError, ValueError):
            self.is_open = False
        finally:
            self.outgoing.put(None)
            self.writer.join()
            self.stream.close()
            self.socket.close()
