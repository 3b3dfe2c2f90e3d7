"""The getaway car: a boat-tailed coupe of 1931, with its nose to +X."""

import math

from props.model import FACING_FRONT, FACING_SIDE, Model, Point, circle
from props.paints import CHROME, DANGER, IVORY, LACQUER, LAMPLIGHT, RUBBER, Paint

WINDOWS = Paint("windows", (0.03, 0.08, 0.12), 0.08)
WINGS = Paint("wings", (0.015, 0.09, 0.1), 0.22)

SIDES = (-1, 1)
WHEEL_RADIUS = 0.42
AXLES = (1.5, -1.35)
HALF_TRACK = 0.78

Section = tuple[float, float, float, float]  # X, half of the width, bottom and top.


def hull(model: Model, paint: Paint, sections: list[Section], z: float = 0) -> None:
    """A skin over sections whose shape is between an ellipse and a box."""

    def squared(value: float) -> float:
        return math.copysign(abs(value) ** 0.55, value)

    rings: list[list[Point]] = []
    for x, half_width, bottom, top in sections:
        middle, half_height = (top + bottom) / 2, (top - bottom) / 2
        shape = [(squared(across), squared(up)) for across, up in circle(16)]
        rings.append([(x, middle + half_height * up, z + half_width * out) for out, up in shape])
    model.loft(paint, rings)


def wing(model: Model, axle: float, tail: float, z: float) -> None:
    """It arches over a wheel, and sweeps away behind."""
    arch = [(0.56, 0.5, 0.6), (0.45, 0.66, 0.82), (0.24, 0.8, 0.96), (0, 0.85, 1)]
    arch += [(-0.25, 0.78, 0.95), (-0.5, 0.5, 0.82), (-0.5 - tail / 2, 0.34, 0.56)]
    sections = [(axle + x, 0.19, bottom, top) for x, bottom, top in arch]
    hull(model, WINGS, [*sections, (axle - 0.5 - tail, 0.13, 0.33, 0.39)], z)


def cabin(model: Model) -> None:
    glass = [(0.3, 0.5, 1, 1.12), (0.12, 0.52, 1, 1.52), (-0.8, 0.52, 1, 1.52)]
    hull(model, WINDOWS, [*glass, (-1.2, 0.42, 1, 1.1)])
    roof = [(0.22, 0.48, 1.48, 1.52), (0, 0.55, 1.42, 1.6), (-0.65, 0.55, 1.42, 1.6)]
    hull(model, WINGS, [*roof, (-0.92, 0.47, 1.38, 1.5)])
    for side in SIDES:
        for foot, head in ((0.28, 0.12), (-0.45, -0.45), (-1.12, -0.82)):
            model.tube(WINGS, 0.04, [(foot, 1, 0.5 * side), (head, 1.47, 0.48 * side)])
    model.tube(CHROME, 0.015, [(-1.21, 1.1, 0), (-0.88, 1.46, 0)])


def trim(model: Model) -> None:
    model.box(CHROME, (0.08, 0.7, 0.6), (2.0, 0.42, 0), bevel=0.035)
    for bar in range(-3, 4):
        model.box(LACQUER, (0.01, 0.56, 0.04), (2.042, 0.48, 0.068 * bar))
    for end in (2.25, -2.3):
        bumper = [(0.93 * end, 0.42, -0.9), (end, 0.42, -0.6), (end, 0.42, 0.6)]
        model.tube(CHROME, 0.04, [*bumper, (0.93 * end, 0.42, 0.9)])
    with model.placed((-2.12, 0.78, 0), (0, 90, 0)), model.placed(turn=(25, 0, 0)):
        wheel(model)  # The spare.

    for side in SIDES:
        with model.placed((1.95, 1, 0.5 * side), FACING_FRONT):
            model.lathe(CHROME, [(0, -0.22), (0.1, -0.12), (0.135, 0.04)])
            model.disc(LAMPLIGHT, 0.115, 0.05)
        with model.placed((-2.1, 0.66, HALF_TRACK * side), FACING_FRONT):
            model.disc(DANGER, 0.05, 0.14, (0, -0.08, 0))
        for louvre in range(5):
            model.box(CHROME, (0.035, 0.22, 0.03), (0.75 + 0.13 * louvre, 0.72, 0.45 * side))


def car_body(model: Model) -> None:
    """Without its wheels, which the vehicle turns."""
    bonnet = [(2, 0.3, 0.42, 1.1), (0.6, 0.5, 0.36, 1.14), (0.2, 0.66, 0.34, 1.14)]
    tail = [(-1, 0.66, 0.34, 1.14), (-1.6, 0.56, 0.36, 1.04), (-2.15, 0.25, 0.42, 0.72)]
    hull(model, IVORY, bonnet + tail)
    cabin(model)
    trim(model)
    for side in SIDES:
        wing(model, AXLES[0], 0.8, HALF_TRACK * side)
        wing(model, AXLES[1], 0.42, HALF_TRACK * side)
        model.box(RUBBER, (1.3, 0.04, 0.34), (-0.2, 0.33, HALF_TRACK * side))


def wheel(model: Model) -> None:
    """A whitewall about its hub, whose axle is Z."""
    tread = [(0.34, -0.1), (0.4, -0.085), (WHEEL_RADIUS, 0), (0.4, 0.085), (0.34, 0.1)]
    with model.placed(turn=FACING_SIDE):
        model.lathe(RUBBER, tread, sides=20)
        model.disc(IVORY, 0.33, 0.21, (0, -0.105, 0), sides=20)
        model.disc(WINGS, 0.24, 0.22, (0, -0.11, 0), sides=20)
        model.lathe(CHROME, [(0.03, -0.15), (0.1, -0.11), (0.1, 0.11), (0.03, 0.15)])
        for _ in model.around(8):
            model.box(CHROME, (0.15, 0.23, 0.014), (0.165, -0.115, 0))


def car(model: Model) -> None:
    car_body(model)
    for axle in AXLES:
        for side in SIDES:
            with model.placed((axle, WHEEL_RADIUS, HALF_TRACK * side)):
                wheel(model)


PROPS = [car, car_body, wheel]
