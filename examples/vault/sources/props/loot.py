"""What a thief picks up. All but the gold are centred on their origins."""

from props.model import FACING_FRONT, SQUARE, Model
from props.ornaments import hand
from props.paints import BRASS, DIAMOND, GOLD, GREEN_GLASS, LACQUER, PAPER, PINE, TIME, WALNUT

SIDES = (-1, 1)


def gold(model: Model) -> None:
    """Ingots on a pallet, in layers that cross."""
    model.is_faceted = True
    model.box(WALNUT, (1, 0.1, 1))
    base = [(0.21 * x, 0, 0.085 * z) for x, z in SQUARE]
    top = [(0.185 * x, 0.1, 0.06 * z) for x, z in SQUARE]

    for layer, count in enumerate((5, 5, 5, 4, 3, 1)):
        with model.placed((0, 0.1 + 0.1 * layer, 0), (0, 90 * layer, 0)):
            for side in SIDES:
                for index in range(count):
                    with model.placed((0.225 * side, 0, 0.18 * (index - (count - 1) / 2))):
                        model.loft(GOLD, [base, top])


def crate(model: Model) -> None:
    model.box(WALNUT, (0.62, 0.62, 0.62), (0, -0.31, 0))
    for _ in model.around(4):
        model.box(PINE, (0.08, 0.7, 0.08), (0.31, -0.35, 0.31))
        for height in (-0.35, 0.27):
            model.box(PINE, (0.08, 0.08, 0.54), (0.31, height, 0))
        for plank in range(4):
            model.box(PINE, (0.01, 0.125, 0.54), (0.315, -0.265 + 0.135 * plank, 0))
        with model.placed((0.33, 0, 0), (45, 0, 0)):
            model.box(PINE, (0.025, 0.76, 0.08), (0, -0.38, 0))
        model.box(TIME, (0.01, 0.025, 0.2), (0.35, 0.297, 0))  # Marks it as a thing to use.
    for plank in range(4):
        model.box(PINE, (0.54, 0.66, 0.125), (0, -0.33, -0.2025 + 0.135 * plank))


def bottle(model: Model) -> None:
    model.lathe(GREEN_GLASS, [(0.043, -0.15), (0.043, 0.02), (0.016, 0.08), (0.015, 0.13)])
    model.disc(PAPER, 0.045, 0.08, (0, -0.1, 0))
    model.disc(TIME, 0.018, 0.03, (0, 0.12, 0))


def charge(model: Model) -> None:
    """An hourglass."""
    model.lathe(TIME, [(0.06, -0.13), (0.065, -0.08), (0.008, 0), (0.065, 0.08), (0.06, 0.13)])
    for height in (-0.15, 0.13):
        model.disc(BRASS, 0.1, 0.02, (0, height, 0), sides=6)
    for _ in model.around(3, 30):
        model.disc(BRASS, 0.007, 0.26, (0.083, -0.13, 0), sides=6)


def star(model: Model) -> None:
    """The Meridian Star: a brilliant, in a compass rose of gold."""
    model.is_faceted = True
    with model.placed(turn=FACING_FRONT):
        model.lathe(DIAMOND, [(0.04, -0.06), (0.09, -0.015), (0.09, 0.015), (0.04, 0.06)], sides=8)
        model.disc(TIME, 0.038, 0.124, (0, -0.062, 0), sides=8)

    for point in range(16):
        length = (0.2, 0.125, 0.16, 0.125)[point % 4]
        with model.placed(turn=(22.5 * point, 0, 0)):
            model.lathe(GOLD, [(0.012, 0.06), (0.026, 0.095), (0, length)], sides=4)


def watch(model: Model) -> None:
    with model.placed(turn=FACING_FRONT):
        case = [(0.035, -0.01), (0.049, -0.005), (0.05, 0.004), (0.045, 0.009)]
        model.lathe(GOLD, case, sides=24)
        model.disc(TIME, 0.043, 0.0095, sides=24)
        model.disc(PAPER, 0.039, 0.01, sides=24)
        for _ in model.around(12):
            model.box(LACQUER, (0.008, 0.0105, 0.002), (0.032, 0, 0))

    model.lathe(GOLD, [(0.004, 0.048), (0.004, 0.055), (0.009, 0.057), (0.009, 0.064)], sides=8)
    hand(model, 11.87, 0.022, 0.0105)
    hand(model, 10.4, 0.034, 0.011)


PROPS = [gold, crate, bottle, charge, star, watch]
