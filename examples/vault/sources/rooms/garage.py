"""The run for it: the bullion passage, and the garage at its end."""

from . import deco, devices, furniture, lamps
from .plan import NORTH, Finish, Plan
from .solids import Box, around, divided, middle_of, post
from .walls import Walls

AXIS = 29
PASSAGE = Box((7.5, 29.5), around(AXIS, 4), (0, 4))
GARAGE = Box((30, 48), (20, 38), (0, 5))
CAR = (42, AXIS, 0)


def passage(plan: Plan) -> None:
    walls = Walls(plan, PASSAGE)
    for wall in (walls.north, walls.south):
        wall.band((0, 1), 0.06, "steel_plate")
        wall.band((1, 1.19), 0.09, "hazard")
        for x, _ in divided(PASSAGE.x, 6)[1:]:
            wall.panel(around(x, 0.5), (0, 4), 0.25, "concrete")
            deco.brackets(wall, 4, 1.2, "concrete", around(x, 0.5))
    deco.pipe(walls.north, 2.6, 0.4, 0.14, "brass")
    deco.pipe(walls.south, 2.6, 0.36, 0.1, "steel")
    for y in around(AXIS, 1):
        plan.add(Box(PASSAGE.x, around(y, 0.09), (0, 0.03)).of("steel"))
    for x in (9.5, 16.75, 24):
        lamps.strip(walls.north, x, 2, 4)
    for x in (13, 20.5, 27.5):
        devices.alarm(walls.south, x, 2)

    # A spilt load to jump, and a shutter that has jammed on its way down.
    furniture.stand(plan, "gold", (16.5, AXIS + 1.3, 0))
    furniture.stand(plan, "gold", (16.5, AXIS - 1.3, 0))
    plan.add(Box(around(16.5, 0.5), around(AXIS, 1.6), (0.09, 0.56)).of("wood_panel"))
    plan.add(Box(around(22.17, 0.12), PASSAGE.y, (1.62, 4)).of("grate"))
    plan.add(Box(around(22.17, 0.19), PASSAGE.y, (1.38, 1.62)).of("hazard"))
    for y in around(AXIS, 3.2):
        furniture.effect(plan, "sparks", (21.9, y, 1.7))
        furniture.mark(plan, "scorch", (21.6, y, 0), 1.5)


def garage(plan: Plan) -> None:
    walls = Walls(plan, GARAGE)
    for wall in walls.all:
        wall.band((0, 1), 0.06, "concrete")
        wall.band((1, 1.19), 0.09, "hazard")
        deco.pipe(wall, 4.2, 0.3, 0.12, "brass")
    deco.coffers(plan, GARAGE, (3, 3), "steel", 0.5)
    for pier in [(36, 26), (36, 32), (42, 26), (42, 32)]:
        plan.add(post(pier, 0.75, (0, 4.5)).of("concrete"))
        plan.add(post(pier, 0.81, (0, 1)).of("hazard"))
        plan.add(post(pier, 1.25, (4.12, 4.5)).of("concrete"))
    for x in map(middle_of, divided(GARAGE.x, 3)):
        lamps.strip(walls.north, x, 2.8)
        lamps.strip(walls.south, x, 2.8)
    for x in (33, 45):
        furniture.stand(plan, "car", (x, 35, 0), NORTH)
    for x in (31, 31.7, 38.5, 46.5):
        furniture.against(walls.south, "barrel", x)
    furniture.against(walls.south, "shelf", 42)
    furniture.against(walls.north, "shelf", 39)
    deco.portal(walls.west, AXIS, 2)
    devices.alarm(walls.west, AXIS + 2.5, 3)

    for y, _ in divided(around(AXIS, 5), 4):
        walls.east.panel((y, y + 1.25), (0, 1.5), 0.1, "steel_plate")
        walls.east.panel((y, y + 1.25), (1.5, 3), 0.06, "window")
    deco.portal(walls.east, AXIS, 5, 3)
    lamps.light(plan, walls.east.point(AXIS, 2, 1.5), lamps.MOON, 20, 12)
    furniture.stand(plan, "car", CAR)
    for x, y, size in [(34, 28, 2.5), (39, 34.5, 3), (38, 23, 2)]:
        furniture.mark(plan, "stain", (x, y, 0), size)
    for y in around(AXIS, 4.5):
        plan.add(Box(GARAGE.x, around(y, 0.19), (-0.12, 0.016)).of("hazard"))
    lamps.pendant(plan, (CAR[0] - 2, AXIS, 5), 18)
    devices.way_out(plan, post(CAR[:2], 4, (0, 2)).grown(1.5, 0))


def build(plan: Plan) -> None:
    plan.room(PASSAGE, Finish("concrete", "brick", "concrete"))
    plan.room(GARAGE, Finish("concrete", "brick", "concrete"))
    deco.doorway(Walls(plan, PASSAGE).east, AXIS, 2)
    passage(plan)
    garage(plan)
