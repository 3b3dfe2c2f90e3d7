"""The shape of the valley.

A place in it is how far `along` it is, which is -Z, and how many metres `aside` from the middle of
the road, to the right.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

Point = tuple[float, float, float]

HALF_WIDTH = 5
START = -60
GORGE = (1200, 1228)  # levels/escape.level puts the bridge here.
END = 1540

# Pairs of `along` and a value, between which the value eases.
BENDS = [(30, 0), (130, 20), (260, -26), (380, 14), (520, 68), (630, 32), (720, 56), (870, -12)]
BENDS += [(980, 24), (1080, 0)]
HILLS = [(40, 0), (200, 7), (330, 2), (520, 14), (700, 6), (850, 12), (1040, 9), (1170, 0)]

# Pairs of `aside` and the height above the road, between which the ground is straight.
BANKS = [(0, 0), (6.5, 0), (11, 0.3), (18, 1.6), (28, 5), (42, 12), (56, 26), (80, 36)]


def eased(keys: Sequence[tuple[float, float]], along: float) -> float:
    for (start, low), (end, high) in pairwise(keys):
        if along <= end:
            share = max(along - start, 0) / (end - start)
            return low + (high - low) * (1 - math.cos(math.pi * share)) / 2
    return keys[-1][1]


def slant(along: float) -> float:
    """The metres that the road moves to the right in each metre along."""
    return eased(BENDS, along + 0.5) - eased(BENDS, along - 0.5)


def heading(along: float) -> float:
    """As an entity's yaw, in degrees."""
    return -math.degrees(math.atan(slant(along)))


def bank(aside: float) -> float:
    for (start, low), (end, high) in pairwise(BANKS):
        if abs(aside) <= end:
            return low + (high - low) * (abs(aside) - start) / (end - start)
    return BANKS[-1][1]


def place(along: float, aside: float = 0, above: float = 0) -> Point:
    """A point on the ground. The banks flatten towards the river, and close in at the start."""
    openness = min(0.15 + abs(along - sum(GORGE) / 2) / 200, 1)
    dead_end = max(START + 30 - along, 0) * 1.2
    x = eased(BENDS, along) + aside * math.hypot(1, slant(along))
    return x, eased(HILLS, along) + bank(aside) * openness + dead_end + above, -along
