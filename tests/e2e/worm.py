"""An animated glTF model, and the same one posed here, as the specification says, with no clips.

The worm is a tube on 300 joints, with 12 blend shapes and a normal map. Its last joint carries two
short tubes with no skin, one of them mirrored. It rests 30 metres to the left, and each clip holds
one pose at the origin.
"""

import base64
import json
import struct
from dataclasses import dataclass
from math import cos, hypot, pi, sin

from PIL import Image
from studio import cross, dot

JOINTS, SHAPES, RINGS, SIDES = 300, 12, 13, 8
HEIGHT = 2.0
HORNS = [((0.3, 0, 0), (0.5, 0.2, 0.5)), ((-0.3, 0, 0), (-0.5, 0.2, 0.5))]


@dataclass(frozen=True)
class Pose:
    bend: float
    swell: float = 0
    mirror: float = 1
    shift: float = 0

    def joint(self, index):
        """Its position, turn about Z and scale."""
        along = index / (JOINTS - 1)
        turn = self.bend * along
        position = (-sin(turn / 2) * along * HEIGHT, cos(turn / 2) * along * HEIGHT, 0)
        return position, turn, (1 + self.bend * along / 2, 1, 1)

    def weights(self):
        return [self.swell * (index % 3 - 0.5) for index in range(SHAPES)]


POSES = {
    "straight": Pose(0),
    "shifted": Pose(0, shift=0.5),
    "swollen": Pose(0, swell=1),
    "bent": Pose(1.4, swell=0.6),
    "mirrored": Pose(1.0, swell=-0.4, mirror=-1),
}


def unit(vector):
    return tuple(each / hypot(*vector) for each in vector)


def mixed(vectors, weights):
    return tuple(dot(column, weights) for column in zip(*vectors))


def matrix(position, turn=0, scale=(1, 1, 1)):
    rows = ((cos(turn), -sin(turn), 0), (sin(turn), cos(turn), 0), (0, 0, 1))
    return [(*(a * b for a, b in zip(row, scale)), at) for row, at in zip(rows, position)]


def product(outer, inner):
    return [mixed([*inner, (0, 0, 0, 1)], row) for row in outer]


def tube():
    """Each vertex's position, normal and tangent."""
    turns = [2 * pi * side / SIDES for side in range(SIDES)]
    return [
        ((0.25 * sin(turn), HEIGHT * ring / (RINGS - 1), 0.25 * cos(turn)),
         (sin(turn), 0, cos(turn)), (cos(turn), 0, -sin(turn), 1))
        for ring in range(RINGS) for turn in turns
    ]


def triangles():
    for ring in range(RINGS - 1):
        for side in range(SIDES):
            left, right = ring * SIDES + side, ring * SIDES + (side + 1) % SIDES
            yield from ((left, right, right + SIDES), (left, right + SIDES, left + SIDES))


def influences(vertex):
    first = vertex // SIDES * (JOINTS - 31) // (RINGS - 1)
    return (first, first + 10, first + 20, first + 30), (0.1, 0.2, 0.3, 0.4)


def shape(index):
    """What it adds to each of tube()'s. It moves one ring, and turns every normal and tangent."""
    return [
        (tuple(0.2 * each * (number // SIDES == index) for each in normal),
         (0, 0.1 * (index % 2), 0), (0, -0.1 * (index % 4), 0))
        for number, (_, normal, _) in enumerate(tube())
    ]


def moved(vertex, rows):
    position, normal, tangent = vertex
    axes = [row[:3] for row in rows]
    cofactors = [cross(axes[i - 2], axes[i - 1]) for i in range(3)]
    sign = 1 if dot(axes[0], cofactors[0]) > 0 else -1
    return (
        tuple(dot(row, (*position, 1)) for row in rows),
        unit([sign * dot(row, normal) for row in cofactors]),
        (*unit([dot(row, tangent[:3]) for row in axes]), sign),
    )


class File:
    def __init__(self):
        self.bytes = b""
        self.json = {
            "asset": {"version": "2.0"}, "accessors": [], "bufferViews": [], "meshes": [],
            "images": [{"uri": "tilted.png"}], "textures": [{"source": 0}],
            "materials": [{"normalTexture": {"index": 0}, "pbrMetallicRoughness": {
                "baseColorFactor": [0.9, 0.3, 0.1, 1], "metallicFactor": 0}}],
        }

    def accessor(self, items, code="f"):
        numbers = [number for item in items for number in item]
        data = struct.pack(f"<{len(numbers)}{code}", *numbers)
        view = {"buffer": 0, "byteOffset": len(self.bytes), "byteLength": len(data)}
        self.bytes += data + bytes(-len(data) % 4)
        self.json["bufferViews"].append(view)
        self.json["accessors"].append({
            "bufferView": len(self.json["accessors"]), "count": len(items),
            "componentType": 5126 if code == "f" else 5123,
            "type": {1: "SCALAR", 16: "MAT4"}.get(len(items[0]), f"VEC{len(items[0])}"),
        })
        return len(self.json["accessors"]) - 1

    def streams(self, vertices):
        return dict(zip(("POSITION", "NORMAL", "TANGENT"), map(self.accessor, zip(*vertices))))

    def mesh(self, vertices, is_mirrored=False):
        """Gives its one primitive."""
        corners = [(i,) for each in triangles() for i in (each[::-1] if is_mirrored else each)]
        uvs = self.accessor([(0.5, 0.5)] * len(vertices))
        primitive = {"attributes": self.streams(vertices) | {"TEXCOORD_0": uvs}, "material": 0,
                     "indices": self.accessor(corners, "H")}
        self.json["meshes"].append({"primitives": [primitive]})
        return primitive

    def text(self, nodes, roots):
        uri = "data:application/octet-stream;base64," + base64.b64encode(self.bytes).decode()
        buffers = [{"byteLength": len(self.bytes), "uri": uri}]
        scenes = [{"nodes": roots}]
        return json.dumps(self.json | {"buffers": buffers, "nodes": nodes, "scenes": scenes})


def clip(file, name, pose):
    tracks = [(0, "weights", [(weight,) for weight in pose.weights()]),
              (1, "translation", [(pose.shift, 0, 0)]), (1, "scale", [(pose.mirror, 1, 1)])]
    for index in range(JOINTS if pose.bend else 0):
        position, turn, scale = pose.joint(index)
        tracks += [(2 + index, "translation", [position]), (2 + index, "scale", [scale]),
                   (2 + index, "rotation", [(0, 0, sin(turn / 2), cos(turn / 2))])]

    times = file.accessor([(0,), (1,)])
    return {
        "name": name,
        "samplers": [{"input": times, "output": file.accessor(2 * keys)} for *_, keys in tracks],
        "channels": [{"sampler": number, "target": {"node": node, "path": path}}
                     for number, (node, path, _) in enumerate(tracks)],
    }


def animated():
    file = File()
    body = file.mesh(tube())
    joints, weights = zip(*map(influences, range(RINGS * SIDES)))
    body["attributes"] |= {"JOINTS_0": file.accessor(joints, "H"),
                           "WEIGHTS_0": file.accessor(weights)}
    body["targets"] = [file.streams(shape(index)) for index in range(SHAPES)]
    file.mesh(tube())

    # The place of a skinned mesh's own node must play no part.
    heights = [Pose(0).joint(index)[0][1] for index in range(JOINTS)]
    chain = list(range(2, 2 + JOINTS))
    nodes = [{"mesh": 0, "skin": 0, "translation": [0, 5, 0]},
             {"translation": [-30, 0, 0], "children": chain},
             *({"translation": [0, height, 0]} for height in heights),
             *({"mesh": 1, "translation": place, "scale": scale} for place, scale in HORNS)]
    nodes[chain[-1]]["children"] = [chain[-1] + 1, chain[-1] + 2]

    binds = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -height, 0, 1) for height in heights]
    file.json["skins"] = [{"joints": chain, "inverseBindMatrices": file.accessor(binds)}]
    file.json["animations"] = [clip(file, name, pose) for name, pose in POSES.items()]
    return file.text(nodes, [0, 1])


def posed(pose):
    root = matrix((pose.shift, 0, 0), 0, (pose.mirror, 1, 1))
    joints = [product(root, matrix(*pose.joint(index))) for index in range(JOINTS)]
    shapes = [shape(index) for index in range(SHAPES)]

    body = []
    for number, stored in enumerate(tube()):
        offsets = zip(*(each[number] for each in shapes))
        vertex = [mixed([own[:3], *added], [1, *pose.weights()])
                  for own, added in zip(stored, offsets)]
        indices, weights = influences(number)
        skins = [product(joints[i], matrix((0, -Pose(0).joint(i)[0][1], 0))) for i in indices]
        body.append(moved(vertex, [mixed(rows, weights) for rows in zip(*skins)]))

    file = File()
    file.mesh(body, pose.mirror < 0)
    for place, scale in HORNS:
        rows = product(joints[-1], matrix(place, 0, scale))
        file.mesh([moved(vertex, rows) for vertex in tube()], pose.mirror * scale[0] < 0)
    return file.text([{"mesh": index} for index in range(3)], [0, 1, 2])


def files():
    """`worm.gltf`, and `NAME.gltf` for each of its clips."""
    references = {f"{name}.gltf": posed(pose) for name, pose in POSES.items()}
    tilted = Image.new("RGB", (4, 4), (200, 90, 225))
    return references | {"worm.gltf": animated(), "tilted.png": tilted}
