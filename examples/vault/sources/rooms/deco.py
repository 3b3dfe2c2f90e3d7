"""The bank's architecture: mouldings, columns, arches, windows, stairs and railings."""

from .plan import Finish, Plan
from .solids import (
    Box,
    Brush,
    Flat,
    Span,
    around,
    circle,
    divided,
    funnel,
    post,
    prism,
    rays,
    widened,
)
from .walls import Wall, Walls

DOOR_HEIGHT = 2.75
REVEAL = Finish("marble_black", "marble_black", "marble_black")
SKY = Finish("tools/sky", "tools/sky", "tools/sky")
RISER = 0.25


def wainscot(wall: Wall, material: str, height: float = 1.0) -> None:
    wall.band((0, height), 0.06, material)
    wall.band((height, height + 0.06), 0.09, "brass")


def cornice(wall: Wall, top: float, material: str = "marble_cream") -> None:
    wall.band((top - 1, top - 0.5), 0.06, "frieze")
    wall.band((top - 0.5, top - 0.25), 0.16, material)
    wall.band((top - 0.25, top), 0.34, material)


def pilaster(wall: Wall, along: float, top: float, material: str = "fluted") -> None:
    wall.panel(around(along, 0.94), (0, 1.19), 0.28, "marble_black")
    wall.panel(around(along, 0.75), (1.19, top - 0.25), 0.19, material)
    wall.panel(around(along, 0.94), (top - 0.25, top), 0.28, "brass")


def column(plan: Plan, at: Flat, z: Span, material: str = "fluted") -> None:
    bottom, top = z
    plan.add(
        post(at, 1.25, (bottom, bottom + 1)).of("marble_black"),
        prism(circle(at, 0.62), (bottom + 1, bottom + 1.12), "brass"),
        prism(circle(at, 0.54), (bottom + 1.12, top - 1), material),
        funnel(at, (0.54, 0.8), (top - 1, top - 0.25), "brass"),
        post(at, 1.5, (top - 0.25, top)).of("marble_black"),
    )


def doorway(wall: Wall, along: float, width: float = 1.5, height: float = DOOR_HEIGHT) -> Box:
    """Cuts through to the next room, and gives the place of a door within the wall."""
    wall.plan.opening(wall.box(around(along, width), (0, height), (-0.5, 0)), REVEAL)
    return wall.box(around(along, width), (0, height), (-0.31, -0.19))


def portal(wall: Wall, along: float, width: float = 1.5, height: float = DOOR_HEIGHT) -> None:
    """A stepped frame around a doorway."""
    left, right = around(along, width)
    steps = [(0, 0.09, 0.22, "brass"), (0.09, 0.38, 0.16, "marble_black")]
    for start, end, depth, material in steps:
        wall.panel((left - end, left - start), (0, height + start), depth, material)
        wall.panel((right + start, right + end), (0, height + start), depth, material)
        wall.panel((left - end, right + end), (height + start, height + end), depth, material)
    wall.panel(around(along, width), (height + 0.38, height + 0.56), 0.19, "marble_black")
    wall.panel(around(along, width / 2), (height + 0.56, height + 0.72), 0.22, "brass")


def sunburst(wall: Wall, centre: Flat, radii: Span, count: int, arc: Span = (0, 180)) -> None:
    for wedge in rays(centre, radii, count, arc):
        wall.plan.add(wall.shape(wedge, (0, 0.12), "brass"))


def brackets(wall: Wall, up: float, depth: float, material: str, along: Span) -> None:
    """Three steps that grow from the wall as they rise to `up`. A pair makes a stepped arch."""
    for step in range(3):
        top = up - step * 0.375
        wall.panel(along, (top - 0.375, top), depth * (3 - step) / 3, material)


def ribs(plan: Plan, air: Box, places: list[float]) -> None:
    """Stepped arches across a passage that runs north."""
    walls = Walls(plan, air)
    height = air.z[1] - air.z[0]
    for wall in (walls.west, walls.east):
        wall.band((0, 0.19), 0.06, "brass")
        wall.band((height - 1.5, height - 1), 0.03, "frieze")
        for y in places:
            wall.panel(around(y, 0.5), (0, height), 0.25, "marble_cream")
            brackets(wall, height, 1.5, "marble_cream", around(y, 0.5))


def moonlit_window(wall: Wall, along: float, width: float, up: Span) -> None:
    """An opening onto the sky, which lets the moon draw its bars on the floor."""
    across = around(along, width)
    wall.plan.opening(wall.box(across, up, (-0.25, 0)), REVEAL)
    wall.plan.opening(wall.box(across, up, (-0.5, -0.25)), SKY)

    bars = [wall.box(around(part[0], 0.09), up, (-0.16, -0.06)) for part in divided(across, 3)[1:]]
    for part in divided(up, round((up[1] - up[0]) / 1.5))[1:]:
        bars.append(wall.box(across, around(part[0], 0.12), (-0.19, -0.03)))
    wall.plan.add(*(bar.of("marble_black") for bar in bars))
    wall.panel(widened(across, 0.19), (up[0] - 0.19, up[0]), 0.22, "marble_black")
    wall.panel(widened(across, 0.19), (up[1], up[1] + 0.19), 0.16, "brass")


def coffers(plan: Plan, air: Box, bays: tuple[int, int], material: str, drop: float = 0.38) -> None:
    """A grid of beams under the ceiling."""
    z = (air.z[1] - drop, air.z[1])
    for x, _ in divided(air.x, bays[0])[1:]:
        plan.add(Box(around(x, 0.38), air.y, z).of(material))
    for y, _ in divided(air.y, bays[1])[1:]:
        plan.add(Box(air.x, around(y, 0.38), z).of(material))


def inlay(plan: Plan, x: Span, y: Span, floor: float, material: str) -> None:
    """A rug or a panel of the floor, with a brass edge."""
    plan.add(Box(x, y, (floor - 0.12, floor + 0.016)).grown(0.12, 0.12).of("brass"))
    plan.add(Box(x, y, (floor - 0.12, floor + 0.016)).of(material))


def medallion(plan: Plan, at: Flat, radius: float, floor: float) -> None:
    z = (floor - 0.12, floor + 0.016)
    plan.add(prism(circle(at, radius + 0.16, 16), z, "brass"))
    plan.add(prism(circle(at, radius, 16), z, "marble_black"))
    plan.add(*(prism(ray, z, "brass") for ray in rays(at, (0.4, radius - 0.2), 16, (0, 360))))


def stairs(landing: Wall, across: Span, height: float, material: str, tread: float = 0.375) -> None:
    """A flight that climbs from the foot of a wall's room to `height` at the wall itself."""
    count = round(height / RISER)
    for step in range(count):
        landing.panel(across, (step * RISER, (step + 1) * RISER), (count - step) * tread, material)


def stair_wall(landing: Wall, along: float, height: float, tread: float = 0.375) -> None:
    """The stepped side of such a flight."""
    run = height / RISER * tread
    for out, top in zip(divided((0, run), 3), (height + 1, height * 2 / 3 + 1, height / 3 + 1)):
        landing.plan.add(
            landing.box(around(along, 0.5), (0, top), out).of("marble_black"),
            landing.box(around(along, 0.62), (top, top + 0.06), out).of("brass"),
        )


def parapet(edge: Wall, material: str = "marble_black") -> None:
    """A wall that is high enough to crouch behind."""
    edge.panel(edge.length, (0, 1.12), 0.25, material)
    edge.plan.add(edge.box(edge.length, (1.12, 1.19), (-0.06, 0.31)).of("brass"))


def railing(edge: Wall, material: str = "brass") -> None:
    for up in (0.5, 0.75):
        edge.plan.add(edge.box(edge.length, (up, up + 0.03), (0.03, 0.06)).of(material))
    edge.panel(edge.length, (1, 1.06), 0.09, material)

    posts = widened(edge.length, -0.05)
    for along, _ in divided(posts, round((posts[1] - posts[0]) / 2) or 1) + [(posts[1], 0)]:
        edge.panel(around(along, 0.09), (0, 1), 0.09, material)
    edge.plan.add(edge.box(edge.length, (0, 1.06), (0, 0.09)).of("tools/clip"))


def pipe(wall: Wall, up: float, out: float, radius: float, material: str) -> None:
    """Runs the length of a wall."""
    section = circle((out, up), radius, 6)
    near, far = ([wall.point(end, v, u) for u, v in section] for end in wall.length)
    wall.plan.add(Brush(near, far, material))
