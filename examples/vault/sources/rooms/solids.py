"""Convex solids. Lengths are in metres: X is east, Y is north and Z is up, as in a map editor."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

Point = tuple[float, float, float]
Flat = tuple[float, float]
Span = tuple[float, float]


@dataclass(frozen=True)
class Brush:
    """The solid between two convex rings of points, which pair off in order."""

    near: Sequence[Point]
    far: Sequence[Point]
    material: str


@dataclass(frozen=True)
class Box:
    x: Span
    y: Span
    z: Span

    @property
    def spans(self) -> list[Span]:
        return [self.x, self.y, self.z]

    def along(self, axis: int, span: Span) -> "Box":
        """This box, with another span on one axis."""
        spans = self.spans
        spans[axis] = span
        return Box(*spans)

    def grown(self, x: float, y: float, z: float = 0) -> "Box":
        return Box(widened(self.x, x), widened(self.y, y), widened(self.z, z))

    def overlaps(self, other: "Box") -> bool:
        return all(a[0] < b[1] and b[0] < a[1] for a, b in zip(self.spans, other.spans))

    def without(self, hole: "Box") -> list["Box"]:
        if not self.overlaps(hole):
            return [self]

        pieces = []
        rest = self
        for axis, (hole_start, hole_end) in enumerate(hole.spans):
            start, end = rest.spans[axis]
            if start < hole_start:
                pieces.append(rest.along(axis, (start, hole_start)))
            if hole_end < end:
                pieces.append(rest.along(axis, (hole_end, end)))
            rest = rest.along(axis, (max(start, hole_start), min(end, hole_end)))
        return pieces

    def of(self, material: str) -> Brush:
        return prism(rectangle(self.x, self.y), self.z, material)


def around(middle: float, width: float) -> Span:
    return (middle - width / 2, middle + width / 2)


def between(one: float, other: float) -> Span:
    return (min(one, other), max(one, other))


def middle_of(span: Span) -> float:
    return (span[0] + span[1]) / 2


def widened(span: Span, margin: float) -> Span:
    return (span[0] - margin, span[1] + margin)


def divided(span: Span, count: int) -> list[Span]:
    step = (span[1] - span[0]) / count
    return [(span[0] + step * i, span[0] + step * (i + 1)) for i in range(count)]


def post(at: Flat, width: float, z: Span) -> Box:
    return Box(around(at[0], width), around(at[1], width), z)


def carved(box: Box, holes: Iterable[Box]) -> list[Box]:
    pieces = [box]
    for hole in holes:
        pieces = [part for piece in pieces for part in piece.without(hole)]
    return pieces


def rectangle(across: Span, up: Span) -> list[Flat]:
    return [(across[0], up[0]), (across[1], up[0]), (across[1], up[1]), (across[0], up[1])]


def polar(centre: Flat, radius: float, degrees: float) -> Flat:
    angle = math.radians(degrees)
    return (centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle))


def circle(centre: Flat, radius: float, sides: int = 8) -> list[Flat]:
    """A regular polygon whose flats, not its corners, face along the axes."""
    return [polar(centre, radius, (i + 0.5) * 360 / sides) for i in range(sides)]


def ring(centre: Flat, radii: Span, sides: int) -> list[list[Flat]]:
    """The four-sided pieces of a band between two circles."""
    inner = circle(centre, radii[0], sides)
    outer = circle(centre, radii[1], sides)
    return [[inner[i - 1], outer[i - 1], outer[i], inner[i]] for i in range(sides)]


def rays(centre: Flat, radii: Span, count: int, arc: Span = (0, 180)) -> list[list[Flat]]:
    """The wedges of a sunburst, long and short in turn."""
    wedges = []
    for i, sector in enumerate(divided(arc, count)):
        start, end = widened(sector, (sector[0] - sector[1]) * 0.22)
        reach = radii[1] if i % 2 == 0 else radii[0] + (radii[1] - radii[0]) * 0.7
        root = polar(centre, radii[0], middle_of(sector))
        wedges.append([root, polar(centre, reach, start), polar(centre, reach, end)])
    return wedges


def prism(outline: Sequence[Flat], z: Span, material: str) -> Brush:
    near = [(x, y, z[0]) for x, y in outline]
    far = [(x, y, z[1]) for x, y in outline]
    return Brush(near, far, material)


def funnel(at: Flat, radii: Span, z: Span, material: str, sides: int = 8) -> Brush:
    """A cone with its tip cut off. The radii are those at the bottom and the top."""
    near = [(x, y, z[0]) for x, y in circle(at, radii[0], sides)]
    far = [(x, y, z[1]) for x, y in circle(at, radii[1], sides)]
    return Brush(near, far, material)
