"""Entities and brushes as the text of a .map file, in the Valve format."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from .solids import Brush, Point

UNITS_PER_METRE = 32
TEXELS_PER_REPEAT = 64

# Pictures, which are stretched over each face. Every other texture tiles.
FITTED = {"sunburst", "window", "door_deco"}

Value = str | float | Sequence[float]


@dataclass
class Entity:
    classname: str
    keys: Mapping[str, Value] = field(default_factory=dict)
    brushes: list[Brush] = field(default_factory=list)


def in_units(point: Point) -> Point:
    """Snapped to half a unit, so that brushes that meet still do after the sums that made them."""
    x, y, z = (round(metres * UNITS_PER_METRE * 2) / 2 for metres in point)
    return (x, y, z)


def minus(a: Point, b: Point) -> Point:
    return (a[0] - b[0], a[1] - b[1], a[2] - b[2])


def dot(a: Point, b: Point) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def normal_of(corners: Sequence[Point]) -> Point:
    """Towards the side from which the corners run clockwise, which a map takes as outside."""
    a = minus(corners[2], corners[0])
    b = minus(corners[1], corners[0])
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def faces_of(brush: Brush) -> Iterator[list[Point]]:
    near = [in_units(point) for point in brush.near]
    far = [in_units(point) for point in brush.far]
    x, y, z = (sum(values) / len(values) for values in zip(*near, *far))

    sides = [[near[i - 1], near[i], far[i], far[i - 1]] for i in range(len(near))]
    for corners in [near, far, *sides]:
        faces_inwards = dot(normal_of(corners), minus((x, y, z), corners[0])) > 0
        yield corners[::-1] if faces_inwards else corners


def texture_axes(normal: Point) -> tuple[Point, Point]:
    """Rightwards and downwards, for someone who looks at the face."""
    x, y, z = normal
    if abs(z) > max(abs(x), abs(y)):
        return (1, 0, 0), (0, -1, 0)
    if abs(x) > abs(y):
        return (0, 1 if x > 0 else -1, 0), (0, 0, -1)
    return (-1 if y > 0 else 1, 0, 0), (0, 0, -1)


def text_of(value: Value) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, Sequence):
        return " ".join(text_of(number) for number in value)
    return f"{round(value, 3) + 0:g}"


def face_line(corners: list[Point], material: str) -> str:
    words = [f"( {text_of(corner)} )" for corner in corners[:3]]
    words.append(material)

    scales = []
    for axis in texture_axes(normal_of(corners)):
        scale = 1.0
        offset = 0.0
        if material in FITTED:
            along = [dot(corner, axis) for corner in corners]
            scale = (max(along) - min(along)) / TEXELS_PER_REPEAT
            offset = -min(along) / scale % TEXELS_PER_REPEAT
        words.append(f"[ {text_of([*axis, offset])} ]")
        scales.append(scale)

    words.append(text_of([0, *scales]))
    return " ".join(words)


def entity_lines(entity: Entity) -> Iterator[str]:
    yield "{"
    yield f'"classname" "{entity.classname}"'
    for key, value in entity.keys.items():
        yield f'"{key}" "{text_of(value)}"'
    for brush in entity.brushes:
        yield "{"
        yield from (face_line(corners, brush.material) for corners in faces_of(brush))
        yield "}"
    yield "}"


def map_text(entities: Sequence[Entity]) -> str:
    lines = ["// Game: Vault", "// Format: Valve"]
    for entity in entities:
        lines.extend(entity_lines(entity))
    return "\n".join(lines) + "\n"
