"""The great round door: its frame on the wall, its leaf, its wheel and its ring of bolts."""

import math

from figures.devices import facing_front
from props.model import FACING_FRONT, Model, Pair
from props.paints import BRASS, CHROME, ENAMEL, IRON, LACQUER, Paint

STEEL = Paint("steel", (0.26, 0.31, 0.33), 0.35, 0.5)

RADIUS = 1.75
HALF_THICKNESS = 0.31
BOLTS = 16
SIDES = 48

# Its bolts, and its frame, leave out the bottom, where people walk through.
FIRST_DEGREES = 360 / BOLTS / 2
LOW_BOLTS = (0, 1, BOLTS - 2, BOLTS - 1)


def hoop(model: Model, paint: Paint, radius: float, thickness: float, height: float) -> None:
    angles = [math.tau * step / SIDES for step in range(SIDES + 1)]
    path = [(radius * math.cos(angle), height, radius * math.sin(angle)) for angle in angles]
    model.tube(paint, thickness, path)


def arch(model: Model, paint: Paint, section: list[Pair]) -> None:
    """Sweeps pairs of a radius and a depth about the opening, down to the floor on each side."""
    angles = [math.radians(35 + 290 * step / SIDES) for step in range(SIDES + 1)]
    rings = [
        [(radius * math.cos(angle), depth, radius * math.sin(angle)) for radius, depth in section]
        for angle in angles
    ]
    model.loft(paint, rings)


def vault_frame(model: Model) -> None:
    with facing_front(model):
        arch(model, IRON, [(1.77, 0), (2.15, 0), (2.15, 0.1), (1.77, 0.16)])
        arch(model, BRASS, [(2.15, 0), (2.24, 0), (2.24, 0.13), (2.15, 0.13)])
        for bolt in model.around(BOLTS, FIRST_DEGREES):
            if bolt not in LOW_BOLTS:
                model.box(STEEL, (0.2, 0.42, 0.24), (1.99, 0, 0), bevel=0.02)

    pin = [(0, -1.15), (0.15, -1), (0.15, 1), (0, 1.15)]
    model.lathe(BRASS, pin, (2 * HALF_THICKNESS, 0, 1.95))
    for height in (-0.98, 0.78):
        model.box(IRON, (0.8, 0.2, 0.38), (0.4, height, 1.95), bevel=0.03)


def vault_leaf(model: Model) -> None:
    face = HALF_THICKNESS
    with facing_front(model):
        edge = [(1.55, -face), (1.55, -0.2), (RADIUS, -0.2), (RADIUS, face - 0.06), (1.68, face)]
        model.lathe(STEEL, edge, sides=SIDES)
        model.disc(ENAMEL, 1.45, 0.015, (0, face, 0), SIDES)
        model.disc(LACQUER, 0.72, 0.04, (0, face, 0), SIDES)
        hoop(model, BRASS, 1.47, 0.04, face)
        hoop(model, BRASS, 0.73, 0.03, face + 0.03)
        hoop(model, BRASS, 1.2, 0.05, -face)
        model.disc(BRASS, 0.5, 0.06, (0, -face - 0.06, 0), 24)

        for ray in model.around(32):
            tip = 1.38 if ray % 2 == 0 else 1.15
            outline = [(0.76, -0.05), (tip, 0), (0.76, 0.05)]
            model.loft(BRASS, [[(x, y, z) for x, z in outline] for y in (face, face + 0.03)])
        for _ in model.around(32):
            model.lathe(CHROME, [(0.035, 0), (0.02, 0.025)], (1.59, face, 0), sides=6)

    for height, side in ((0.85, -0.3), (0.9, 0), (0.85, 0.3)):
        with facing_front(model, (face, height, side)):
            model.disc(BRASS, 0.125, 0.05, sides=16)
            model.disc(LACQUER, 0.095, 0.06, sides=16)
    for height in (-0.72, 0.46):
        model.box(IRON, (0.16, 0.26, 1), (face + 0.04, height, 1.5), bevel=0.03)


def vault_wheel(model: Model) -> None:
    with facing_front(model):
        model.lathe(BRASS, [(0.2, 0), (0.14, 0.1), (0.14, 0.24), (0, 0.3)], sides=16)
        hoop(model, BRASS, 0.48, 0.035, 0.2)
        for _ in model.around(6):
            model.tube(CHROME, 0.026, [(0.1, 0.2, 0), (0.58, 0.2, 0)])
            with model.placed((0.56, 0.2, 0), FACING_FRONT):
                model.lathe(BRASS, [(0.026, 0), (0.05, 0.07), (0, 0.13)], sides=8)


def vault_bolts(model: Model) -> None:
    with facing_front(model):
        for bolt in model.around(BOLTS, FIRST_DEGREES):
            if bolt not in LOW_BOLTS:
                model.tube(CHROME, 0.075, [(1.6, 0, 0), (2, 0, 0)], sides=10)


PARTS = [vault_frame, vault_leaf, vault_wheel, vault_bolts]
