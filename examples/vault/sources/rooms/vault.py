"""The third level: the great door and its three locks, and the Star behind it."""

from . import deco, devices, furniture, garage, lamps
from .plan import EAST, NORTH, SOUTH, Finish, Plan
from .settings import INDOORS
from .solids import Box, around, circle, funnel, polar, prism, ring
from .walls import Walls

APPROACH = Box((-2, 2), (-10, -0.5), (0, 4))
ANTECHAMBER = Box((-10, 10), (0, 20), (0, 9))
GUARDROOM = Box((10.5, 18.5), (0, 7), (0, 4))
TUNNEL = Box(around(0, 1.75), (20, 22), (0.25, 3))
CHAMBER = Box((-7, 7), (22, 36), (0, 8))
DAIS = (0, 29)
HUB = (0, 1.75)


def approach(plan: Plan) -> None:
    walls = Walls(plan, APPROACH)
    deco.ribs(plan, APPROACH, [-8, -5.5, -3])
    walls.south.panel(around(0, 2), (0, 2.75), 0.06, "door_deco")
    deco.portal(walls.south, 0, 2)
    deco.portal(walls.north, 0, 2)
    deco.inlay(plan, (-0.75, 0.75), (-9.5, -1), 0, "carpet")
    for y in (-6.75, -1.75):
        lamps.sconce(walls.west, y, 1.8, candela=2)
        lamps.sconce(walls.east, y, 1.8, candela=2)


def great_door(plan: Plan) -> None:
    """The door is the hub of a sunburst that fills the wall."""
    wall = Walls(plan, ANTECHAMBER).north
    for radii, depth, material in [((1.85, 2.3), 0.31, "steel"), ((2.3, 2.45), 0.19, "glow_amber")]:
        for part in ring(HUB, radii, 24):
            if max(up for _, up in part) > 0.3:
                plan.add(wall.shape(part, (0, depth), material))
    deco.sunburst(wall, HUB, (2.4, 6.2), 19, (-10, 190))
    for x in around(0, 14):
        deco.pilaster(wall, x, 8)
        furniture.against(wall, "statue", x * 1.22, 0.6)
    for x in (-2.5, 2.5):
        lamps.light(plan, wall.point(x, 4.5, 3), lamps.WARM, 14, 8)
    plan.point("vault_door", wall.point(*HUB), SOUTH, targetname="great door", needs=3)


def antechamber(plan: Plan) -> None:
    walls = Walls(plan, ANTECHAMBER)
    for wall in walls.all:
        deco.cornice(wall, 9)
    for wall in (walls.west, walls.east, walls.south):
        deco.wainscot(wall, "marble_green")
    for wall in (walls.west, walls.east):
        for y in (7.0, 12.0, 17.0):
            deco.pilaster(wall, y, 8)
        for y in (9.5, 14.5):
            wall.panel(around(y, 3), (4.5, 7.5), 0.06, "sunburst")
            lamps.sconce(wall, y, 3)
        furniture.against(wall, "bench", 9.5)
    for x in (-5.5, 5.5):
        for y in (4, 9, 14):
            deco.column(plan, (x, y), (0, 8.62), "marble_green")
        lamps.sconce(walls.south, x * 0.6, candela=2)

    deco.coffers(plan, ANTECHAMBER, (4, 4), "marble_cream")
    deco.portal(walls.south, 0, 2)
    deco.portal(walls.east, 3.5)
    deco.inlay(plan, (-1.5, 1.5), (0.5, 11), 0, "carpet")
    furniture.mark(plan, "emblem", (0, 5.5, 0.02), 2.5)
    deco.medallion(plan, (0, 15), 3.5, 0)
    lamps.chandelier(plan, (0, 7.5, 9), 12)
    great_door(plan)


def guardroom(plan: Plan) -> None:
    walls = Walls(plan, GUARDROOM)
    for wall in walls.all:
        deco.wainscot(wall, "wood_panel")
        wall.band((3.5, 4), 0.09, "frieze")
    furniture.lit_desk(walls.north, 14, 1.3)
    furniture.against(walls.south, "bench", 14)
    furniture.against(walls.south, "coat_rack", 11.5, 0.4)
    for y in (1, 1.55, 5.5, 6.05):
        furniture.against(walls.east, "cabinet", y)
    plan.prop("clock", walls.east.point(3.5, 2.3), walls.east.facing)
    lamps.pendant(plan, (14.5, 3.5, 4), 5)
    deco.coffers(plan, GUARDROOM, (3, 3), "wood_panel", 0.19)
    deco.portal(walls.west, 3.5)
    deco.inlay(plan, (12, 17), (2, 5), 0, "carpet")
    furniture.against(walls.south, "shelf", 16.4)


def chamber(plan: Plan) -> None:
    walls = Walls(plan, CHAMBER)
    for wall in walls.all:
        wall.band((0, 0.25), 0.16, "marble_black")
        wall.band((0.25, 4), 0.09, "deposit")
        wall.band((4, 4.5), 0.22, "frieze")
        deco.cornice(wall, 8, "marble_black")
        middle = sum(wall.length) / 2
        deco.sunburst(wall, (middle, 4.5), (0.3, 2.3), 9)
        for along in around(middle, 6):
            deco.pilaster(wall, along, 7, "marble_black")
            lamps.sconce(wall, along, 2.6, 0.19, 2.5)
    deco.portal(walls.east, garage.AXIS, 2)
    deco.portal(walls.south, 0, 1.75, 3)

    for corner in (45, 135, 225, 315):
        deco.column(plan, polar(DAIS, 8.8, corner), (0, 8), "marble_black")
        lamps.light(plan, (*polar(DAIS, 6, corner), 5), lamps.AMBER, 7, 8)
        lamps.downlight(plan, (*polar(DAIS, 6.8, corner), 4), lamps.AMBER, 28)
        for turn in (-9, 9):
            furniture.stand(plan, "gold", (*polar(DAIS, 7, corner + turn), 0))
    for step, radius in enumerate([2.6, 2, 1.4]):
        z = (step * 0.19, step * 0.19 + 0.19)
        plan.add(prism(circle(DAIS, radius, 16), z, "marble_cream" if step % 2 else "marble_green"))
        plan.add(prism(circle(DAIS, radius + 1.2, 16), (7.75 - z[1] * 1.5, 8), "brass"))
    plan.add(funnel(DAIS, (0.9, 1.6), (6.5, 6.9), "glow_moon", 16))
    furniture.stand(plan, "pedestal", (*DAIS, 0.57), SOUTH)
    lamps.downlight(plan, (*DAIS, 6.2), lamps.MOON, 130)
    furniture.effect(plan, "motes", (*DAIS, 3))


def play(plan: Plan) -> None:
    outside = Walls(plan, ANTECHAMBER)
    inside = Walls(plan, CHAMBER)
    deco.doorway(outside.south, 0, 2)
    deco.doorway(outside.east, 3.5)
    plan.opening(TUNNEL, Finish("steel_plate", "steel", "steel"))
    devices.door(plan, deco.doorway(inside.east, garage.AXIS, 2), NORTH, "theft")

    for wall, along in [(outside.west, 14.5), (outside.north, 4.5), (outside.east, 14.5)]:
        wall.panel(around(along, 0.9), (0.75, 2.1), 0.16, "steel_plate")
        lamps.downlight(plan, wall.point(along, 5, 1), lamps.MOON, 40)
        plan.point("timed_lock", wall.point(along, 1.4, 0.16), wall.facing, target="great door")

    rounds = [(0, 11, 0), (2, 3, 0), (8.5, 2, 0), (16.5, 3.5, 0), (8.5, 2, 0), (2, 3, 0)]
    devices.guard(plan, "rounds", rounds, waits=[3, 0, 0, 16, 0, 0])
    plan.point("guard", (16.5, 5.5, 0), NORTH, torch=0)
    devices.start(plan, (0, -8.5, 0), NORTH)
    devices.hint(plan, APPROACH.along(1, (-5, -1)), "locks")
    devices.pickup(plan, "bottle", (-1.4, -4.25, 0.16))
    devices.pickup(plan, "charge", (-8.5, 1.5, 1))
    devices.pickup(plan, "charge", (14, 5.7, 1.1))

    threshold = Box((-1, 1), (21, 23), (0, 3))
    devices.checkpoint(plan, threshold)
    devices.objective(plan, threshold, "take_star")
    devices.beam(inside.west, 24.75, 1.45, sweep=10)
    devices.beam(inside.east, 33.25, 1.45, sweep=10, phase=0.5)
    plan.point("star", (*DAIS, 1.95), EAST, target="theft")
    devices.alarm(inside.north, 0, 3.4, targetname="theft", wait=-1)
    devices.alarm(inside.east, garage.AXIS + 1.9, 3)
    devices.alarm(outside.south, 0, 4.5)


def build() -> Plan:
    plan = Plan(INDOORS)
    plan.room(APPROACH, Finish("marble_black", "marble_green", "plaster_teal"))
    plan.room(ANTECHAMBER, Finish("floor_deco", "plaster_teal", "coffer"))
    plan.room(GUARDROOM, Finish("wood", "wallpaper", "plaster"))
    plan.room(CHAMBER, Finish("floor_check", "marble_green", "coffer"))
    play(plan)
    garage.build(plan)
    approach(plan)
    antechamber(plan)
    guardroom(plan)
    chamber(plan)
    return plan
