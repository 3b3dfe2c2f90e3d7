"""The first level: the banking hall, with the manager's office and the lift above it."""

from . import approach, deco, devices, furniture, lamps
from .plan import EAST, NORTH, SOUTH, WEST, Finish, Plan
from .settings import NIGHT
from .solids import Box, Span, around, circle, ring
from .walls import Wall, Walls

HALL = Box((-10, 10), (0, 32), (0, 11))
UPSTAIRS = 3
LANDING = Box(HALL.x, (26, 32), (UPSTAIRS, 11))
OFFICE = Box((10.5, 18.5), (24, 32), (UPSTAIRS, 7))
LIFT = Box((-1.5, 1.5), (32.5, 35.5), (UPSTAIRS, 7))
OFFICE_DOOR = 29

PIERS = [2, 6, 10, 14, 18, 22]
BAYS = [4, 8, 12, 16, 20]
COUNTER = (6, 22)


def side_wall(wall: Wall) -> None:
    deco.wainscot(wall, "marble_green")
    for along in [*PIERS, 26]:
        deco.pilaster(wall, along, 10)
    for along in PIERS[1:5:2]:
        lamps.sconce(wall, along, 2.6, 0.19, 2)


def colonnade(plan: Plan, nave: Wall) -> None:
    """Columns, and between them the tellers' counter, which hides someone who crouches."""
    for along in PIERS:
        x, y, _ = nave.point(along, 0)
        deco.column(plan, (x, y), (0, 9))
    plan.add(nave.box(HALL.y, (9, 11), (-0.6, 0.6)).of("marble_cream"))
    plan.add(nave.box(HALL.y, (9.5, 10), (-0.66, 0.66)).of("frieze"))

    plan.add(nave.box(COUNTER, (0, 1.19), (-0.38, 0.38)).of("marble_green"))
    plan.add(nave.box(COUNTER, (0, 0.19), (-0.44, 0.44)).of("marble_black"))
    plan.add(nave.box(COUNTER, (1.19, 1.28), (-0.5, 0.5)).of("marble_cream"))
    plan.add(nave.box(COUNTER, (2.5, 2.62), (-0.09, 0.09)).of("brass"))
    for along in BAYS[1:]:
        for offset in (-1.5, 0.5):
            screen = nave.box((along + offset, along + offset + 1), (1.28, 2.5), (-0.03, 0.03))
            plan.add(screen.of("grate"))
        lamps.desk_lamp(plan, nave.point(along, 1.28, 0.25), nave.facing)


def entrance(wall: Wall) -> None:
    """The front doors, which are shut for the night."""
    deco.wainscot(wall, "marble_green")
    for x in around(0, 2):
        wall.panel(around(x, 2), (0, 4), 0.12, "door_deco")
    deco.portal(wall, 0, 4, 4)
    wall.panel(around(0, 6), (5.25, 8.75), 0.06, "sunburst")
    for x in (-3.75, 3.75):
        deco.pilaster(wall, x, 10)
        lamps.sconce(wall, x, 2.6, 0.19)
        furniture.against(wall, "plant", x * 1.25, 0.7)


def floor(plan: Plan) -> None:
    deco.inlay(plan, (-1.5, 1.5), (0.5, 8.5), 0, "carpet")
    deco.inlay(plan, (-1.5, 1.5), (15.5, 21.5), 0, "carpet")
    deco.medallion(plan, (0, 12), 3, 0)
    plan.add(Box(around(0, 1.5), around(12, 1.5), (0, 0.75)).of("marble_green"))
    furniture.stand(plan, "statue", (0, 12, 0.75), SOUTH)
    for y in (5, 12, 19):
        lamps.chandelier(plan, (0, y, 11), 16)
        furniture.effect(plan, "motes", (-2, y + 2, 3))
    lamps.downlight(plan, (0, 11, 7.5), lamps.WARM, 90)
    for x in (-0.75, 0.75):
        plan.prop("stanchion", (x, 0.9, 0), NORTH)
    for y in (8, 16):
        furniture.stand(plan, "bench", (-5.1, y, 0), EAST)
        furniture.stand(plan, "bench", (5.1, y, 0), WEST)


def landing(plan: Plan) -> None:
    """The grand stair, a back stair in each aisle, and the floor that they lead to."""
    plan.add(Box(LANDING.x, LANDING.y, (0, UPSTAIRS - 0.25)).of("marble_green"))
    plan.add(Box(LANDING.x, LANDING.y, (UPSTAIRS - 0.25, UPSTAIRS)).of("floor_deco"))
    front = Wall(plan, SOUTH, LANDING.y[0], LANDING.x, 0)
    flights: list[Span] = [(-10, -7.5), (-2, 2), (7.5, 10)]
    for flight in flights:
        deco.stairs(front, flight, UPSTAIRS, "marble_cream")
        lamps.downlight(plan, front.point(sum(flight) / 2, 8, 3), lamps.AMBER, 40)
    for x in (-7.25, -2.25, 2.25, 7.25):
        deco.stair_wall(front, x, UPSTAIRS)
    for span in [(-7, -2.5), (2.5, 7)]:
        deco.parapet(front.part(span).raised(UPSTAIRS))
        front.part(span).band((2.5, 3), 0.25, "frieze")
        furniture.against(front, "bench", sum(span) / 2)
        lamps.sconce(front, sum(span) / 2, 1.5, candela=2)

    back = Walls(plan, LANDING).north
    deco.wainscot(back, "marble_green")
    deco.portal(back, 0, 2)
    deco.sunburst(back, (0, 4.9), (0.9, 3.6), 15, (-12, 192))
    plan.add(back.shape(circle((0, 4.9), 1, 16), (0, 0.16), "marble_black"))
    plan.add(*(back.shape(part, (0, 0.22), "glow_amber") for part in ring((0, 4.9), (1, 1.08), 16)))
    plan.prop("clock", back.point(0, 4.9, 0.16), SOUTH)
    lamps.light(plan, back.point(0, 5, 2.5), lamps.WARM, 16, 9)
    for x in (-4.25, 4.25):
        deco.pilaster(back, x, 7)
        lamps.sconce(back, x, 2.3, 0.19)
        furniture.against(back, "plant", x * 1.3, 0.5)
    for x in (-7.75, 7.75):
        back.panel(around(x, 2), (2, 6), 0.03, "window")
    furniture.against(back, "bench", -7.75)
    deco.inlay(plan, (-9, 9.5), (28.25, 29.75), UPSTAIRS, "carpet")


def banking_hall(plan: Plan) -> None:
    walls = Walls(plan, HALL)
    for along in BAYS[1:] + [24]:
        deco.moonlit_window(walls.west, along, 2, (4.5, 9.5))
        walls.east.panel(around(along, 2), (4.5, 9.5), 0.03, "window")
    deco.portal(walls.west, approach.HALL_DOOR)

    for wall in walls.all:
        deco.cornice(wall, 11)
    deco.coffers(plan, HALL, (5, 8), "marble_cream")
    side_wall(walls.west)
    side_wall(walls.east)
    entrance(walls.south)
    colonnade(plan, Wall(plan, EAST, -6, HALL.y, 0))
    colonnade(plan, Wall(plan, WEST, 6, HALL.y, 0))
    for along in (8, 16):
        furniture.against(walls.west, "cabinet", along)
        furniture.against(walls.east, "cabinet", along)
    floor(plan)
    landing(plan)


def office(plan: Plan) -> None:
    walls = Walls(plan, OFFICE)
    for x in around(14.5, 3):
        walls.north.panel(around(x, 1.5), (1.25, 3.25), 0.03, "window")
    for wall in walls.all:
        deco.wainscot(wall, "wood_panel")
        wall.band((3.5, 4), 0.09, "frieze")
    deco.coffers(plan, OFFICE, (3, 3), "wood_panel", 0.19)
    deco.portal(walls.west, OFFICE_DOOR)
    deco.inlay(plan, (12.5, 17), (25.5, 30.5), UPSTAIRS, "carpet")

    outside = Walls(plan, LANDING).east
    deco.portal(outside, OFFICE_DOOR)
    furniture.plaque(outside, "MANAGER", OFFICE_DOOR, 3.9)
    lamps.sconce(outside, 30.8, candela=2)

    furniture.lit_desk(walls.north, 14.5, 1.6)
    for x in (13.5, 15.5):
        furniture.against(walls.south, "shelf", x)
    furniture.against(walls.south, "plant", 11.4, 0.5)
    lamps.floor_lamp(plan, (17.7, 31.2, UPSTAIRS))
    lamps.pendant(plan, (14.5, 28, 7), 6)
    walls.east.panel(around(28, 3), (2, 3.5), 0.06, "sunburst")
    lamps.sconce(walls.east, 25.6)


def lift(plan: Plan) -> None:
    walls = Walls(plan, LIFT)
    for wall in walls.all:
        deco.wainscot(wall, "marble_black")
    walls.north.panel(around(0, 2), (1.25, 2.75), 0.06, "sunburst")
    lamps.pendant(plan, (0, 34, 7), 3)


def play(plan: Plan) -> None:
    """The lift's code is in the safe, and the safe rings the alarm: read it, and rewind."""
    upstairs = Walls(plan, LANDING)
    devices.door(plan, deco.doorway(upstairs.east, OFFICE_DOOR), NORTH)
    devices.door(plan, deco.doorway(upstairs.north, 0, 2), EAST, "lift door")
    devices.keypad(upstairs.north, 1.9, "lift door")
    devices.safe(Walls(plan, OFFICE).east, 28, "bell")
    devices.alarm(Walls(plan, OFFICE).east, 30.2, 2.8, targetname="bell")
    devices.alarm(upstairs.north, -2.4, 2.8)

    devices.guard(plan, "nave", [(-3.5, 18.5, 0), (3.5, 18.5, 0), (3.5, 7, 0), (-3.5, 7, 0)])
    devices.guard(plan, "aisle", [(8.25, 20, 0), (8.25, 3, 0)], torch=0)
    devices.pickup(plan, "bottle", (-6.3, 7.2, 1.44))
    devices.pickup(plan, "bottle", (-6.3, 15.2, 1.44))
    devices.pickup(plan, "charge", (14, 30.3, UPSTAIRS + 1.1))
    devices.pickup(plan, "charge", (9.2, 1, 1))

    threshold = Box((-12, -10), (3, 5), (0, 2))
    devices.hint(plan, threshold, "guard")
    devices.objective(plan, threshold, "find_code")
    devices.hint(plan, Box((-10, -6.5), (11, 13), (0, 2)), "throw")
    devices.checkpoint(plan, Box((11, 12), (28, 30), (UPSTAIRS, 5)))
    devices.hint(plan, Box((15, 18.5), (26, 30), (UPSTAIRS, 5)), "safe")
    devices.way_out(plan, Box(LIFT.x, (33.5, 35.5), LIFT.z))


def build() -> Plan:
    plan = Plan(NIGHT)
    plan.room(HALL, Finish("floor_check", "plaster_teal", "coffer"))
    plan.room(OFFICE, Finish("wood", "wallpaper", "plaster"))
    plan.room(LIFT, Finish("floor_deco", "wood_panel", "coffer"))
    approach.build(plan)
    play(plan)
    banking_hall(plan)
    office(plan)
    lift(plan)
    return plan
