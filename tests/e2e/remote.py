"""Clients of the socket, written from the specifications with the standard library alone."""

import http.client
import json
import os
import socket
import struct
from contextlib import contextmanager

from harness import PATIENCE_SECONDS

TEXT, BINARY, CLOSE, PING, PONG = 1, 2, 8, 9, 10

GAME = {
    "project.sjson": 'level = "start.level" script = "main.lua"',
    "start.level": 'entities = [{ name = "crate" position = [1 2 3] }]',
    "main.lua": """
        local game = {}
        function game.init(state) state.count = 0 end
        function game.update(state) state.count = state.count + 1 end
        return game
    """,
}


def request(method, params=None, identifier=1):
    message = {"jsonrpc": "2.0", "method": method, "id": identifier}
    return message if params is None else message | {"params": params}


class Remote:
    """A running game, reached through its port file."""

    def __init__(self, game, port_file):
        game.wait_until(port_file.exists, "the port file")
        address = json.loads(port_file.read_text())
        self.game = game
        self.port_file = port_file
        self.address = address.get("address", "127.0.0.1")
        self.port = address["port"]
        self.token = address["token"]

    def http(self, body, method="POST", path="/rpc", **headers):
        """Gives the status and the body. A header that is None is left out."""
        headers = {"Authorization": f"Bearer {self.token}"} | headers
        connection = http.client.HTTPConnection(self.address, self.port, timeout=PATIENCE_SECONDS)
        try:
            sent = {name: value for name, value in headers.items() if value is not None}
            connection.request(method, path, body, sent)
            response = connection.getresponse()
            return response.status, response.read()
        finally:
            connection.close()

    def send(self, message):
        status, body = self.http(message if isinstance(message, bytes) else json.dumps(message))
        assert status == 200, body
        return json.loads(body.decode())

    def __call__(self, method, *by_position, **by_name):
        reply = self.send(request(method, by_name or list(by_position)))
        assert "error" not in reply, reply
        return reply["result"]

    def error(self, method, *by_position, **by_name):
        return self.send(request(method, by_name or list(by_position)))["error"]


@contextmanager
def serve(cirrate, *arguments, **environment):
    port_file = cirrate.new_folder() / "port.json"
    with cirrate.start(*arguments, "--port-file", port_file, **environment) as game:
        yield Remote(game, port_file)


class WebSocket:
    """RFC 6455. `status` is that of the handshake."""

    def __init__(self, remote, query=None, headers="", path="/rpc"):
        query = f"?token={remote.token}" if query is None else query
        self.socket = socket.create_connection((remote.address, remote.port), PATIENCE_SECONDS)
        self.stream = self.socket.makefile("rb")
        self.socket.sendall(
            f"GET {path}{query} HTTP/1.1\r\nHost: {remote.address}:{remote.port}\r\n{headers}"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n".encode()
        )
        self.status = int(self.stream.readline().split()[1])
        http.client.parse_headers(self.stream)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stream.close()
        self.socket.close()

    def write(self, opcode, payload, is_final=True):
        size = len(payload)
        if size < 126:
            length = bytes([0x80 | size])
        elif size < 65536:
            length = struct.pack("!BH", 0x80 | 126, size)
        else:
            length = struct.pack("!BQ", 0x80 | 127, size)
        mask = os.urandom(4)
        masked = int.from_bytes(payload, "big") ^ int.from_bytes((mask * size)[:size], "big")
        first = bytes([opcode | (0x80 if is_final else 0)])
        self.socket.sendall(first + length + mask + masked.to_bytes(size, "big"))

    def read(self):
        first, size = self.stream.read(2)
        if size >= 126:
            size = int.from_bytes(self.stream.read(2 if size == 126 else 8), "big")
        return first & 0x0F, self.stream.read(size)

    def read_until_reply(self):
        """Gives the notifications that came first, and the reply."""
        heard = []
        while True:
            opcode, payload = self.read()
            if opcode == TEXT:
                message = json.loads(payload.decode())
                if "id" in message:
                    return heard, message
                heard.append((message["method"], message["params"]))

    def call(self, method, *params):
        self.write(TEXT, json.dumps(request(method, list(params))).encode())
        return self.read_until_reply()
