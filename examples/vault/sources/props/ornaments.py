"""What the bank has to impress its customers."""

import math
import random

from props.model import FACING_FRONT, Model, Point
from props.paints import BRASS, DIAL, GOLD, IVORY, LACQUER, LEAF


def hand(model: Model, hour: float, length: float, front: float) -> None:
    outline = [(0, -0.15), (0.06, 0.2), (0, 1), (-0.06, 0.2)]
    with model.placed((front, 0, 0), (-30 * hour, 0, 0)):
        model.plate(LACQUER, [(z * length, y * length) for z, y in outline], 0.02 * length)


def clock(model: Model) -> None:
    """At eight minutes to midnight, in a sunburst. Its origin is its middle, on the wall."""
    with model.placed(turn=FACING_FRONT):
        model.disc(BRASS, 0.54, 0.07, sides=24)
        model.disc(DIAL, 0.48, 0.08, sides=24)
        for _ in model.around(12):
            model.box(LACQUER, (0.1, 0.086, 0.025), (0.39, 0, 0))

    for ray in range(24):
        with model.placed(turn=(15 * ray, 0, 0)):
            model.plate(BRASS, [(0.06, 0.5), (0, 0.7 if ray % 2 else 0.8), (-0.06, 0.5)], 0.03)
    hand(model, 11.87, 0.27, 0.085)
    hand(model, 10.4, 0.42, 0.092)


def frond(model: Model, reach: float, rise: float) -> None:
    """One arching leaf along +X, folded at its rib."""
    rings: list[list[Point]] = []
    for step in range(7):
        along = step / 6
        x, y = reach * along**1.6, rise * math.sin(2.05 * along)
        width = 0.008 + 0.085 * math.sin(math.pi * along**1.7)
        rings.append([(x, y, 0), (x + 0.02, y - 0.5 * width, width), (x + 0.012, y - 0.012, 0)])
        rings[-1].append((x + 0.02, y - 0.5 * width, -width))
    model.loft(LEAF, rings)


def plant(model: Model) -> None:
    luck = random.Random(7)
    model.lathe(LACQUER, [(0.2, 0), (0.2, 0.06), (0.15, 0.08), (0.28, 0.55)], sides=8)
    model.disc(BRASS, 0.295, 0.04, (0, 0.49, 0), sides=8)
    with model.placed((0, 0.52, 0)):
        for count, reach, rise in ((7, 0.6, 0.5), (6, 0.5, 0.85), (4, 0.3, 1.12)):
            for _ in model.around(count, luck.uniform(0, 60)):
                frond(model, reach * luck.uniform(0.85, 1), rise * luck.uniform(0.9, 1.05))


def statue(model: Model) -> None:
    """The winged spirit of thrift, who holds up a coin."""
    model.box(LACQUER, (0.9, 0.2, 0.9))
    model.box(LACQUER, (0.7, 0.6, 0.7), (0, 0.2, 0), bevel=0.02)
    model.box(BRASS, (0.74, 0.04, 0.74), (0, 0.7, 0))

    gown = [(0.24, 0.8), (0.13, 1.3), (0.17, 1.75), (0.1, 1.95), (0.18, 2.25), (0.04, 2.33)]
    model.lathe(BRASS, gown, sides=8)
    model.lathe(BRASS, [(0.035, 2.3), (0.04, 2.37), (0.085, 2.44), (0.085, 2.52), (0, 2.59)])
    with model.placed((0, 2.85, 0), FACING_FRONT):
        model.disc(GOLD, 0.15, 0.03, sides=16)

    for side in (-1, 1):
        arm = [(0, 2.22, 0.15 * side), (0.02, 2.5, 0.24 * side), (0.02, 2.79, 0.13 * side)]
        model.tube(BRASS, 0.03, arm)
        for feather in range(7):
            length = 1.25 - 0.11 * feather
            outline = [(0.03, 0), (0.07, length - 0.12), (0, length), (-0.07, length - 0.12)]
            root = (-0.14 - 0.012 * feather, 1.85 - 0.04 * feather, 0.05 * side)
            with model.placed(root, (side * (24 + 11 * feather), 0, 0)):
                model.plate(BRASS, [*outline, (-0.03, 0)], 0.02)


def pedestal(model: Model) -> None:
    model.lathe(LACQUER, [(0.42, 0), (0.42, 0.1), (0.34, 0.1), (0.34, 0.2)], sides=8)
    model.lathe(IVORY, [(0.24, 0.2), (0.2, 0.96)], sides=8)
    for _ in model.around(8, 22.5):
        model.tube(BRASS, 0.014, [(0.245, 0.2, 0), (0.205, 0.96, 0)], sides=4)
    model.lathe(BRASS, [(0.22, 0.94), (0.33, 1.03)], sides=8)
    model.disc(LACQUER, 0.36, 0.07, (0, 1.03, 0), sides=8)


PROPS = [clock, plant, statue, pedestal]
