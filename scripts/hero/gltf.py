"""Writes meshes, the skeleton and clips as binary glTF 2.0."""

import json
import struct
from collections import defaultdict
from typing import Any, Iterable, Sequence

from hero.clips import Clip
from hero.pose import Pose
from hero.skeleton import JOINTS
from hero.space import FORWARD, LEFT, UP, Frame, Rotation
from hero.surface import Material, Mesh, Part

Json = dict[str, Any]

COMPONENT_TYPES = {"B": 5121, "h": 5122, "H": 5123, "f": 5126}  # By `struct`'s letter.
ELEMENT_TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
JOINT_INDICES = {name: index for index, name in enumerate(JOINTS)}  # Also those of their nodes.


def tidy(values: Iterable[float]) -> list[float]:
    """Drops the last digits and the sign of zero, in which maths libraries differ."""
    return [round(value, 6) + 0.0 for value in values]


class Document:
    def __init__(self) -> None:
        self.lists: dict[str, list[Json]] = defaultdict(list)
        self.binary = bytearray()

    def add(self, kind: str, item: Json) -> int:
        """Returns the item's index. Equal items are stored once."""
        if item not in self.lists[kind]:
            self.lists[kind].append(item)
        return self.lists[kind].index(item)

    def accessor(self, letter: str, rows: Sequence[Iterable[float]], bounded: bool = False,
                 normalized: bool = False) -> int:
        table = [tidy(row) if letter == "f" else list(row) for row in rows]
        layout = struct.Struct(f"<{len(table[0])}{letter}")
        packed = [layout.pack(*row) for row in table]
        data = b"".join(packed)

        offset = self.binary.find(data)
        if offset < 0 or offset % 4 != 0:
            offset = len(self.binary)
            self.binary += data + bytes(-len(data) % 4)

        view = {"buffer": 0, "byteOffset": offset, "byteLength": len(data)}
        accessor: Json = {
            "bufferView": self.add("bufferViews", view),
            "componentType": COMPONENT_TYPES[letter],
            "type": ELEMENT_TYPES[len(table[0])],
            "count": len(table),
        }
        if normalized:
            accessor["normalized"] = True
        if bounded:
            columns = list(zip(*map(layout.unpack, packed)))
            accessor["min"] = [min(column) for column in columns]
            accessor["max"] = [max(column) for column in columns]
        return self.add("accessors", accessor)

    def finish(self, roots: list[int]) -> bytes:
        contents = {
            "asset": {"version": "2.0", "generator": "Cirrate's scripts/make_hero.py"},
            "scene": 0,
            "scenes": [{"nodes": roots}],
            "buffers": [{"byteLength": len(self.binary)}],
            **self.lists,
        }
        text = json.dumps(contents, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self.binary), b"BIN") + self.binary
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def add_material(document: Document, material: Material) -> int:
    item: Json = {
        "name": material.name,
        "pbrMetallicRoughness": {
            "baseColorFactor": [*material.color, 1],
            "metallicFactor": 0,
            "roughnessFactor": material.roughness,
        },
    }
    if material.glows:
        item["emissiveFactor"] = material.color
    return document.add("materials", item)


def influences(weights: dict[str, float]) -> tuple[list[int], list[int]]:
    """Four joints, and their weights as bytes that sum to exactly 255."""
    shares = [round(weight * 255) for weight in weights.values()]
    shares[shares.index(max(shares))] += 255 - sum(shares)
    joints = [JOINT_INDICES[name] if share else 0 for name, share in zip(weights, shares)]
    padding = [0] * (4 - len(joints))
    return joints + padding, shares + padding


def primitive(document: Document, material: Material, part: Part) -> Json:
    attributes = {
        "POSITION": document.accessor("f", part.positions, bounded=True),
        "NORMAL": document.accessor("f", part.normals()),
    }
    if part.weights:
        joints, weights = zip(*map(influences, part.weights))
        attributes["JOINTS_0"] = document.accessor("B", joints)
        attributes["WEIGHTS_0"] = document.accessor("B", weights, normalized=True)

    indices = [[index] for triangle in part.triangles for index in triangle]
    item: Json = {
        "attributes": attributes,
        "indices": document.accessor("H", indices),
        "material": add_material(document, material),
    }
    for positions in part.shapes.values():
        moves = [moved - rest for moved, rest in zip(positions, part.positions)]
        target = {"POSITION": document.accessor("f", moves, bounded=True)}
        item.setdefault("targets", []).append(target)
    return item


def shape_names(mesh: Mesh) -> list[str]:
    """glTF gives every part of a mesh the same shapes."""
    return list(next(iter(mesh.parts.values())).shapes)


def add_mesh(document: Document, name: str, mesh: Mesh) -> int:
    primitives = [primitive(document, material, part) for material, part in mesh.parts.items()]
    item: Json = {"name": name, "primitives": primitives}
    if shape_names(mesh):
        item["extras"] = {"targetNames": shape_names(mesh)}
    return document.add("meshes", item)


def matrix(frame: Frame) -> list[float]:
    axes = [frame.rotation.apply(axis) for axis in (LEFT, UP, FORWARD)]
    return [value for axis in axes for value in (*axis, 0)] + [*frame.position, 1]


def add_skeleton(document: Document) -> int:
    for name, joint in JOINTS.items():
        node = {"name": name, "translation": tidy(joint.offset), "rotation": tidy(joint.rotation)}
        index = document.add("nodes", node)
        if joint.parent:
            parent = document.lists["nodes"][JOINT_INDICES[joint.parent]]
            parent.setdefault("children", []).append(index)

    rest = Pose()
    inverses = document.accessor("f", [matrix(rest.frame(name).inverse()) for name in JOINTS])
    skin = {"joints": list(JOINT_INDICES.values()), "inverseBindMatrices": inverses}
    return document.add("skins", skin)


def as_shorts(rotation: Rotation) -> list[int]:
    scale = 32767 if rotation.w >= 0 else -32767
    return [round(value * scale) for value in rotation]


def add_clip(document: Document, clip: Clip, shapes: dict[int, list[str]]) -> None:
    """`shapes` has the names of each node's. What stays at rest gets no channel."""
    shares = [key / clip.spans for key in range(clip.spans + 1)]
    poses = [clip.pose_at(share) for share in shares]
    times = document.accessor("f", [[share * clip.seconds] for share in shares], bounded=True)

    places = [pose.local["hips"].position for pose in poses]
    outputs = {(JOINT_INDICES["hips"], "translation"): document.accessor("f", places)}
    for name, joint in JOINTS.items():
        keys = [as_shorts(pose.local[name].rotation) for pose in poses]
        if any(key != as_shorts(joint.rotation) for key in keys):
            outputs[JOINT_INDICES[name], "rotation"] = document.accessor("h", keys, normalized=True)
    for node, names in shapes.items():
        if any(name in pose.shapes for pose in poses for name in names):
            weights = [[pose.shapes.get(name, 0)] for pose in poses for name in names]
            outputs[node, "weights"] = document.accessor("f", weights)

    document.add("animations", {
        "name": clip.name,
        "samplers": [{"input": times, "output": output} for output in outputs.values()],
        "channels": [
            {"sampler": index, "target": {"node": node, "path": path}}
            for index, (node, path) in enumerate(outputs)
        ],
    })


def character(meshes: dict[str, Mesh], clips: list[Clip]) -> bytes:
    document = Document()
    skin = add_skeleton(document)

    shapes = {}
    for name, mesh in meshes.items():
        node = {"name": name, "mesh": add_mesh(document, name, mesh), "skin": skin}
        shapes[document.add("nodes", node)] = shape_names(mesh)

    for clip in clips:
        add_clip(document, clip, shapes)
    return document.finish([JOINT_INDICES["root"], *shapes])


def prop(name: str, mesh: Mesh) -> bytes:
    document = Document()
    node = document.add("nodes", {"name": name, "mesh": add_mesh(document, name, mesh)})
    return document.finish([node])
