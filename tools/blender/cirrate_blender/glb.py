"""The container of binary glTF."""

import json
import struct

from .sjson import Table

JSON_START = 20


def pack(document: Table, binary: bytes) -> bytes:
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    if binary:
        binary += b"\0" * (-len(binary) % 4)
        chunks += struct.pack("<I4s", len(binary), b"BIN") + binary
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def unpack(data: bytes) -> tuple[Table, bytes]:
    end = JSON_START + struct.unpack_from("<I", data, 12)[0]
    return json.loads(data[JSON_START:end]), data[end:][8:]
