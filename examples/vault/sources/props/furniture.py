"""What stands about in the bank and its alley. Each origin is the middle of the base."""

import random

from props.model import Model
from props.paints import BRASS, ENAMEL, IRON, IVORY, LACQUER, LEATHER, PAPER, PINE, WALNUT

SIDES = (-1, 1)


def desk(model: Model) -> None:
    """Its front is the visitor's side, and the drawers face the other way."""
    model.box(WALNUT, (0.9, 0.05, 1.8), (0, 0.73, 0), bevel=0.015)
    model.box(BRASS, (0.86, 0.02, 1.76), (0, 0.71, 0))
    model.box(LEATHER, (0.5, 0.004, 0.8), (-0.12, 0.78, 0))
    model.box(WALNUT, (0.04, 0.5, 0.8), (0.33, 0.21, 0))
    with model.placed((-0.12, 0.784, 0.08), (0, 12, 0)):
        model.box(PAPER, (0.3, 0.004, 0.21))

    for side in SIDES:
        model.box(LACQUER, (0.72, 0.08, 0.42), (0, 0, 0.62 * side))
        model.box(WALNUT, (0.8, 0.63, 0.48), (0, 0.08, 0.62 * side), bevel=0.03)
        for row in range(3):
            model.box(BRASS, (0.03, 0.02, 0.2), (-0.41, 0.22 + 0.19 * row, 0.62 * side))
        for offset, height in ((-0.07, 0.32), (0, 0.46), (0.07, 0.32)):
            model.box(BRASS, (0.012, height, 0.022), (0.404, 0.14, 0.62 * side + offset))


def chair(model: Model) -> None:
    model.box(LEATHER, (0.46, 0.08, 0.44), (0.01, 0.42, 0), bevel=0.025)
    with model.placed((-0.2, 0.58, 0), (0, 0, 7)):
        model.box(LEATHER, (0.06, 0.37, 0.42), bevel=0.025)

    for side in SIDES:
        z = 0.235 * side
        frame = [(-0.22, 0.015, z), (0.2, 0.015, z), (0.24, 0.06, z), (0.24, 0.38, z)]
        frame += [(0.2, 0.42, z), (-0.19, 0.42, z), (-0.22, 0.47, z), (-0.26, 0.88, z)]
        model.tube(BRASS, 0.015, frame)


def bench(model: Model) -> None:
    model.box(WALNUT, (0.54, 0.1, 1.6), (0, 0.24, 0))
    for seat in (-1, 0, 1):
        model.box(LEATHER, (0.52, 0.12, 0.53), (0.03, 0.34, 0.535 * seat), bevel=0.035)
        model.box(LEATHER, (0.13, 0.42, 0.53), (-0.22, 0.43, 0.535 * seat), bevel=0.04)

    for side in SIDES:
        model.box(WALNUT, (0.6, 0.6, 0.1), (0, 0, 0.85 * side), bevel=0.02)
        model.box(WALNUT, (0.3, 0.16, 0.1), (-0.15, 0.58, 0.85 * side), bevel=0.02)
        model.box(BRASS, (0.61, 0.025, 0.11), (0, 0.08, 0.85 * side))


def shelf(model: Model) -> None:
    luck = random.Random(1931)
    model.box(WALNUT, (0.03, 2.3, 1.9), (-0.21, 0, 0))
    model.box(WALNUT, (0.45, 0.1, 2), (0, 2.3, 0), bevel=0.015)
    for z in (-0.96, 0, 0.96):
        model.box(WALNUT, (0.43, 2.3, 0.06), (0, 0, z))

    for row in range(5):
        height = 0.1 + 0.44 * row
        model.box(WALNUT, (0.4, 0.04, 1.9), (0, height - 0.04, 0))
        for z in (-0.81, -0.59, -0.37, -0.15, 0.15, 0.37, 0.59, 0.81):
            if luck.random() < 0.85:
                binding = luck.choice([LEATHER, PINE, ENAMEL, IVORY])
                size = (0.28, luck.uniform(0.26, 0.36), luck.uniform(0.13, 0.2))
                model.box(binding, size, (0.02, height, z))
                model.box(PAPER, (0.004, 0.06, 0.08), (0.162, height + 0.16, z))


def cabinet(model: Model) -> None:
    model.box(ENAMEL, (0.56, 1.35, 0.5), (-0.02, 0, 0), bevel=0.012)
    for row in range(4):
        height = 0.07 + 0.315 * row
        model.box(ENAMEL, (0.02, 0.29, 0.43), (0.265, height, 0), bevel=0.008)
        model.box(BRASS, (0.03, 0.02, 0.16), (0.285, height + 0.1, 0))
        model.box(PAPER, (0.004, 0.05, 0.11), (0.277, height + 0.18, 0))


def stanchion(model: Model) -> None:
    """Two posts and their rope."""
    post = [(0.15, 0), (0.15, 0.02), (0.025, 0.06), (0.022, 0.9), (0.05, 0.95), (0, 1)]
    for side in SIDES:
        model.lathe(BRASS, post, (0, 0, 0.72 * side))
    sag = [step / 4 for step in range(-4, 5)]
    model.tube(LEATHER, 0.022, [(0, 0.6 + 0.26 * along**2, 0.7 * along) for along in sag])


def coat_rack(model: Model) -> None:
    model.lathe(WALNUT, [(0.24, 0), (0.22, 0.04), (0.03, 0.1), (0.022, 1.84), (0, 1.9)])
    for _ in model.around(4):
        model.tube(BRASS, 0.01, [(0, 1.66, 0), (0.13, 1.62, 0), (0.2, 1.68, 0), (0.2, 1.76, 0)])
    with model.placed((0.21, 1.72, 0), (0, 0, -35)):
        model.lathe(IRON, [(0.17, 0), (0.1, 0.015), (0.09, 0.1), (0.05, 0.125)])
    model.lathe(PINE, [(0.17, 0.65), (0.15, 1.45), (0.03, 1.68)], (-0.16, 0, 0), sides=5)


def bin(model: Model) -> None:
    model.lathe(ENAMEL, [(0.24, 0), (0.28, 0.76)], sides=8)
    model.lathe(IRON, [(0.3, 0.74), (0.3, 0.79), (0.08, 0.85)])
    model.disc(IRON, 0.26, 0.06)
    model.tube(IRON, 0.012, [(0, 0.83, -0.07), (0, 0.9, -0.05), (0, 0.9, 0.05), (0, 0.83, 0.07)])


def barrel(model: Model) -> None:
    model.lathe(WALNUT, [(0.23, 0), (0.28, 0.22), (0.3, 0.45), (0.28, 0.68), (0.23, 0.9)])
    for radius, height in ((0.255, 0.05), (0.296, 0.27), (0.296, 0.59), (0.255, 0.81)):
        model.disc(IRON, radius, 0.04, (0, height, 0))


PROPS = [desk, chair, bench, shelf, cabinet, stanchion, coat_rack, bin, barrel]
