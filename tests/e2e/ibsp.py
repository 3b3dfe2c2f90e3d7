"""Writes small Quake 3 maps (IBSP 46) of upright squares, in map units with Z up."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

OPENARENA = Path("/usr/share/games/openarena/baseoa")

LIGHTMAP_BYTES = 128 * 128 * 3
BY_VERTEX = -3

START = '{ "classname" "info_player_start" "origin" "0 0 24" "angle" "90" }'


@dataclass(frozen=True)
class Square:
    """It faces -Y, and shows the whole of its texture."""

    texture: str
    x: float = 0
    y: float = 64
    z: float = 0
    side: float = 16
    lightmap: int = 0
    color: tuple[int, int, int, int] = (255, 255, 255, 255)

    def vertices(self) -> bytes:
        corners = []
        for u, v in ((0, 0), (1, 0), (1, 1), (0, 1)):
            position = (self.x + (u - 0.5) * self.side, self.y, self.z + (0.5 - v) * self.side)
            corners.append(struct.pack("<10f4B", *position, u, v, 0.5, 0.5, 0, -1, 0, *self.color))
        return b"".join(corners)


def ibsp(squares: Sequence[Square], lightmaps: Sequence[int] = (64,)) -> bytes:
    """One leaf, over a solid floor at z = 0 that is not drawn. Each lightmap is one grey."""
    count = len(squares)
    sides = [(-1, 0, 0, 512), (1, 0, 0, 512), (0, -1, 0, 512), (0, 1, 0, 512)]
    sides += [(0, 0, -1, 16), (0, 0, 1, 0)]
    box = (-512, -512, -512, 512, 512, 512)
    lumps = {
        0: ('{ "classname" "worldspawn" }' + START).encode(),
        1: b"".join(struct.pack("<64s2i", square.texture.encode(), 0, 1) for square in squares),
        2: b"".join(struct.pack("<4f", *side) for side in sides),
        4: struct.pack("<12i", 0, 0, *box, 0, count, 0, 0),
        5: struct.pack(f"<{count}i", *range(count)),
        7: struct.pack("<6f4i", *box, 0, count, 0, 1),
        8: struct.pack("<3i", 0, 6, 0),
        9: b"".join(struct.pack("<2i", plane, 0) for plane in range(6)),
        10: b"".join(square.vertices() for square in squares),
        11: struct.pack("<6i", 0, 1, 2, 0, 2, 3),
        13: b"".join(
            struct.pack("<8i72x", index, -1, 1, 4 * index, 4, 0, 6, square.lightmap)
            for index, square in enumerate(squares)
        ),
        14: b"".join(bytes([grey]) * LIGHTMAP_BYTES for grey in lightmaps),
    }

    header = b"IBSP" + struct.pack("<i", 46)
    body = b""
    for index in range(17):
        header += struct.pack("<2i", 8 + 17 * 8 + len(body), len(lumps.get(index, b"")))
        body += lumps.get(index, b"")
    return header + body
