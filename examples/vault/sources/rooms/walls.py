"""Drawing on a wall, whichever way it faces."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from .plan import EAST, NORTH, SOUTH, WEST, Plan
from .solids import Box, Brush, Flat, Point, Span, between, carved


@dataclass(frozen=True)
class Wall:
    """A place on it is `along` (the level's own X or Y), `up` from its foot, and `out` from it."""

    plan: Plan
    facing: int
    face: float
    length: Span
    foot: float

    @property
    def runs_north(self) -> bool:
        return self.facing in (EAST, WEST)

    def point(self, along: float, up: float, out: float = 0) -> Point:
        across = self.face + (out if self.facing in (EAST, NORTH) else -out)
        height = self.foot + up
        return (across, along, height) if self.runs_north else (along, across, height)

    def box(self, along: Span, up: Span, out: Span) -> Box:
        one = self.point(along[0], up[0], out[0])
        other = self.point(along[1], up[1], out[1])
        return Box(*(between(a, b) for a, b in zip(one, other)))

    def shape(self, outline: Sequence[Flat], out: Span, material: str) -> Brush:
        near = [self.point(along, up, out[0]) for along, up in outline]
        far = [self.point(along, up, out[1]) for along, up in outline]
        return Brush(near, far, material)

    def panel(self, along: Span, up: Span, depth: float, material: str) -> None:
        self.plan.add(self.box(along, up, (0, depth)).of(material))

    def band(self, up: Span, depth: float, material: str) -> None:
        """A moulding from end to end, which breaks at doors and windows."""
        reach = (depth, 0) if self.runs_north else (0, depth)
        gaps = [opening.grown(*reach) for opening in self.plan.openings]
        pieces = carved(self.box(self.length, up, (0, depth)), gaps)
        self.plan.add(*(piece.of(material) for piece in pieces))

    def raised(self, height: float) -> "Wall":
        return replace(self, foot=self.foot + height)

    def part(self, length: Span) -> "Wall":
        return replace(self, length=length)


class Walls:
    """The four walls of a room, each named for where it stands."""

    def __init__(self, plan: Plan, air: Box) -> None:
        self.west = Wall(plan, EAST, air.x[0], air.y, air.z[0])
        self.east = Wall(plan, WEST, air.x[1], air.y, air.z[0])
        self.south = Wall(plan, NORTH, air.y[0], air.x, air.z[0])
        self.north = Wall(plan, SOUTH, air.y[1], air.x, air.z[0])
        self.all = [self.west, self.east, self.south, self.north]
