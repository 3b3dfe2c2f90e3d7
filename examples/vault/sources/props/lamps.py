"""Lamps. Their shades glow, and a level places the light itself."""

from props.model import FACING_SIDE, Model
from props.paints import BRASS, GREEN_GLASS, IRON, LACQUER, LAMPLIGHT


def desk_lamp(model: Model) -> None:
    model.lathe(BRASS, [(0.09, 0), (0.09, 0.015), (0.06, 0.02), (0.06, 0.035), (0.012, 0.05)])
    model.tube(BRASS, 0.009, [(0, 0.04, 0), (-0.07, 0.15, 0), (-0.08, 0.33, 0), (-0.04, 0.39, 0)])
    with model.placed((0.02, 0.37, 0), FACING_SIDE):
        model.lathe(GREEN_GLASS, [(0.03, -0.15), (0.05, -0.13), (0.05, 0.13), (0.03, 0.15)])
    model.box(LAMPLIGHT, (0.07, 0.02, 0.24), (0.02, 0.315, 0))


def floor_lamp(model: Model) -> None:
    """A torchiere."""
    model.lathe(LACQUER, [(0.22, 0), (0.22, 0.04), (0.15, 0.04), (0.15, 0.09)], sides=8)
    for _ in model.around(3):
        model.tube(BRASS, 0.012, [(0.035, 0.09, 0), (0.025, 1.5, 0), (0.08, 1.7, 0)])
    model.disc(BRASS, 0.05, 0.04, (0, 0.9, 0))
    model.lathe(LAMPLIGHT, [(0.04, 1.64), (0.12, 1.78), (0.24, 1.88)])
    model.disc(BRASS, 0.25, 0.02, (0, 1.88, 0))


def street_lamp(model: Model) -> None:
    steps = [(0.22, 0), (0.22, 0.3), (0.15, 0.36), (0.15, 0.9), (0.08, 1), (0.055, 3.55)]
    model.lathe(IRON, [*steps, (0.14, 3.62)], sides=8)
    model.disc(BRASS, 0.16, 0.04, (0, 0.82, 0), sides=8)
    model.lathe(LAMPLIGHT, [(0.12, 3.62), (0.24, 4.02)], sides=4)
    model.lathe(IRON, [(0.32, 4.02), (0.2, 4.08), (0.12, 4.08), (0, 4.2)], sides=4)
    for _ in model.around(4, 45):
        model.tube(IRON, 0.012, [(0.125, 3.62, 0), (0.245, 4.02, 0)], sides=4)


def sconce(model: Model) -> None:
    """A shell of glass blades. Its origin is on the wall."""
    model.plate(BRASS, [(0, -0.3), (0.09, -0.12), (0.09, 0.1), (-0.09, 0.1), (-0.09, -0.12)], 0.03)
    for blade in range(-2, 3):
        length = 0.46 - 0.06 * abs(blade)
        outline = [(0.012, 0), (0.05, length - 0.04), (0, length), (-0.05, length - 0.04)]
        with model.placed((0.1 - 0.03 * abs(blade), -0.16, 0), (15 * blade, 0, -8)):
            model.plate(LAMPLIGHT, [*outline, (-0.012, 0)], 0.02)
            model.tube(BRASS, 0.005, [(0.022, 0, 0), (0.022, length, 0)], sides=4)
    model.lathe(BRASS, [(0, -0.24), (0.07, -0.16), (0.08, -0.1)], (0.07, 0, 0), sides=8)


def chandelier(model: Model) -> None:
    """Tiers of glass that step down to a point. Its origin is on the ceiling."""
    model.lathe(BRASS, [(0.3, 0), (0.22, -0.06), (0.03, -0.12), (0.03, -1.2)], sides=8)
    for _ in model.around(4):
        model.tube(BRASS, 0.012, [(0.1, -0.08, 0), (0.95, -1.2, 0)], sides=4)

    for tier, radius in enumerate((0.97, 0.72, 0.47, 0.24)):
        top = -1.2 - 0.25 * tier
        model.disc(BRASS, radius + 0.03, 0.06, (0, top - 0.02, 0), sides=16)
        model.disc(LAMPLIGHT, radius, 0.19, (0, top - 0.21, 0), sides=16)
        model.disc(BRASS, radius + 0.012, 0.02, (0, top - 0.23, 0), sides=16)
        for _ in model.around(16 if tier < 2 else 8, 11.25):
            model.box(BRASS, (0.035, 0.32, 0.035), (radius, top - 0.29, 0))
    model.lathe(BRASS, [(0.12, -2.18), (0, -2.4)], sides=8)


def pendant(model: Model) -> None:
    """Its origin is on the ceiling."""
    model.lathe(BRASS, [(0.1, 0), (0.012, -0.05), (0.012, -0.62), (0.09, -0.66)], sides=8)
    glass = [(0.1, -0.66), (0.1, -0.73), (0.22, -0.76), (0.22, -0.86), (0.13, -0.88), (0.1, -0.96)]
    model.lathe(LAMPLIGHT, glass, sides=8)
    model.disc(BRASS, 0.235, 0.025, (0, -0.82, 0), sides=8)
    model.lathe(BRASS, [(0.05, -0.96), (0, -1)], sides=8)


PROPS = [desk_lamp, floor_lamp, street_lamp, sconce, chandelier, pendant]
