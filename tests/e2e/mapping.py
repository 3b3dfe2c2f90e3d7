"""Writes small .map files, in map units with Z up.

    text = world(room((-128, -128, 0), (128, 128, 128))) + entity("light", origin=(0, 0, 96))
"""

from collections.abc import Sequence

Point = Sequence[float]
Value = str | float | Point

SIDES = ("west", "east", "south", "north", "bottom", "top")


def _numbers(values: Point) -> str:
    return " ".join(f"{value:g}" for value in values)


def box(low: Point, high: Point, texture: str = "stone", flags: str = "", **sides: str) -> str:
    """One brush. A keyword from SIDES gives that side another texture."""
    assert set(sides) <= set(SIDES)
    faces = []
    for index, side in enumerate(SIDES):
        axis, is_high = divmod(index, 2)
        corner = high if is_high else low
        steps = [(axis + 1) % 3, (axis + 2) % 3][:: -1 if is_high else 1]
        points = [corner] + [[corner[i] + (i == step) for i in range(3)] for step in steps]
        plane = " ".join(f"( {_numbers(point)} )" for point in points)
        faces.append(f"{plane} {sides.get(side, texture)} 0 0 0 1 1 {flags}".rstrip())
    return "{\n" + "\n".join(faces) + "\n}\n"


def room(low: Point, high: Point, texture: str = "stone", **sides: str | None) -> str:
    """Six walls, 16 thick, around a box of air. A side given as None is left open."""
    assert set(sides) <= set(SIDES)
    walls = []
    for index, side in enumerate(SIDES):
        axis, is_high = divmod(index, 2)
        wall_low = [value - 16 for value in low]
        wall_high = [value + 16 for value in high]
        if is_high:
            wall_low[axis] = high[axis]
        else:
            wall_high[axis] = low[axis]

        name = sides.get(side, texture)
        if name is not None:
            walls.append(box(wall_low, wall_high, name))
    return "".join(walls)


def entity(classname: str, *brushes: str, **keys: Value) -> str:
    """A point entity, or with brushes a brush entity."""
    lines = [f'"classname" "{classname}"\n']
    for key, value in keys.items():
        text = value if isinstance(value, (str, int, float)) else _numbers(value)
        lines.append(f'"{key}" "{text}"\n')
    return "{\n" + "".join(lines) + "".join(brushes) + "}\n"


def world(*brushes: str, **keys: Value) -> str:
    return entity("worldspawn", *brushes, **keys)
