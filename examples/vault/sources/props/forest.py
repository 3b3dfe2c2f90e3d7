"""What lines the road to the border. There are thousands of these, so each has few triangles."""

import random

from props.model import Model, Point, circle
from props.paints import BARK, IVORY, LAMPLIGHT, NEEDLES, STONE


def pine(model: Model) -> None:
    """Ten metres tall."""
    model.is_faceted = True
    model.lathe(BARK, [(0.3, -1), (0.18, 2.4)], sides=4)
    for tier in range(4):
        base = 1.8 + 1.8 * tier
        with model.placed(turn=(0, 30 * tier, 0)):
            model.lathe(NEEDLES, [(2.3 - 0.45 * tier, base), (0, base + 3)], sides=6)


def rock(model: Model) -> None:
    """Two metres across."""
    model.is_faceted = True
    luck = random.Random(3)
    rings: list[list[Point]] = []
    for radius, height in ((0.85, -0.4), (1, 0.35), (0.75, 0.95), (0.3, 1.25)):
        bumps = [(x, z, radius * luck.uniform(0.8, 1.1)) for x, z in circle(7)]
        rings.append([(x * out, height + 0.3 * (out - radius), z * out) for x, z, out in bumps])
    model.loft(STONE, rings)


def marker(model: Model) -> None:
    """A post that shows the road's edge."""
    model.box(IVORY, (0.14, 1.1, 0.14), (0, -0.3, 0))
    model.box(LAMPLIGHT, (0.15, 0.12, 0.15), (0, 0.8, 0))


PROPS = [pine, rock, marker]
