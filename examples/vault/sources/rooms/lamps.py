"""Each lamp, with the baked light that it gives."""

from .mapfile import Value
from .plan import EAST, Plan
from .solids import Point, around
from .walls import Wall

AMBER = (1, 0.62, 0.3)
WARM = (1, 0.78, 0.52)
MOON = (0.3, 0.62, 0.85)


def light(plan: Plan, at: Point, color: Point, candela: float, reach: float, **keys: Value) -> None:
    fields: dict[str, Value] = {
        "light.color": color,
        "light.intensity": candela,
        "light.range": reach,
        "light.radius": 0.25,
    }
    plan.point("light", at, EAST, **fields, **keys)


def downlight(plan: Plan, at: Point, color: Point, candela: float) -> None:
    """A pool on the floor, which leaves the walls dark."""
    cone: dict[str, Value] = {
        "mangle": (0, -90, 0),
        "light.type": "spot",
        "light.inner_angle": 12,
        "light.outer_angle": 32,
    }
    light(plan, at, color, candela, 14, **cone)


def above(at: Point, height: float) -> Point:
    return (at[0], at[1], at[2] + height)


def sconce(wall: Wall, along: float, up: float = 2.3, out: float = 0, candela: float = 4) -> None:
    wall.plan.prop("sconce", wall.point(along, up, out), wall.facing)
    light(wall.plan, wall.point(along, up + 0.4, out + 0.5), AMBER, candela, 7)


def chandelier(plan: Plan, ceiling: Point, candela: float = 40) -> None:
    plan.prop("chandelier", ceiling)
    light(plan, above(ceiling, -2.9), WARM, candela, 16)


def pendant(plan: Plan, ceiling: Point, candela: float = 10, **keys: Value) -> None:
    plan.prop("pendant", ceiling)
    light(plan, above(ceiling, -1.25), AMBER, candela, 9, **keys)


def desk_lamp(plan: Plan, at: Point, angle: float = EAST) -> None:
    plan.prop("desk_lamp", at, angle)
    light(plan, above(at, 0.7), AMBER, 1.6, 4)


def floor_lamp(plan: Plan, at: Point) -> None:
    plan.prop("floor_lamp", at)
    light(plan, above(at, 2.15), AMBER, 5, 7)


def street_lamp(plan: Plan, at: Point, angle: float = EAST) -> None:
    plan.prop("street_lamp", at, angle)
    light(plan, above(at, 3.4), AMBER, 22, 12)


def strip(wall: Wall, along: float, up: float, candela: float = 5, **keys: Value) -> None:
    """A caged tube, for the parts of the bank that no customer sees."""
    wall.panel(around(along, 0.9), around(up, 0.25), 0.06, "steel")
    wall.panel(around(along, 0.75), around(up, 0.12), 0.12, "glow_amber")
    light(wall.plan, wall.point(along, up, 0.6), AMBER, candela, 8, **keys)
