"""What stands in the valley, as a unit's entities, and the line that a careful driver takes."""

import random
from collections.abc import Iterator

from road.course import END, GORGE, HALF_WIDTH, START, Point, eased, heading, place

TREE_COUNT = 1600
ROCK_COUNT = 120

# Each takes one side of the road, -1 or 1, at a distance along it.
FALLING_TREES = {300: 1, 610: -1, 900: 1}
ROCKFALLS = {180: -1, 420: -1, 730: 1, 1000: -1}
ROADBLOCK = 1100
HOURGLASSES = [100, 520, 820]


def numbers(point: Point) -> str:
    return "[" + " ".join(f"{value:.2f}" for value in point) + "]"


def entity(at: Point, yaw: float, keys: str) -> str:
    return f"{{ position = {numbers(at)} rotation = [0 {yaw:.0f} 0] {keys} }}"


def pooled(kind: str, at: Point, yaw: float, scale: float) -> str:
    keys = f'scale = {scale:.1f} prop = "escape/{kind}.prop" mesh = "models/{kind}.glb"'
    return entity(at, yaw, keys)


def woods() -> Iterator[str]:
    """Thickest beside the road. The far trees are larger, so that few of them fill the view."""
    luck = random.Random(1931)
    for index in range(TREE_COUNT + ROCK_COUNT):
        along = luck.uniform(START, END)
        depth = luck.random() ** 1.7
        at = place(along, luck.choice((-1, 1)) * (10 + 50 * depth))
        if not GORGE[0] - 25 < along < GORGE[1] + 12:
            kind = "pine" if index < TREE_COUNT else "rock"
            yield pooled(kind, at, luck.uniform(0, 360), luck.uniform(0.8, 1.3) + depth)


def roadside() -> Iterator[str]:
    for along in range(120, GORGE[0] - 100, 20):
        for side in (-1, 1):
            yield entity(place(along, side * (HALF_WIDTH + 1)), 0, 'mesh = "models/marker.glb"')

    lit = [*range(-10, 100, 24), *range(GORGE[0] - 108, GORGE[0], 24), GORGE[1] + 25]
    for index, along in enumerate(lit):
        aside = (HALF_WIDTH + 1) * (1 if index % 2 else -1)
        yield entity(place(along, aside), 0, 'unit = "escape/lamp.unit"')

    for along in HOURGLASSES:
        keys = 'scale = 4 unit = "entities/charge.unit" effect = "effects/glint.effect"'
        yield entity(place(along, 0, 1.2), 0, keys)


def hazards() -> Iterator[str]:
    for along, side in FALLING_TREES.items():
        # A tree falls to its own left.
        yaw = heading(along) + (0 if side > 0 else 180)
        yield entity(place(along, side * 9.5), yaw, 'unit = "escape/falling_tree.unit"')

    for along, side in ROCKFALLS.items():
        for step, (aside, scale) in enumerate(((2.4, 0.9), (4.2, 1.3), (6.5, 1.8))):
            yield pooled("rock", place(along + step, side * aside), 70 * step, scale)

    for aside in range(-4, 5):
        yield entity(place(ROADBLOCK, aside, 0.05), 0, 'prop = "escape/barrel.prop"')


def unit() -> str:
    lines = [f"    {text}\n" for part in (woods, roadside, hazards) for text in part()]
    return f"// Written by sources/road.\nchildren = [\n{''.join(lines)}]\n"


def swerve(along: float) -> float:
    """How far aside to be, to pass the hazards."""
    hazards = (FALLING_TREES | ROCKFALLS).items()
    return sum(-side * eased([(10, 2.5), (60, 0)], abs(at - along)) for at, side in hazards)


def driving_line() -> str:
    points = [place(along, swerve(along)) for along in range(20, GORGE[1] + 60, 15)]
    lines = [f"    {numbers(point)}\n" for point in points]
    return f"// Written by sources/road.\npoints = [\n{''.join(lines)}]\n"
