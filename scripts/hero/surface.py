"""Smooth surfaces, each a stack of rings, and how their points are bound to joints."""

import math
from dataclasses import dataclass, field
from typing import Callable, Sequence

from hero.space import Frame, Vector, ease, mix

Ring = list[Vector]
Binding = Callable[[Vector], dict[str, float]]  # A point's weight for each joint.

# A height, the half width and half depth there, and how far forward the middle is.
Section = tuple[float, float, float, float]


@dataclass(frozen=True)
class Material:
    name: str
    color: tuple[float, float, float]
    roughness: float
    glows: bool = False


@dataclass
class Part:
    """All of a mesh that has one material."""

    positions: list[Vector] = field(default_factory=list)
    weights: list[dict[str, float]] = field(default_factory=list)
    triangles: list[tuple[int, int, int]] = field(default_factory=list)
    shapes: dict[str, list[Vector]] = field(default_factory=dict)  # Other positions, by name.

    def normals(self) -> list[Vector]:
        sums = [Vector()] * len(self.positions)
        for triangle in self.triangles:
            first, second, third = (self.positions[index] for index in triangle)
            area = (second - first).cross(third - first)
            for index in triangle:
                sums[index] += area
        return [total.normalized() for total in sums]


class Mesh:
    def __init__(self) -> None:
        self.parts: dict[Material, Part] = {}

    def add(self, material: Material, rings: list[Ring], binding: Binding | None = None,
            frame: Frame = Frame()) -> None:
        """Joins each ring to the next. The binding sees a point before the frame moves it."""
        part = self.parts.setdefault(material, Part())
        previous: list[int] = []
        for ring in rings:
            indices = [len(part.positions) + index for index in range(len(ring))]
            part.positions += [frame.apply(point) for point in ring]
            if binding:
                part.weights += [binding(point) for point in ring]
            if previous:
                part.triangles += band(previous, indices)
            previous = indices


def band(lower: list[int], upper: list[int]) -> list[tuple[int, int, int]]:
    """The triangles between two rings, of which one may be a single point."""
    triangles = []
    for index in range(max(len(lower), len(upper))):
        low, next_low = lower[index % len(lower)], lower[(index + 1) % len(lower)]
        high, next_high = upper[index % len(upper)], upper[(index + 1) % len(upper)]
        triangles += [(low, next_low, next_high), (low, next_high, high)]
    return [triangle for triangle in triangles if len(set(triangle)) == 3]


def outline(count: int, roundness: float) -> list[tuple[float, float]]:
    """Points round a superellipse: a circle at 1, and squarer below that."""

    def squared_off(value: float) -> float:
        return math.copysign(abs(value) ** roundness, value)

    angles = [math.tau * (index + 0.5) / count for index in range(count)]
    return [(squared_off(math.sin(angle)), squared_off(math.cos(angle))) for angle in angles]


def cut_corners(sections: Sequence[Section]) -> list[Section]:
    """One round of Chaikin's subdivision, which keeps the two ends."""
    cut = [sections[0]]
    for start, end in zip(sections, sections[1:]):
        for share in (0.25, 0.75):
            height, width, depth, ahead = (mix(a, b, share) for a, b in zip(start, end))
            cut.append((height, width, depth, ahead))
    return [*cut, sections[-1]]


def loft(sections: Sequence[Section], roundness: float = 1, count: int = 12) -> list[Ring]:
    """A closed shape through sections that rise along Y."""
    bottom = Vector(0, sections[0][0], sections[0][3])
    top = Vector(0, sections[-1][0], sections[-1][3])
    rings = [
        [Vector(x * width, height, ahead + z * depth) for x, z in outline(count, roundness)]
        for height, width, depth, ahead in cut_corners(sections)
    ]
    return [[bottom], *rings, [top]]


def blob(middle: Vector, radii: Vector, roundness: float = 1, count: int = 12) -> list[Ring]:
    """An ellipsoid, or a box with round corners."""
    rings = [[middle - Vector(y=radii.y)]]
    for girth, drop in outline(count, roundness)[: count // 2]:
        rings.append([
            middle + Vector(x * girth * radii.x, -drop * radii.y, z * girth * radii.z)
            for x, z in outline(count, roundness)
        ])
    return [*rings, [middle + Vector(y=radii.y)]]


def rigid(joint: str) -> Binding:
    return lambda _: {joint: 1}


def chain(lowest: str, *hinges: tuple[float, float, str]) -> Binding:
    """Up the Y axis, each hinge's joint takes over between its two heights."""

    def weights_at(point: Vector) -> dict[str, float]:
        weights = {lowest: 1.0}
        for start, end, joint in hinges:
            share = ease(start, end, point.y)
            weights = {name: weight * (1 - share) for name, weight in weights.items()}
            weights[joint] = share
        return {name: weight for name, weight in weights.items() if weight > 0}

    return weights_at
