"""What the character looks like: an explorer in a pressure suit, whose visor shows its eyes."""

import math
from typing import Callable

from hero.pose import Pose
from hero.skeleton import SIDES
from hero.space import Frame, Vector, turned
from hero.surface import Material, Mesh, Ring, blob, chain, loft, outline, rigid

SUIT = Material("suit", (0.9, 0.24, 0.03), 0.75)
SHELL = Material("shell", (0.85, 0.84, 0.8), 0.35)
RUBBER = Material("rubber", (0.035, 0.045, 0.07), 0.7)
TRIM = Material("trim", (0.02, 0.32, 0.42), 0.6)
VISOR = Material("visor", (0.006, 0.01, 0.025), 0.2)
LAMP = Material("lamp", (0.2, 0.85, 1), 0.5, glows=True)

HELMET_MIDDLE = Vector(0, 1.555, 0.015)
HELMET_RADII = Vector(0.205, 0.19, 0.2)

REST = Pose()


def add_trunk(mesh: Mesh) -> None:
    back = chain("hips", (0.96, 1.06, "spine"), (1.05, 1.16, "chest"), (1.14, 1.25, "upper_chest"))
    mesh.add(SUIT, loft([
        (0.77, 0.03, 0.04, 0), (0.82, 0.14, 0.088, -0.005), (0.91, 0.18, 0.118, -0.006),
        (1.0, 0.14, 0.105, 0), (1.08, 0.138, 0.105, 0.004), (1.17, 0.168, 0.128, 0.01),
        (1.27, 0.185, 0.125, 0.004), (1.335, 0.15, 0.09, 0), (1.36, 0.06, 0.06, 0),
    ], 0.85, 20), back)

    belt = [(0.955, 0.15, 0.11, -0.003), (0.96, 0.172, 0.126, -0.003),
            (1.01, 0.156, 0.12, 0), (1.015, 0.13, 0.1, 0)]
    mesh.add(RUBBER, loft(belt, 0.85, 20), back)
    mesh.add(SHELL, blob(Vector(0, 0.985, 0.12), Vector(0.04, 0.03, 0.014), 0.5), back)

    chest = rigid("upper_chest")
    mesh.add(TRIM, blob(Vector(0, 1.36, 0.005), Vector(0.135, 0.048, 0.13), 0.9, 16), chest)
    mesh.add(SHELL, blob(Vector(0, 1.215, 0.118), Vector(0.085, 0.055, 0.03), 0.5), chest)
    mesh.add(LAMP, blob(Vector(0.04, 1.22, 0.146), Vector(0.018, 0.018, 0.007), count=8), chest)
    mesh.add(TRIM, blob(Vector(-0.025, 1.22, 0.146), Vector(0.032, 0.012, 0.006), 0.5, 8), chest)


def add_pack(mesh: Mesh) -> None:
    chest = rigid("upper_chest")
    mesh.add(SHELL, blob(Vector(0, 1.2, -0.165), Vector(0.13, 0.135, 0.07), 0.45, 16), chest)
    mesh.add(LAMP, blob(Vector(0, 1.295, -0.23), Vector(0.06, 0.01, 0.008), 0.5, 8), chest)
    for sign in SIDES.values():
        tank = blob(Vector(sign * 0.055, 1.16, -0.235), Vector(0.045, 0.1, 0.04), 0.7)
        mesh.add(TRIM, tank, chest)


def on_helmet(across: float, up: float, height: float) -> Vector:
    """A point that is some way above the helmet, by its angles from straight ahead."""
    way = turned(-up, across).apply(Vector(z=1))
    surface = Vector(*(part * radius for part, radius in zip(way, HELMET_RADII)))
    return HELMET_MIDDLE + surface + way * height


def helmet_patch(place: Callable[[float, float], tuple[float, float]], roundness: float,
                 levels: list[tuple[float, float]], count: int) -> list[Ring]:
    """Lays a disc on the helmet. Each level, from the rim inwards, is a radius and a height."""
    rings = [
        [on_helmet(*place(x * radius, -y * radius), height) for x, y in outline(count, roundness)]
        for radius, height in levels
    ]
    return [*rings, [on_helmet(*place(0, 0), levels[-1][1])]]


def add_helmet(mesh: Mesh) -> None:
    def visor(x: float, y: float) -> tuple[float, float]:
        return 54 * x, 31 * y - 5

    head = rigid("head")
    mesh.add(SHELL, blob(HELMET_MIDDLE, HELMET_RADII, count=28), head)
    glass = [(1, 0.004), (0.8, 0.006), (0.6, 0.006), (0.4, 0.006), (0.2, 0.006)]
    mesh.add(VISOR, helmet_patch(visor, 0.7, glass, 32), head)
    rim = [(1.12, -0.004), (1.09, 0.01), (1.01, 0.012), (0.97, 0.002)]
    mesh.add(SUIT, helmet_patch(visor, 0.7, rim, 32)[:-1], head)

    for sign in SIDES.values():
        ear = HELMET_MIDDLE + Vector(sign * 0.195, -0.015, -0.01)
        mesh.add(TRIM, blob(ear, Vector(0.03, 0.062, 0.062), 0.85, 16), head)

    aerial = Frame(HELMET_MIDDLE + Vector(0.21, 0.02, -0.02), turned(pitch=-18))
    rod = loft([(0, 0.008, 0.008, 0), (0.19, 0.005, 0.005, 0)], count=6)
    mesh.add(RUBBER, rod, head, aerial)
    mesh.add(SUIT, blob(Vector(y=0.2), Vector(0.018, 0.018, 0.018), count=8), head, aerial)


def add_arm(mesh: Mesh, side: str) -> None:
    shoulder = REST.frame(f"{side}_upper_arm")
    arm = chain(f"{side}_hand", (-0.5, -0.46, f"{side}_forearm"),
                (-0.3, -0.2, f"{side}_upper_arm"))
    mesh.add(SUIT, loft([
        (-0.42, 0.04, 0.04, 0), (-0.33, 0.054, 0.054, 0), (-0.27, 0.05, 0.05, 0),
        (-0.22, 0.05, 0.051, 0), (-0.12, 0.059, 0.061, 0), (0.02, 0.064, 0.066, 0),
        (0.055, 0.03, 0.03, 0),
    ]), arm, shoulder)
    pad = blob(Vector(SIDES[side] * 0.008, -0.012, 0), Vector(0.073, 0.082, 0.077), count=16)
    mesh.add(SHELL, pad, arm, shoulder)
    cuff = [(-0.475, 0.036, 0.038, 0), (-0.465, 0.049, 0.05, 0), (-0.37, 0.066, 0.066, 0),
            (-0.36, 0.045, 0.045, 0)]
    mesh.add(SHELL, loft(cuff), rigid(f"{side}_forearm"), shoulder)

    # A loose fist, with its palm to the body and its thumb in front.
    wrist, hand = REST.frame(f"{side}_hand"), rigid(f"{side}_hand")
    inward = -SIDES[side]
    mesh.add(RUBBER, blob(Vector(y=-0.045), Vector(0.036, 0.062, 0.05), 0.8), hand, wrist)
    for finger in (-0.03, 0, 0.03):
        middle = Vector(inward * 0.014, -0.092, finger)
        mesh.add(RUBBER, blob(middle, Vector(0.036, 0.026, 0.019), count=8), hand, wrist)
    thumb = blob(Vector(inward * 0.022, -0.055, 0.05), Vector(0.02, 0.04, 0.02), count=8)
    mesh.add(RUBBER, thumb, hand, wrist)


def add_leg(mesh: Mesh, side: str) -> None:
    hip = REST.frame(f"{side}_thigh")
    leg = chain(f"{side}_foot", (-0.8, -0.72, f"{side}_shin"), (-0.46, -0.34, f"{side}_thigh"))
    mesh.add(SUIT, loft([
        (-0.66, 0.05, 0.05, 0), (-0.53, 0.067, 0.072, -0.006), (-0.44, 0.062, 0.065, 0),
        (-0.37, 0.065, 0.068, 0.002), (-0.24, 0.08, 0.086, 0.004), (-0.08, 0.089, 0.1, 0),
        (0.03, 0.078, 0.092, 0), (0.07, 0.03, 0.04, 0),
    ], count=16), leg, hip)
    mesh.add(RUBBER, blob(Vector(0, -0.405, 0.05), Vector(0.054, 0.06, 0.042), 0.85), leg, hip)
    mesh.add(SHELL, loft([
        (-0.83, 0.055, 0.06, 0), (-0.77, 0.058, 0.066, 0), (-0.7, 0.06, 0.064, 0),
        (-0.6, 0.076, 0.08, -0.003), (-0.59, 0.055, 0.055, -0.003),
    ], count=16), leg, hip)
    stripe = blob(Vector(0, -0.595, -0.003), Vector(0.079, 0.017, 0.083), 0.9, 16)
    mesh.add(TRIM, stripe, leg, hip)


def add_boot(mesh: Mesh, side: str) -> None:
    # Lofted from heel to toe, so a section's last number is its depth below the ankle.
    along = Frame(REST.frame(f"{side}_foot").position, turned(pitch=90))
    foot = chain(f"{side}_foot", (0.095, 0.145, f"{side}_toes"))
    mesh.add(SHELL, loft([
        (-0.078, 0.025, 0.025, 0.05), (-0.062, 0.058, 0.055, 0.03), (0.03, 0.064, 0.062, 0.024),
        (0.1, 0.07, 0.042, 0.044), (0.18, 0.068, 0.04, 0.048), (0.208, 0.03, 0.02, 0.062),
    ], 0.75), foot, along)
    mesh.add(RUBBER, loft([
        (-0.084, 0.03, 0.014, 0.082), (-0.066, 0.064, 0.017, 0.083), (0.03, 0.066, 0.017, 0.083),
        (0.11, 0.076, 0.016, 0.084), (0.185, 0.072, 0.016, 0.084), (0.216, 0.034, 0.013, 0.08),
    ], 0.4), foot, along)


def body() -> Mesh:
    mesh = Mesh()
    add_trunk(mesh)
    add_pack(mesh)
    add_helmet(mesh)
    for side in SIDES:
        add_arm(mesh, side)
        add_leg(mesh, side)
        add_boot(mesh, side)
    return mesh


def eyes(width: float, height: float, arch: float) -> Mesh:
    mesh = Mesh()
    for sign in SIDES.values():
        def place(x: float, y: float) -> tuple[float, float]:
            return sign * 20 + width * x, height * y + arch * math.cos(x * math.pi / 2) - 4

        mesh.add(LAMP, helmet_patch(place, 0.85, [(1, 0.009), (0.5, 0.009)], 16), rigid("head"))
    return mesh


def face() -> Mesh:
    mesh = eyes(7.5, 12, 0)
    mesh.parts[LAMP].shapes = {
        "blink": eyes(9, 1, -2).parts[LAMP].positions,
        "smile": eyes(10, 3, 7).parts[LAMP].positions,
    }
    return mesh


def blaster() -> Mesh:
    """Its origin is in its grip, and it points along -Z as an entity does."""
    mesh = Mesh()
    barrel = Frame(Vector(y=0.075), turned(pitch=-90))
    mesh.add(RUBBER, blob(Vector(), Vector(0.018, 0.07, 0.026), 0.6))
    mesh.add(SHELL, loft([
        (-0.08, 0.015, 0.015, 0), (-0.06, 0.04, 0.044, 0), (0.05, 0.042, 0.046, 0),
        (0.13, 0.024, 0.026, 0),
    ]), frame=barrel)
    muzzle = [(0.12, 0.016, 0.016, 0), (0.18, 0.018, 0.018, 0), (0.21, 0.034, 0.034, 0)]
    mesh.add(TRIM, loft(muzzle), frame=barrel)
    mesh.add(LAMP, blob(Vector(y=0.21), Vector(0.022, 0.012, 0.022), count=8), frame=barrel)
    mesh.add(SUIT, blob(Vector(0, 0, 0.045), Vector(0.008, 0.055, 0.022), count=8), frame=barrel)
    return mesh
