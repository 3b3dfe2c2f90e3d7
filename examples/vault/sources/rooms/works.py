"""Beyond the archive: a passage of alarm beams, and a cistern with a rotten walkway."""

from . import deco, devices, furniture, lamps
from .plan import EAST, NORTH, SOUTH, WEST, Finish, Plan
from .solids import Box, around, circle, divided, funnel, post, prism, widened
from .walls import Wall, Walls

AXIS = 6
DECK = 4.5
PASSAGE = Box(around(AXIS, 4), (32, 50), (DECK, 8.5))
CISTERN = Box(around(AXIS, 18), (50.5, 70.5), (0, 12))
CISTERN_STAIR = (CISTERN.x[1] - 2, CISTERN.x[1])
SPAN = (53.5, 67.5)
STAIRWELL = Box(around(AXIS, 4), (71, 76), (DECK, 8.5))


def passage(plan: Plan) -> None:
    walls = Walls(plan, PASSAGE)
    deco.ribs(plan, PASSAGE, [35, 38, 41, 44, 47])
    deco.portal(walls.south, AXIS)
    deco.portal(walls.north, AXIS)
    deco.inlay(plan, around(AXIS, 1.5), (32.5, 49.5), DECK, "marble_green")
    for y in (33.5, 39.5, 45.5, 48.5):
        plan.add(post((AXIS, y), 0.75, (8.44, 8.5)).of("glow_moon"))
        lamps.light(plan, (AXIS, y, 7.5), lamps.MOON, 5, 7)
    lamps.sconce(walls.east, 48.5, 1.9)

    # One to jump, two to duck, one that rises and falls, and one that sweeps.
    devices.beam(walls.west, 36.5, 0.3)
    devices.beam(walls.east, 39.5, 1.45)
    devices.beam(walls.east, 39.5, 1.9)
    devices.beam(walls.west, 42.5, 1.3, rise=32, period=5, tags="rising")
    devices.beam(walls.east, 45.5, 1.45, sweep=18, period=3)
    devices.alarm(walls.west, 48.5, 2)
    devices.alarm(walls.west, 33.5, 2)
    plan.point("lever", walls.west.point(48.5, 1.2), EAST, target="beams")

    entry = Box(PASSAGE.x, (32.5, 34.5), (DECK, 7))
    devices.checkpoint(plan, entry)
    devices.hint(plan, entry, "beams")


def ledge(wall: Wall, rail_end: float) -> None:
    """A landing at the height of the walkway, with a gap in its rail for that."""
    plan = wall.plan
    wall.panel(wall.length, (0, DECK - 0.25), 3, "brick")
    wall.panel(wall.length, (DECK - 0.25, DECK), 3, "concrete")
    deco.portal(wall.raised(DECK), AXIS)
    deco.sunburst(wall, (AXIS, DECK + 3.6), (0.4, 2.6), 11)
    for x in around(AXIS, 4):
        lamps.strip(wall, x, DECK + 2.4, 7)

    furniture.mark(plan, "crack", wall.point(AXIS, DECK, 2.2), 1.5)
    _, edge, _ = wall.point(0, 0, 2.9)
    deco.railing(Wall(plan, wall.facing, edge, (CISTERN.x[0], AXIS - 1), DECK), "steel")
    deco.railing(Wall(plan, wall.facing, edge, (AXIS + 1, rail_end), DECK), "steel")
    furniture.against(wall.raised(DECK), "barrel", 0.5)
    furniture.against(wall.raised(DECK), "barrel", 1.2, 0.3)


def tank(plan: Plan, x: float, y: float) -> None:
    plan.add(prism(circle((x, y), 1.6, 12), (0, 5.5), "steel_plate"))
    plan.add(funnel((x, y), (1.6, 0.3), (5.5, 6.5), "brass", 12))
    plan.add(prism(circle((x, y), 0.25), (6.5, 12), "brass"))
    for z in (1.5, 4.5):
        plan.add(prism(circle((x, y), 1.68, 12), (z, z + 0.19), "brass"))


def cistern(plan: Plan) -> None:
    walls = Walls(plan, CISTERN)
    ledge(walls.south, CISTERN.x[1])
    ledge(walls.north, CISTERN_STAIR[0])
    for wall in (walls.west, walls.east):
        lamps.strip(wall, 63, 6.5, 5)
        for y, _ in divided(CISTERN.y, 4)[1:]:
            wall.panel(around(y, 1), (0, 12), 0.38, "concrete")
            deco.brackets(wall, 11.5, 3, "concrete", around(y, 1))
        deco.pipe(wall, 8, 0.6, 0.22, "brass")
        deco.pipe(wall, 8.7, 0.55, 0.14, "steel")
    deco.coffers(plan, CISTERN, (1, 4), "concrete", 0.5)
    for y in (57.5, 63.5):
        tank(plan, -0.25, y)
        furniture.effect(plan, "steam", (0.8, y, 6))
        furniture.mark(plan, "puddle", (3.5, y + 1, 0), 4)
        lamps.light(plan, (AXIS + 1, y, 1.5), lamps.MOON, 22, 13)
        plan.add(post((AXIS + 1, y), 1.5, (0, 0.03)).of("glow_moon"))
        plan.add(post((AXIS + 1, y), 1.75, (0.06, 0.09)).of("grate"))
        lamps.pendant(plan, (AXIS, y, 12), 22)

    for section in divided(SPAN, 7):
        deck = Box(around(AXIS, 1.75), widened(section, -0.03), (DECK - 0.12, DECK))
        edges = [deck.along(0, around(x, 0.19)).grown(0, 0, 0.06) for x in deck.x]
        plan.brushes("walkway", deck.of("wood"), *(edge.of("hazard") for edge in edges))
    devices.hint(plan, Box(around(AXIS, 6), (50.5, 53.5), (DECK, 7)), "walkway")
    devices.pickup(plan, "charge", (AXIS - 3, 52, DECK + 1))


def floor_of_cistern(plan: Plan) -> None:
    """Whoever falls with no charge left can still climb out, past two more beams."""
    walls = Walls(plan, CISTERN)
    far_side = Wall(plan, SOUTH, SPAN[1], CISTERN.x, 0)
    deco.stairs(far_side, CISTERN_STAIR, DECK, "concrete")
    devices.beam(walls.east, 59.5, 0.9, sweep=30)
    devices.beam(Wall(plan, NORTH, SPAN[0], CISTERN.x, 0), 11.5, 1.3, rise=32)
    devices.alarm(walls.north, AXIS + 4, DECK + 2)
    devices.pickup(plan, "charge", (2.5, 60.5, 1))


def build(plan: Plan) -> None:
    plan.room(PASSAGE, Finish("marble_black", "marble_black", "plaster_teal"))
    plan.room(CISTERN, Finish("cobble", "brick", "concrete"))
    plan.room(STAIRWELL, Finish("floor_deco", "marble_green", "coffer"))
    devices.door(plan, deco.doorway(Walls(plan, PASSAGE).north, AXIS), WEST)
    end = Walls(plan, STAIRWELL)
    deco.doorway(end.south, AXIS)

    passage(plan)
    cistern(plan)
    floor_of_cistern(plan)
    deco.ribs(plan, STAIRWELL, [72.5, 74.5])
    end.north.panel(around(AXIS, 2), (0, 2.75), 0.06, "door_deco")
    deco.portal(end.north, AXIS, 2)
    lamps.pendant(plan, (AXIS, 73.5, 8.5))
    devices.way_out(plan, STAIRWELL.along(1, (74, 76)))
