"""Writes a mesh as binary glTF.

Blender's own exporter leaves Edit Mode and walks the whole scene for each file, which a live link
cannot afford. This only reads.
"""

from typing import Any

import numpy

from . import glb, shading
from .sjson import Table

FLOAT = 5126
UNSIGNED_INT = 5125


def read(items: Any, attribute: str, width: int, kind: Any = numpy.float32) -> Any:
    values = numpy.empty(len(items) * width, dtype=kind)
    items.foreach_get(attribute, values)
    return values.reshape(-1, width)


def y_up(vectors: Any) -> Any:
    return vectors[:, [0, 2, 1]] * numpy.array([1, 1, -1], dtype=numpy.float32)


def corner_normals(mesh: Any) -> Any:
    if hasattr(mesh, "calc_normals_split"):  # Until Blender 4.1.
        mesh.calc_normals_split()
        return read(mesh.loops, "normal", 3)
    return read(mesh.corner_normals, "vector", 3)


def corner_attributes(mesh: Any, with_colors: bool) -> dict[str, Any]:
    vertices = read(mesh.loops, "vertex_index", 1, numpy.int32)[:, 0]
    attributes = {
        "POSITION": y_up(read(mesh.vertices, "co", 3))[vertices],
        "NORMAL": y_up(corner_normals(mesh)),
    }

    layers = sorted(mesh.uv_layers, key=lambda layer: not layer.active_render)
    for index, layer in enumerate(layers[:2]):
        coordinates = read(layer.data, "uv", 2)
        coordinates[:, 1] = 1 - coordinates[:, 1]
        attributes[f"TEXCOORD_{index}"] = coordinates

    if with_colors and mesh.color_attributes:
        layer = mesh.color_attributes[max(0, mesh.color_attributes.render_color_index)]
        colors = read(layer.data, "color", 4)
        attributes["COLOR_0"] = colors[vertices] if layer.domain == "POINT" else colors
    return attributes


class Writer:
    def __init__(self) -> None:
        self.binary = bytearray()
        self.views: list[Table] = []
        self.accessors: list[Table] = []

    def add(self, rows: Any) -> int:
        data = rows.tobytes()
        width = rows.shape[1]
        self.views.append({"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(data)})
        self.binary += data
        self.accessors.append(
            {
                "bufferView": len(self.views) - 1,
                "componentType": FLOAT if rows.dtype == numpy.float32 else UNSIGNED_INT,
                "count": len(rows),
                "type": "SCALAR" if width == 1 else f"VEC{width}",
                "min": rows.min(axis=0).tolist(),
                "max": rows.max(axis=0).tolist(),
            }
        )
        return len(self.accessors) - 1

    def add_primitive(self, attributes: dict[str, Any], corners: Any) -> Table:
        """Corners that are alike in every attribute become one vertex."""
        rows = numpy.ascontiguousarray(numpy.hstack([*attributes.values()])[corners])
        keys = rows.view(f"V{rows.shape[1] * rows.itemsize}")[:, 0]
        _, firsts, indices = numpy.unique(keys, return_index=True, return_inverse=True)
        kept = corners[firsts]
        return {
            "attributes": {name: self.add(values[kept]) for name, values in attributes.items()},
            "indices": self.add(indices.astype(numpy.uint32).reshape(-1, 1)),
        }


def write_mesh(name: str, mesh: Any, slots: list[Any]) -> tuple[bytes, list[Any]]:
    triangles = read(mesh.loop_triangles, "loops", 3, numpy.int32)
    choices = read(mesh.loop_triangles, "material_index", 1, numpy.int32)[:, 0]
    choices = numpy.minimum(choices, len(slots) - 1)
    attributes = corner_attributes(mesh, any(map(shading.uses_vertex_colors, slots)))

    writer = Writer()
    primitives = []
    used = []
    for slot in numpy.unique(choices):
        primitive = writer.add_primitive(attributes, triangles[choices == slot].ravel())
        if slots[slot] not in used:
            used.append(slots[slot])
        primitives.append(primitive | {"material": used.index(slots[slot])})

    # Import settings replace each of these by name. Faces with no material keep Blender's grey.
    grey = {"baseColorFactor": [0.8, 0.8, 0.8, 1], "metallicFactor": 0, "roughnessFactor": 0.5}
    names = ["(none)" if material is None else material.name_full for material in used]
    document = {
        "asset": {"version": "2.0", "generator": "Cirrate's add-on for Blender"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": name, "mesh": 0}],
        "meshes": [{"name": name, "primitives": primitives}],
        "materials": [{"name": each, "pbrMetallicRoughness": grey} for each in names],
        "accessors": writer.accessors,
        "bufferViews": writer.views,
        "buffers": [{"byteLength": len(writer.binary)}],
    }
    return glb.pack(document, bytes(writer.binary)), [each for each in used if each is not None]


def export(name: str, evaluated: Any) -> tuple[bytes, list[Any]]:
    """An object's shape after its modifiers, and the materials on it. No bytes if it has none."""
    mesh = evaluated.to_mesh()
    try:
        if mesh is None or not mesh.polygons:
            return b"", []
        mesh.calc_loop_triangles()
        slots = [slot.material and slot.material.original for slot in evaluated.material_slots]
        return write_mesh(name, mesh, slots or [None])
    finally:
        evaluated.to_mesh_clear()
