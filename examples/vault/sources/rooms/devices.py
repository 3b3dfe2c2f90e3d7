"""The game's own classes of entity, placed in metres. `entities/` says what their keys mean."""

import math
from collections.abc import Sequence

from .mapfile import Value
from .plan import EAST, WEST, Plan
from .solids import Box, Point, post
from .walls import Wall

LIFT_CODE = "1931"


def start(plan: Plan, feet: Point, angle: int) -> None:
    plan.point("info_player_start", (feet[0], feet[1], feet[2] + 0.75), angle)


def hint(plan: Plan, zone: Box, key: str) -> None:
    plan.brushes("hint", zone.of("tools/trigger"), key=key)


def objective(plan: Plan, zone: Box, key: str) -> None:
    plan.brushes("objective", zone.of("tools/trigger"), key=key)


def checkpoint(plan: Plan, zone: Box) -> None:
    plan.brushes("checkpoint", zone.of("tools/trigger"))


def way_out(plan: Plan, zone: Box) -> None:
    plan.brushes("exit", zone.of("tools/trigger"))


def pickup(plan: Plan, kind: str, centre: Point, **keys: Value) -> None:
    plan.point(kind, centre, EAST, **keys)


def door(plan: Plan, leaf: Box, slides: int, name: str = "") -> None:
    """One with a name is locked until something fires it, or holds it."""
    keys: dict[str, Value] = {"targetname": name} if name else {}
    plan.brushes("door", leaf.of("door_deco"), angle=slides, **keys)

    # So that nothing behind it is drawn while it is shut.
    core = leaf.grown(0, -0.03) if slides in (EAST, WEST) else leaf.grown(-0.03, 0)
    plan.brushes("func_areaportal", core.of("tools/areaportal"))


def plate(plan: Plan, at: Point, target: str, width: float = 1.25) -> None:
    x, y, floor = at
    plan.add(post((x, y), width + 0.19, (floor, floor + 0.03)).of("glow_cyan"))
    plan.brushes("plate", post((x, y), width, (floor, floor + 0.12)).of("brass"), target=target)


def keypad(wall: Wall, along: float, target: str) -> None:
    wall.plan.point("keypad", wall.point(along, 1.45), wall.facing, code=LIFT_CODE, target=target)


def safe(wall: Wall, along: float, target: str) -> None:
    wall.plan.point("safe", wall.point(along, 0, 0.55), wall.facing, code=LIFT_CODE, target=target)


def alarm(wall: Wall, along: float, up: float, out: float = 0.09, **keys: Value) -> None:
    wall.plan.point("alarm", wall.point(along, up, out), wall.facing, **keys)


def beam(wall: Wall, along: float, up: float, **keys: Value) -> None:
    wall.plan.point("beam", wall.point(along, up, 0.12), wall.facing, targetname="beams", **keys)


def heading(start: Point, end: Point) -> int:
    return round(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))) % 360


def guard(
    plan: Plan, name: str, stops: Sequence[Point], waits: Sequence[float] = (), **keys: Value
) -> None:
    """Starts at the first stop, and goes round them for ever. At each he looks straight on."""
    for i, (stop, wait) in enumerate(zip(stops, waits or [2] * len(stops))):
        links = {"targetname": f"{name} {i}", "target": f"{name} {(i + 1) % len(stops)}"}
        plan.point("path_corner", stop, heading(stops[i - 1], stop), wait=wait, **links)

    facing = heading(stops[0], stops[1])
    plan.point("guard", stops[0], facing, targetname=f"{name} guard", target=f"{name} 1", **keys)
