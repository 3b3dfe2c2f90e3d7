"""The way in: an alley that teaches moving, and a cloakroom that teaches carrying."""

from . import deco, devices, furniture, lamps
from .plan import NORTH, SOUTH, Finish, Plan
from .solids import Box, around, divided, post, widened
from .walls import Wall, Walls

ALLEY = Box((-25, -19), (-22, 8), (0, 11))
CLOAKROOM = Box((-18.5, -10.5), (0, 8), (0, 4))
STAFF_DOOR = 1.5
HALL_DOOR = 4


def facade(wall: Wall, is_bank: bool) -> None:
    """Piers with two storeys of windows between them, a few of which are lit."""
    stone = "marble_cream" if is_bank else "brick"
    wall.band((0, 0.75), 0.12, "marble_black" if is_bank else "concrete")
    wall.band((4.25, 4.75), 0.16, "frieze" if is_bank else "concrete")
    wall.band((10.5, 11), 0.4, stone if is_bank else "concrete")

    for bay, (start, end) in enumerate(divided(wall.length, 6)):
        wall.panel((start, start + 0.75), (0, 10.5), 0.28, "fluted" if is_bank else stone)
        across = around((start + end) / 2 + 0.38, 1.5)
        for storey, up in enumerate([(5.5, 7.25), (8.25, 10)]):
            is_lit = not is_bank and (bay + storey * 2) % 3 == 1
            wall.panel(across, up, 0.03, "glow_amber" if is_lit else "window")
            wall.panel(widened(across, 0.12), (up[0] - 0.16, up[0]), 0.19, "concrete")
            if is_lit:
                wall.panel(around(across[0] + 0.75, 0.09), up, 0.06, "steel")
                wall.panel(across, around(up[0] + 1.1, 0.09), 0.06, "steel")


def barriers(plan: Plan) -> None:
    """A low wall to jump, and a shutter that is stuck half open."""
    plan.add(Box(ALLEY.x, (-12.25, -11.75), (0, 0.56)).of("brick"))
    plan.add(Box(ALLEY.x, (-12.31, -11.69), (0.56, 0.66)).of("concrete"))

    gate = Wall(plan, SOUTH, -5, ALLEY.x, 0)
    gate.panel((-25, -23.5), (0, 3.5), 0.5, "brick")
    gate.panel((-20.5, -19), (0, 3.5), 0.5, "brick")
    for step, width in enumerate([6, 4, 2]):
        gate.panel(around(-22, width), (3.5 + step * 0.5, 4 + step * 0.5), 0.62, "marble_cream")
    gate.panel((-23.5, -20.5), (1.62, 3.5), 0.19, "grate")
    gate.panel((-23.5, -20.5), (1.38, 1.62), 0.22, "hazard")
    furniture.plaque(Wall(plan, SOUTH, -5.62, ALLEY.x, 0), "MERIDIAN BANK", -22, 3.85, 0.26)
    lamps.sconce(gate, -24.1, 2.2, 0.5)
    lamps.sconce(gate, -19.9, 2.2, 0.5)


def alley(plan: Plan) -> None:
    plan.room(ALLEY, Finish("cobble", "brick", "tools/sky"))
    walls = Walls(plan, ALLEY)
    devices.door(plan, deco.doorway(walls.east, STAFF_DOOR), NORTH)

    facade(walls.east, is_bank=True)
    facade(walls.west, is_bank=False)
    barriers(plan)
    deco.portal(walls.east, STAFF_DOOR)
    furniture.plaque(walls.east, "STAFF", STAFF_DOOR, 3.85)
    lamps.sconce(walls.east, -0.4)
    lamps.sconce(walls.east, -14, 2.6)

    for end in (walls.north, walls.south):
        end.band((0, 0.75), 0.12, "concrete")
        end.band((4.25, 4.75), 0.16, "concrete")
        end.band((10.5, 11), 0.4, "concrete")
        end.panel(around(-22, 3), (0, 3.25), 0.16, "steel_plate")
        end.panel(around(-22, 3), (5.5, 9.5), 0.03, "window")

    lamps.street_lamp(plan, (-24.2, -14.5, 0))
    lamps.street_lamp(plan, (-24.2, 4.5, 0))
    for y in (-14.5, 4.5):
        plan.block(post((-24.2, y), 0.25, (0, 3)))
    for y in (-18.5, -17.7, -8.5):
        furniture.against(walls.west, "bin", y)
    for y in (-15, -9.5, -8.8, 5.5):
        furniture.against(walls.east, "barrel", y)

    for x, y, size in [(-22.8, -15.5, 3), (-21, -8, 2.2), (-22.5, 1, 3.5)]:
        furniture.mark(plan, "puddle", (x, y, 0), size)
    plan.add(post((-20.2, -16.5), 0.9, (0, 0.03)).of("grate"))
    furniture.effect(plan, "steam", (-20.2, -16.5, 0.1))

    devices.start(plan, (-22, -20, 0), NORTH)
    devices.hint(plan, Box(ALLEY.x, (-22, -17), (0, 2)), "move")
    devices.hint(plan, Box(ALLEY.x, (-15, -12.25), (0, 2)), "jump")
    devices.hint(plan, Box(ALLEY.x, (-9, -5), (0, 2)), "crouch")
    devices.hint(plan, Box(ALLEY.x, (-2, 5), (0, 2)), "use")


def cloakroom(plan: Plan) -> None:
    plan.room(CLOAKROOM, Finish("wood", "wallpaper", "plaster"))
    walls = Walls(plan, CLOAKROOM)
    devices.door(plan, deco.doorway(walls.east, HALL_DOOR), NORTH, "cloakroom door")

    for wall in walls.all:
        deco.wainscot(wall, "wood_panel")
        wall.band((3.5, 4), 0.09, "frieze")
    deco.coffers(plan, CLOAKROOM, (3, 3), "wood_panel", 0.19)
    deco.portal(walls.west, STAFF_DOOR)
    deco.portal(walls.east, HALL_DOOR)
    deco.inlay(plan, (-17.5, -14.5), (1, 4.5), 0, "carpet")

    walls.north.panel((-18.5, -13), (2, 2.06), 0.45, "wood_panel")
    plan.add(Box((-18.5, -14), (5.5, 6.1), (0, 0.94)).of("wood_panel"))
    plan.add(Box((-18.5, -13.9), (5.4, 6.2), (0.94, 1)).of("marble_green"))
    furniture.plaque(walls.north, "CLOAKROOM", -15.5, 2.8)
    for x in (-17.6, -16.4, -15.2):
        furniture.against(walls.north, "coat_rack", x, 0.7)
    furniture.against(walls.south, "bench", -15)
    furniture.against(walls.east, "plant", 7.2, 0.5)
    lamps.desk_lamp(plan, (-17.2, 5.8, 1), SOUTH)
    lamps.pendant(plan, (-14.5, 4, 4))
    lamps.sconce(walls.east, 2)
    lamps.sconce(walls.east, 6)

    devices.plate(plan, (-12.5, 1.25, 0), "cloakroom door")
    devices.pickup(plan, "crate", (-13, 6.75, 0.36))
    devices.pickup(plan, "bottle", (-15, 5.8, 1.16))
    devices.pickup(plan, "charge", (-16, 5.8, 1.3))
    devices.hint(plan, Box((-18, -11), (0, 8), (0, 2)), "carry")


def build(plan: Plan) -> None:
    alley(plan)
    cloakroom(plan)
