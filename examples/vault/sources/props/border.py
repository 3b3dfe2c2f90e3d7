"""The bridge at the border, and the night over it. The road crosses along Z."""

import math
import random

from props.model import Model
from props.paints import BRASS, ENAMEL, IRON, IVORY, LAMPLIGHT, STONE, Paint

MOON = Paint("moon", (0.75, 0.85, 1.0), 1, glow=3)

SIDES = (-1, 1)
LEAF_LENGTH = 14
SKY_RADIUS = 270  # Just inside the far plane of the car's camera.


def bridge_gate(model: Model) -> None:
    """Two stepped towers on a pier, with a sunburst between them."""
    model.box(STONE, (19, 13.9, 6), (0, -14, 3))
    for side in SIDES:
        for width, height in ((3.4, 2), (2.8, 11), (2.1, 14), (1.4, 16.5)):
            model.box(IVORY, (width, height, width), (7.4 * side, -0.1, 2))
            model.box(BRASS, (width + 0.1, 0.25, width + 0.1), (7.4 * side, height - 0.6, 2))
        model.box(LAMPLIGHT, (0.9, 1.4, 0.9), (7.4 * side, 16.4, 2))
        model.lathe(BRASS, [(0.8, 17.8), (0.15, 18.4), (0, 21)], (7.4 * side, 0, 2), sides=4)
        for offset, height in ((-0.6, 5), (0, 7), (0.6, 5)):
            model.box(LAMPLIGHT, (0.18, height, 2.9), (7.4 * side + offset, 2.6, 2))

    model.box(ENAMEL, (12.2, 0.9, 1), (0, 8.6, 2))
    with model.placed((0, 9.5, 2), (0, 90, 0)):
        for ray in range(-5, 6):
            with model.placed(turn=(15 * ray, 0, 0)):
                tip = 3.6 if ray % 2 else 5
                model.plate(LAMPLIGHT, [(0, 0.8), (0.17, 2.2), (0, tip), (-0.17, 2.2)], 0.15)


def bridge_leaf(model: Model) -> None:
    """Half of the span. It is hinged at its origin, and reaches along -Z."""
    model.box(STONE, (11, 0.6, LEAF_LENGTH), (0, -0.6, -LEAF_LENGTH / 2))
    for side in SIDES:
        x = 5.4 * side
        for bay in range(0, LEAF_LENGTH, 2):
            height = 2.6 - 0.1 * bay
            model.tube(IRON, 0.09, [(x, 0, -bay), (x, height, -bay - 1), (x, 0, -bay - 2)], sides=4)
            model.box(LAMPLIGHT, (0.2, 0.2, 0.2), (x, height + 0.12, -bay - 1))
        model.tube(ENAMEL, 0.16, [(x, 2.65, 0), (x, 1.35, -LEAF_LENGTH)], sides=4)


def heavens(model: Model) -> None:
    """The stars, and the moon along -Z. A level turns it to where its moonlight comes from."""
    luck = random.Random(12)
    with model.placed((0, 0, -SKY_RADIUS), (90, 0, 0)):
        model.disc(MOON, 13, 0.1, sides=32)
    for _ in range(300):
        pitch = math.degrees(math.asin(luck.uniform(-0.3, 1)))
        with model.placed(turn=(pitch - 90, luck.uniform(0, 360), 0)):
            model.disc(MOON, 0.2 + 0.3 * luck.random() ** 4, 0.1, (0, SKY_RADIUS + 2, 0), sides=3)


PROPS = [bridge_gate, bridge_leaf, heavens]
