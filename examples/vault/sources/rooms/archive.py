"""The second level: down by the lift, through the stacks, and up to their gallery."""

from . import deco, devices, furniture, lamps, works
from .mapfile import UNITS_PER_METRE
from .plan import EAST, NORTH, SOUTH, WEST, Finish, Plan
from .settings import INDOORS
from .solids import Box, Span, around, divided, post, widened
from .walls import Wall, Walls

SHAFT = Box((-1.5, 1.5), (-3.5, -0.5), (-0.25, 9.5))
LOBBY = Box((-4, 4), (0, 5), (0, 4))
STACKS = Box((-12, 12), (5.5, 31.5), (0, 9))
GALLERY = Box(STACKS.x, STACKS.y, (4.5, 9))
WELL = Box((-9.5, 9.5), (5.5, 27.5), STACKS.z)
HOIST = Box((-9.25, -6.75), (25, 27.44), (0, 0.12))

ROWS = [9, 12.5, 16, 19.5]


def shaft(plan: Plan) -> None:
    walls = Walls(plan, SHAFT)
    for wall in walls.all:
        for up in (3.25, 5.25, 9.25):
            wall.band((up, up + 0.5), 0.03, "frieze")
        for along in widened(wall.length, -0.31):
            wall.panel(around(along, 0.12), (0, 9.75), 0.05, "brass")
    for up in (2, 4.5, 8):
        walls.south.panel(around(0, 0.75), around(up, 0.12), 0.03, "glow_amber")
        lamps.light(plan, walls.south.point(0, up, 0.75), lamps.AMBER, 2, 6)
    walls.north.panel(around(0, 2), (6.25, 9), 0.03, "door_deco")

    cab = SHAFT.grown(-0.06, -0.06).along(2, (5.75, 6))
    drop = cab.z[1] * UNITS_PER_METRE
    plan.brushes("lift", cab.of("floor_deco"), targetname="cab", height=-drop, seconds=5)
    plan.brushes("trigger_once", SHAFT.along(2, (6, 8)).of("tools/trigger"), target="cab", delay=1)
    devices.start(plan, (0, -2, 6), NORTH)


def lobby(plan: Plan) -> None:
    walls = Walls(plan, LOBBY)
    for wall in walls.all:
        deco.wainscot(wall, "marble_green")
        wall.band((3.5, 4), 0.09, "frieze")
    deco.portal(walls.south, 0, 2)
    deco.portal(walls.north, -2.5)
    deco.medallion(plan, (0, 2.5), 1.5, 0)
    furniture.plaque(walls.north, "ARCHIVE", 1, 2.6, 0.3)
    furniture.against(walls.north, "bench", 1)
    furniture.against(walls.east, "plant", 4.2, 0.5)
    furniture.lit_desk(walls.east, 2, 1.3)
    lamps.sconce(walls.west, 2.5)
    lamps.sconce(walls.north, 3.1)


def bookcase(plan: Plan, x: Span, y: float, material: str) -> None:
    """Faces both ways, and has a stepped end on each aisle."""
    plan.add(Box(x, around(y, 0.88), (0, 3)).of(material))
    plan.add(Box(x, around(y, 1), (0, 0.16)).of("marble_black"))
    plan.add(Box(x, around(y, 1.06), (2.88, 3.06)).of("wood_panel"))
    for end in x:
        plan.add(Box(around(end, 0.19), around(y, 1.12), (0, 3.12)).of("wood_panel"))
        plan.add(Box(around(end, 0.25), around(y, 0.62), (0, 3.38)).of("wood_panel"))
        plan.add(Box(around(end, 0.31), around(y, 0.12), (0.5, 3.56)).of("brass"))


def reading_room(plan: Plan) -> None:
    for row, y in enumerate(ROWS):
        bookcase(plan, (-8.5, -3.5), y, "drawers" if row % 2 else "books")
        bookcase(plan, (3.5, 8.5), y, "books" if row % 2 else "drawers")
    deco.inlay(plan, (-1.25, 1.25), (8, 21), 0, "carpet")
    for y in (10.5, 14.5, 18.5):
        furniture.stand(plan, "desk", (0, y, 0))
        furniture.stand(plan, "chair", (-0.8, y, 0))
        lamps.desk_lamp(plan, (0, y + 0.5, 0.78))
        lamps.downlight(plan, (0, y, 5.5), lamps.WARM, 30)
    furniture.effect(plan, "motes", (0, 14, 3))
    for y in (11, 18, 24):
        lamps.chandelier(plan, (0, y, 9), 14)
    deco.medallion(plan, (0, 24.5), 2, 0)
    furniture.stand(plan, "statue", (0, 24.5, 0), SOUTH)


def gallery(plan: Plan) -> None:
    floor = GALLERY.z[0]
    for piece in STACKS.along(2, (floor - 0.5, floor - 0.12)).without(WELL):
        plan.add(piece.of("frieze"), piece.along(2, (floor - 0.12, floor)).of("wood"))
        plan.add(piece.along(2, (floor - 0.56, floor - 0.5)).of("coffer"))
    deco.inlay(plan, (-11, 11), (28.9, 30.4), floor, "carpet")

    deco.railing(Wall(plan, WEST, WELL.x[0], WELL.y, floor))
    deco.railing(Wall(plan, EAST, WELL.x[1], WELL.y, floor))
    deco.parapet(Wall(plan, NORTH, WELL.y[1], (HOIST.x[1], WELL.x[1]), floor), "wood_panel")
    for x in (-3, 3, 9):
        deco.column(plan, (x, 28.25), (0, floor - 0.5), "marble_green")

    upstairs = Walls(plan, GALLERY)
    for wall in upstairs.all:
        deco.cornice(wall, 4.5, "wood_panel")
    for wall in (upstairs.west, upstairs.east):
        for bay in divided(wall.length, 6):
            wall.panel(widened(bay, -0.6), (0, 3), 0.12, "books")
            wall.panel(widened(bay, -0.5), (3, 3.12), 0.22, "brass")
        for along, _ in divided(wall.length, 3)[1:]:
            lamps.sconce(wall, along, candela=3)

    deco.wainscot(upstairs.north, "wood_panel")
    deco.portal(upstairs.north, works.AXIS)
    furniture.plaque(upstairs.north, "TO THE VAULT", works.AXIS - 3.25, 2.2)
    for x in (-7, -1, works.AXIS + 2):
        lamps.sconce(upstairs.north, x, candela=3)
    upstairs.north.panel(around(-4, 4), (1.25, 3.25), 0.06, "sunburst")
    deco.sunburst(upstairs.south, (0, 0), (0.9, 3.2), 13)
    plan.prop("clock", upstairs.south.point(0, 0.2, 0.12), NORTH)


def stacks(plan: Plan) -> None:
    walls = Walls(plan, STACKS)
    deco.coffers(plan, STACKS, (5, 6), "wood_panel")
    deco.portal(walls.south, -2.5)
    deco.wainscot(walls.south, "wood_panel")
    for wall in (walls.west, walls.east, walls.north):
        wall.band((0, 2), 0.16, "drawers")
        wall.band((2, 2.12), 0.25, "brass")
        for along, _ in divided(wall.length, 6)[1:]:
            deco.pilaster(wall, along, 4, "wood_panel")
        for along, _ in divided(wall.length, 3)[1:]:
            lamps.light(plan, wall.point(along, 3.3, 1.2), lamps.MOON, 3, 7)
            plan.add(post(wall.point(along, 0, 1.2)[:2], 0.4, (3.88, 3.94)).of("glow_moon"))
    for x in (-7, 1.5, 7):
        lamps.sconce(walls.south, x, candela=2)
    reading_room(plan)
    gallery(plan)


def hoist(plan: Plan) -> None:
    """It rises while its pan is weighed down, so the crate has to be dropped from on board."""
    rise = (GALLERY.z[0] - HOIST.z[1]) * UNITS_PER_METRE
    plan.brushes("lift", HOIST.of("steel_plate"), targetname="hoist", height=rise)
    devices.plate(plan, (-5.88, 26.25, 0), "hoist", 1.5)

    weight = Box((-4.94, -4.44), (26, 26.5), (6, 7.25))
    plan.brushes("lift", weight.of("brass"), targetname="hoist", height=-rise)
    for x in (-9.38, -5, -4.38):
        plan.add(post((x, 26.25), 0.12, (0, 8)).of("steel"))
    plan.add(Box((-9.5, -4.25), around(26.25, 0.25), (8, 8.25)).of("hazard"))
    lamps.light(plan, (-7, 25.5, 3), lamps.AMBER, 5, 6)
    board = Wall(plan, SOUTH, WELL.y[1], (-9.25, -5), 0)
    plan.add(board.box(board.length, (0, 4), (-0.25, 0)).of("wood_panel"))
    furniture.plaque(board, "WEIGH THE PAN", -5.88, 1.7, 0.12)

    lamps.downlight(plan, (-9, 29.5, 3.6), lamps.AMBER, 25)
    devices.pickup(plan, "crate", (-8, 29.75, 0.36))
    devices.pickup(plan, "crate", (-10.9, 30.4, 0.36))
    devices.hint(plan, Box((-12, -4), (23, 31), (0, 2)), "counterweight")


def play(plan: Plan) -> None:
    deco.doorway(Walls(plan, LOBBY).south, 0, 2)
    devices.door(plan, deco.doorway(Walls(plan, LOBBY).north, -2.5), EAST)
    devices.door(plan, deco.doorway(Walls(plan, GALLERY).north, works.AXIS), EAST)

    nave = [(2.25, 21.5, 0), (-2.25, 21.5, 0), (-2.25, 7.5, 0), (2.25, 7.5, 0)]
    devices.guard(plan, "nave", nave)
    devices.guard(plan, "east", [(10.25, 7.5, 0), (10.25, 23, 0)])
    devices.guard(plan, "gallery", [(10.75, 26, 4.5), (10.75, 7, 4.5)])
    devices.alarm(Walls(plan, GALLERY).south, 5, 1.5)

    devices.pickup(plan, "bottle", (2.7, 1.5, 0.94))
    devices.pickup(plan, "bottle", (0, 14, 0.94))
    devices.pickup(plan, "charge", (6, 14.25, 1))
    devices.pickup(plan, "charge", (-10.75, 7, 5.5))


def build() -> Plan:
    plan = Plan(INDOORS)
    plan.room(SHAFT, Finish("concrete", "marble_green", "coffer"))
    plan.room(LOBBY, Finish("marble_cream", "plaster_teal", "coffer"))
    plan.room(STACKS, Finish("wood", "plaster_teal", "coffer"))
    play(plan)
    works.build(plan)
    shaft(plan)
    lobby(plan)
    stacks(plan)
    hoist(plan)
    return plan
