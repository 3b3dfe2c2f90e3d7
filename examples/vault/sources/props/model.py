"""A model that is put together from a few kinds of solid.

Everything is in the game's own axes: metres, with Y up. A prop's front is +X.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bmesh
import bpy
from mathutils import Euler, Matrix, Vector

from props.paints import Paint

Point = tuple[float, float, float]
Pair = tuple[float, float]

ORIGIN = (0, 0, 0)
FACING_FRONT = (0, 0, -90)  # A turn that points a lathe's axis along +X,
FACING_SIDE = (90, 0, 0)  # and one that points it along +Z.

SQUARE = ((1, 1), (-1, 1), (-1, -1), (1, -1))
SHARP_DEGREES = 38


def circle(count: int) -> list[Pair]:
    angles = [math.tau * (index + 0.5) / count for index in range(count)]
    return [(math.cos(angle), math.sin(angle)) for angle in angles]


def material_of(paint: Paint) -> Any:
    material = bpy.data.materials.get(paint.name) or bpy.data.materials.new(paint.name)
    material.use_nodes = True
    material.use_backface_culling = True

    inputs = material.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = (*paint.color, 1)
    inputs["Roughness"].default_value = paint.roughness
    inputs["Metallic"].default_value = paint.metallic
    emission = inputs.get("Emission Color") or inputs["Emission"]  # Blender 4 renamed it.
    emission.default_value = (*paint.color, 1)
    inputs["Emission Strength"].default_value = paint.glow
    return material


class Model:
    def __init__(self) -> None:
        self.mesh = bmesh.new()
        self.paints: list[Paint] = []
        self.placement = Matrix.Identity(4)
        self.is_faceted = False

    @contextmanager
    def placed(self, at: Point = ORIGIN, turn: Point = ORIGIN) -> Iterator[None]:
        """Turns what is added inside by degrees about X, Y and Z, and then moves it."""
        outer = self.placement
        rotation = Euler([math.radians(degrees) for degrees in turn]).to_matrix().to_4x4()
        self.placement = outer @ Matrix.Translation(at) @ rotation
        yield
        self.placement = outer

    def around(self, count: int, first_degrees: float = 0) -> Iterator[int]:
        """A loop whose body is repeated evenly about Y."""
        for index in range(count):
            with self.placed(turn=(0, first_degrees + 360 * index / count, 0)):
                yield index

    def loft(self, paint: Paint, rings: Sequence[Sequence[Point]]) -> list[Any]:
        """A closed skin over rings that have equal numbers of points. Gives its faces."""
        if paint not in self.paints:
            self.paints.append(paint)

        new_vertex = self.mesh.verts.new
        rows = [[new_vertex(self.placement @ Vector(point)) for point in ring] for ring in rings]
        corners = [rows[0], rows[-1]]
        for low, high in zip(rows, rows[1:]):
            corners += [[low[i - 1], low[i], high[i], high[i - 1]] for i in range(len(low))]

        faces = [self.mesh.faces.new(face) for face in corners]
        for face in faces:
            face.material_index = self.paints.index(paint)
        bmesh.ops.recalc_face_normals(self.mesh, faces=faces)
        return faces

    def box(self, paint: Paint, size: Point, at: Point = ORIGIN, bevel: float = 0) -> None:
        """`at` is the middle of its base."""
        corners = [(x * size[0] / 2, z * size[2] / 2) for x, z in SQUARE]
        with self.placed(at):
            faces = self.loft(paint, [[(x, y, z) for x, z in corners] for y in (0, size[1])])

        if bevel > 0:
            edges = list(dict.fromkeys(edge for face in faces for edge in face.edges))
            bmesh.ops.bevel(self.mesh, geom=edges, offset=bevel, affect="EDGES", material=-1)

    def lathe(
        self, paint: Paint, profile: Sequence[Pair], at: Point = ORIGIN, sides: int = 12
    ) -> None:
        """Spins pairs of a radius and a height about Y."""
        rings = [[(x * radius, y, z * radius) for x, z in circle(sides)] for radius, y in profile]
        with self.placed(at):
            self.loft(paint, rings)

    def disc(
        self, paint: Paint, radius: float, height: float, at: Point = ORIGIN, sides: int = 12
    ) -> None:
        self.lathe(paint, [(radius, 0), (radius, height)], at, sides)

    def plate(
        self, paint: Paint, outline: Sequence[Pair], thickness: float, at: Point = ORIGIN
    ) -> None:
        """A flat shape that faces the front. Its outline is pairs of Z and Y."""
        with self.placed(at):
            self.loft(paint, [[(x, y, z) for z, y in outline] for x in (0, thickness)])

    def tube(self, paint: Paint, radius: float, path: Sequence[Point], sides: int = 6) -> None:
        points = [Vector(point) for point in path]
        heading = Vector((0, 0, 1))
        frame = Matrix.Identity(3)
        rings = []
        for index, point in enumerate(points):
            # Each ring turns no more than it must from the last, so the tube does not twist.
            ahead = points[min(index + 1, len(points) - 1)] - points[max(index - 1, 0)]
            frame = heading.rotation_difference(ahead).to_matrix() @ frame
            heading = ahead
            rings.append([point + frame @ Vector((x, y, 0)) * radius for x, y in circle(sides)])
        self.loft(paint, rings)

    def to_object(self, name: str) -> Any:
        """Makes it the only object in the scene."""
        # A lathe's profile may start or end on its axis, which leaves faces with no area.
        bmesh.ops.dissolve_degenerate(self.mesh, dist=1e-5, edges=self.mesh.edges[:])
        for face in self.mesh.faces:
            face.smooth = not self.is_faceted
        for edge in self.mesh.edges:
            edge.smooth = edge.calc_face_angle(0) < math.radians(SHARP_DEGREES)

        data = bpy.data.meshes.new(name)
        self.mesh.to_mesh(data)
        if hasattr(data, "use_auto_smooth"):  # Before Blender 4.1, sharp edges need this.
            data.use_auto_smooth = True
            data.auto_smooth_angle = math.pi
        for paint in self.paints:
            data.materials.append(material_of(paint))

        for old in list(bpy.data.objects):
            bpy.data.objects.remove(old)
        made = bpy.data.objects.new(name, data)
        bpy.context.scene.collection.objects.link(made)
        return made

    def export(self, path: Path) -> None:
        self.to_object(path.stem)
        bpy.ops.export_scene.gltf(filepath=str(path), export_yup=False, export_texcoords=False)
