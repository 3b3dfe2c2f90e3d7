"""Props that stand in the way, and lettering."""

from .lamps import desk_lamp
from .plan import DOWN, EAST, WEST, Plan
from .solids import Box, Point, around
from .walls import Wall

# The depth, width and height of what is solid in each.
SIZES = {
    "barrel": (0.56, 0.56, 0.9),
    "bench": (0.56, 1.75, 0.5),
    "bin": (0.56, 0.56, 0.9),
    "cabinet": (0.6, 0.5, 1.35),
    "car": (4.4, 1.7, 1.3),
    "chair": (0.44, 0.44, 0.5),
    "coat_rack": (0.2, 0.2, 1.9),
    "desk": (0.9, 1.8, 0.78),
    "gold": (1, 1, 0.7),
    "pedestal": (0.75, 0.75, 1.1),
    "plant": (0.5, 0.5, 0.9),
    "shelf": (0.45, 2, 2.4),
    "statue": (0.9, 0.9, 3),
}


def stand(plan: Plan, name: str, at: Point, angle: int = EAST) -> None:
    depth, width, height = SIZES[name]
    x, y = (depth, width) if angle in (EAST, WEST) else (width, depth)
    plan.prop(name, at, angle)
    plan.block(Box(around(at[0], x), around(at[1], y), (at[2], at[2] + height)))


def against(wall: Wall, name: str, along: float, gap: float = 0.12) -> None:
    stand(wall.plan, name, wall.point(along, 0, SIZES[name][0] / 2 + gap), wall.facing)


def lit_desk(wall: Wall, along: float, out: float) -> None:
    """A desk whose clerk sits with the wall behind."""
    stand(wall.plan, "desk", wall.point(along, 0, out), wall.facing)
    stand(wall.plan, "chair", wall.point(along, 0, out - 0.8), wall.facing)
    desk_lamp(wall.plan, wall.point(along + 0.55, 0.78, out + 0.1), wall.facing)


def lettering(wall: Wall, text: str, along: float, up: float, out: float, size: float) -> None:
    reader = (wall.facing + 180) % 360
    wall.plan.point("info_sign", wall.point(along, up, out + 0.03), reader, text=text, size=size)


def plaque(wall: Wall, text: str, along: float, up: float, size: float = 0.2) -> None:
    width = len(text) * size * 0.8 + size * 2
    wall.panel(around(along, width + 0.12), around(up, size * 2 + 0.12), 0.09, "brass")
    wall.panel(around(along, width), around(up, size * 2), 0.12, "marble_black")
    lettering(wall, text, along, up, 0.12, size)


def mark(plan: Plan, decal: str, at: Point, size: float) -> None:
    """On the floor."""
    plan.point("info_decal", at, DOWN, material=f"decals/{decal}.material", size=(size, size))


def effect(plan: Plan, name: str, at: Point) -> None:
    plan.point("info_effect", at, file=f"effects/{name}.effect")
