"""The small devices. A part that moves is a model of its own, with its origin at its pivot."""

from collections.abc import Iterator
from contextlib import contextmanager

from props.model import FACING_FRONT, FACING_SIDE, ORIGIN, Model, Pair, Point
from props.paints import BRASS, DANGER, DIAL, ENAMEL, GOLD, IRON, IVORY, LACQUER, TIME, Paint

DARK_RUBY = Paint("dark_ruby", (0.16, 0.004, 0.004), 0.15)


@contextmanager
def facing_front(model: Model, at: Point = ORIGIN) -> Iterator[None]:
    """Lathes and loops about Y come out of the wall."""
    with model.placed(at, FACING_FRONT):
        yield


def stepped(width: float, height: float, step: float) -> list[Pair]:
    """A rectangle about the origin, with a step cut from each corner."""
    x, y = width / 2, height / 2
    corner = [(x, y - step), (x - step, y - step), (x - step, y)]
    top = corner + [(-across, up) for across, up in reversed(corner)]
    return top + [(-across, -up) for across, up in top]


def backplate(model: Model, width: float, height: float, depth: float) -> None:
    model.plate(BRASS, stepped(width, height, 0.04), depth - 0.015)
    model.plate(LACQUER, stepped(width - 0.05, height - 0.05, 0.04), depth)


def lever(model: Model) -> None:
    backplate(model, 0.3, 0.62, 0.05)
    for side in (-0.04, 0.04):
        with model.placed((0.05, 0, side), FACING_SIDE):
            model.lathe(BRASS, [(0.11, -0.012), (0.11, 0.012)], sides=16)


def lever_handle(model: Model) -> None:
    model.tube(BRASS, 0.016, [ORIGIN, (0.26, 0, 0)])
    with facing_front(model, (0.26, 0, 0)):
        model.lathe(TIME, [(0.018, 0), (0.036, 0.03), (0.03, 0.11), (0, 0.125)])


def keypad(model: Model) -> None:
    backplate(model, 0.38, 0.58, 0.06)
    model.box(BRASS, (0.01, 0.14, 0.27), (0.06, 0.1, 0))
    model.box(LACQUER, (0.02, 0.12, 0.25), (0.06, 0.11, 0))
    for key in range(9):
        row, column = divmod(key, 3)
        with facing_front(model, (0.06, 0.02 - 0.08 * row, 0.08 * (column - 1))):
            model.disc(TIME, 0.031, 0.006, sides=10)
            model.disc(IVORY, 0.024, 0.025, sides=10)


def timed_lock(model: Model) -> None:
    backplate(model, 0.54, 0.84, 0.08)
    model.box(BRASS, (0.02, 0.19, 0.3), (0.08, -0.355, 0))
    model.box(LACQUER, (0.04, 0.16, 0.27), (0.08, -0.34, 0))
    with facing_front(model, (0.08, 0.11, 0)):
        model.disc(TIME, 0.235, 0.012, sides=24)
        model.lathe(BRASS, [(0.22, 0), (0.21, 0.035), (0.18, 0.035)], sides=24)
        model.disc(DIAL, 0.185, 0.04, sides=24)
        for _ in model.around(12):
            model.box(LACQUER, (0.04, 0.043, 0.01), (0.155, 0, 0))


def timed_lock_hand(model: Model) -> None:
    model.plate(LACQUER, [(0, -0.05), (0.022, 0), (0, 0.17), (-0.022, 0)], 0.008)
    with facing_front(model):
        model.disc(BRASS, 0.018, 0.016)


def safe(model: Model) -> None:
    model.box(LACQUER, (0.8, 0.12, 0.9), bevel=0.01)
    model.box(ENAMEL, (0.78, 0.12, 0.88), (0, 0.12, 0))
    model.box(ENAMEL, (0.78, 0.06, 0.88), (0, 1.2, 0))
    model.box(BRASS, (0.7, 0.04, 0.8), (0, 1.26, 0), bevel=0.01)
    model.box(ENAMEL, (0.1, 0.96, 0.74), (-0.34, 0.24, 0))
    for side in (-0.405, 0.405):
        model.box(ENAMEL, (0.78, 0.96, 0.07), (0, 0.24, side))

    # A shelf for the card that has the code, and a little gold below.
    model.box(BRASS, (0.62, 0.02, 0.74), (0.02, 0.68, 0))
    model.box(BRASS, (0.02, 0.31, 0.55), (0.19, 0.705, 0))
    model.box(LACQUER, (0.02, 0.27, 0.51), (0.2, 0.725, 0))
    for side in (-0.18, 0, 0.18):
        model.box(GOLD, (0.3, 0.07, 0.13), (0.12, 0.24, side), bevel=0.015)


def safe_door(model: Model) -> None:
    with model.placed((0, 0, -0.37)):
        model.box(ENAMEL, (0.06, 0.96, 0.74), (0, -0.48, 0), bevel=0.008)
        model.plate(BRASS, stepped(0.64, 0.86, 0.07), 0.036)
        model.plate(LACQUER, stepped(0.6, 0.82, 0.07), 0.042)
        model.tube(BRASS, 0.016, [(0.08, -0.18, -0.13), (0.08, -0.18, 0.13)])
        model.tube(BRASS, 0.022, [(0.04, -0.18, 0), (0.09, -0.18, 0)])
        with facing_front(model, (0.042, 0.1, 0)):
            model.disc(TIME, 0.125, 0.006, sides=20)
    for height in (-0.36, 0.22):
        model.disc(BRASS, 0.028, 0.14, (0.02, height, 0), sides=8)


def safe_dial(model: Model) -> None:
    with facing_front(model):
        model.lathe(BRASS, [(0.11, 0), (0.095, 0.02), (0.045, 0.025), (0.04, 0.07)], sides=20)
        for _ in model.around(10):
            model.box(LACQUER, (0.03, 0.026, 0.008), (0.075, 0, 0))


def alarm(model: Model) -> None:
    backplate(model, 0.24, 0.4, 0.04)
    model.tube(IRON, 0.022, [(0.04, -0.13, 0), (0.15, -0.13, 0), (0.2, -0.07, 0)])
    with model.placed((0.2, 0, 0)):
        model.lathe(BRASS, [(0.04, -0.09), (0.115, -0.04), (0.115, 0)])
        model.lathe(DARK_RUBY, [(0.075, 0), (0.09, 0.08), (0.07, 0.15), (0, 0.19)])
        for _ in model.around(4, 45):
            cage = [(0.11, 0, 0), (0.115, 0.1, 0), (0.08, 0.19, 0), (0, 0.23, 0)]
            model.tube(IRON, 0.006, cage, sides=4)


def beam(model: Model) -> None:
    with facing_front(model):
        model.lathe(IRON, [(0.085, -0.03), (0.085, 0.03), (0.055, 0.05), (0.055, 0.1)])
        model.disc(BRASS, 0.064, 0.02, (0, 0.09, 0))
        model.lathe(DANGER, [(0.045, 0.11), (0, 0.13)])


PARTS = [
    lever,
    lever_handle,
    keypad,
    timed_lock,
    timed_lock_hand,
    safe,
    safe_door,
    safe_dial,
    alarm,
    beam,
]
