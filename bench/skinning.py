"""Writes the model of the `skinning` workload: a skeleton of 64 joints, and two looping clips."""

import json
import math
import struct
from pathlib import Path

JOINTS = 64
KEYS = 30
FLOAT = 5126  # glTF's component type.

Row = tuple[float, ...]


class Accessors:
    """Rows of floats, gathered into one buffer."""

    def __init__(self) -> None:
        self.data = bytearray()
        self.described: list[dict[str, object]] = []

    def add(self, rows: list[Row]) -> int:
        width = len(rows[0])
        self.described.append(
            {
                "bufferView": 0,
                "byteOffset": len(self.data),
                "componentType": FLOAT,
                "count": len(rows),
                "type": "SCALAR" if width == 1 else f"VEC{width}",
                "min": [min(column) for column in zip(*rows)],
                "max": [max(column) for column in zip(*rows)],
            }
        )
        for row in rows:
            self.data += struct.pack(f"<{width}f", *row)
        return len(self.described) - 1


def parent_of(joint: int) -> int:
    return 0 if joint % 9 == 1 else joint - 1


def tracks_of(clip: int, joint: int) -> dict[str, list[Row]]:
    """The last key repeats the first, which closes the loop."""
    sways = [math.sin(math.tau * key / KEYS + 0.1 * joint + clip) for key in range(KEYS + 1)]
    x, z = (1, 0) if clip == 0 else (0, 1)
    halves = [(math.sin(sway / 4), math.cos(sway / 4)) for sway in sways]
    return {
        "translation": [(0, 0.1 + 0.01 * sway, 0) for sway in sways],
        "rotation": [(x * sine, 0, z * sine, cosine) for sine, cosine in halves],
        "scale": [(1, 1, 1) for _ in sways],
    }


def describe_clip(clip: int, accessors: Accessors) -> dict[str, object]:
    times = accessors.add([(key / KEYS,) for key in range(KEYS + 1)])
    samplers: list[dict[str, int]] = []
    channels = []
    for joint in range(JOINTS):
        for path, rows in tracks_of(clip, joint).items():
            channels.append({"sampler": len(samplers), "target": {"node": joint, "path": path}})
            samplers.append({"input": times, "output": accessors.add(rows)})
    return {"name": f"clip{clip}", "samplers": samplers, "channels": channels}


def write_skeleton(project: Path) -> None:
    nodes: list[dict[str, object]] = []
    for joint in range(JOINTS):
        children = [child for child in range(1, JOINTS) if parent_of(child) == joint]
        nodes.append({"name": f"joint{joint}", **({"children": children} if children else {})})

    accessors = Accessors()
    animations = [describe_clip(clip, accessors) for clip in range(2)]
    model = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": nodes,
        "animations": animations,
        "accessors": accessors.described,
        "bufferViews": [{"buffer": 0, "byteLength": len(accessors.data)}],
        "buffers": [{"uri": "skeleton.bin", "byteLength": len(accessors.data)}],
    }
    (project / "skeleton.bin").write_bytes(accessors.data)
    (project / "skeleton.gltf").write_text(json.dumps(model))
    (project / "skeleton.animation").write_text('model = "skeleton.gltf"\n')
