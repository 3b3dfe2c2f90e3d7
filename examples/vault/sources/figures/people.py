"""The night guard in his greatcoat, the thief in black, and the guard's torch."""

from collections.abc import Sequence

from figures.rig import Figure, chain, ramp
from figures.skeleton import ARM_OFFSET, HIP_HEIGHT, LEG_OFFSET, SIDES, Point
from props.model import FACING_SIDE, Model, circle
from props.paints import BRASS, DANGER, IVORY, LACQUER, LAMPLIGHT, TIME, WALNUT, Paint

SKIN = Paint("skin", (0.62, 0.36, 0.22), 0.7)
HAIR = Paint("hair", (0.04, 0.025, 0.018), 0.9)
SERGE = Paint("serge", (0.035, 0.075, 0.15), 0.85)
TROUSERS = Paint("trousers", (0.02, 0.035, 0.06), 0.9)
KNIT = Paint("knit", (0.03, 0.035, 0.04), 1)
TWEED = Paint("tweed", (0.16, 0.12, 0.08), 1)
CAP_BAND = DANGER._replace(name="cap_band", glow=0.3)

# A slice of a body: its height, half of its width and of its depth, and how far forward it is.
Slice = tuple[float, float, float, float]


def trunk(model: Model, paint: Paint, slices: Sequence[Slice], x: float = 0) -> None:
    rings = [
        [(x + across * width, y, along * depth - forward) for across, along in circle(12)]
        for y, width, depth, forward in slices
    ]
    model.loft(paint, rings)


def stud(model: Model, paint: Paint, radius: float, at: Point, sides: int = 6) -> None:
    """A button or a badge, which faces forwards."""
    with model.placed(at, FACING_SIDE):
        model.lathe(paint, [(radius * 0.6, -0.014), (radius, 0), (radius, 0.01)], sides=sides)


def leg(figure: Figure, side: str, cloth: Paint) -> None:
    x = SIDES[side] * LEG_OFFSET
    with figure.bound(chain(f"{side}_thigh", f"{side}_shin")):
        thigh = [(0.56, 0.07, 0.075, 0), (0.8, 0.085, 0.095, 0), (0.96, 0.075, 0.085, 0)]
        trunk(figure, cloth, [(0.3, 0.055, 0.06, 0), (0.44, 0.064, 0.07, 0), *thigh], x)
        boot = [(0.07, 0.05, 0.055, 0), (0.15, 0.05, 0.055, 0), (0.34, 0.066, 0.072, 0)]
        trunk(figure, LACQUER, boot, x)
    with figure.bound(chain(f"{side}_foot")):
        shoe = [(0, 0.058, 0.14, 0.06), (0.05, 0.058, 0.135, 0.06), (0.11, 0.045, 0.06, 0)]
        trunk(figure, LACQUER, shoe, x)


def arm(figure: Figure, side: str, sleeve: Paint, cuff: Paint, glove: Paint) -> None:
    x = SIDES[side] * ARM_OFFSET
    with figure.bound(chain(f"{side}_upper_arm", f"{side}_forearm")):
        radii = [(0.046, 0.93), (0.055, 1.1), (0.058, 1.22), (0.07, 1.43), (0.045, 1.49)]
        figure.lathe(sleeve, radii, (x, 0, 0), sides=8)
        figure.disc(cuff, 0.053, 0.03, (x, 0.93, 0), sides=8)
    with figure.bound(chain(f"{side}_hand")):
        figure.box(glove, (0.075, 0.125, 0.09), (x, 0.81, 0), bevel=0.022)


def head(figure: Figure) -> None:
    jaw = [(1.5, 0.05, 0.05, 0), (1.56, 0.055, 0.06, 0.01), (1.58, 0.078, 0.085, 0.02)]
    trunk(figure, SKIN, [*jaw, (1.67, 0.09, 0.1, 0.01), (1.76, 0.085, 0.095, 0.005)])
    trunk(figure, HAIR, [(1.62, 0.07, 0.07, -0.025), (1.74, 0.094, 0.085, -0.02)])
    nose = [(1.635, 0.02, 0.025, 0.115), (1.7, 0.008, 0.008, 0.1)]
    trunk(figure, SKIN, nose)


def coat_tails(point: Point) -> dict[str, float]:
    """They hang from the hips, and each leg carries its side of the hem."""
    swing = 0.85 * ramp(point[1], HIP_HEIGHT + 0.05, 0.65)
    right = ramp(point[0], -0.1, 0.1)
    return {"hips": 1 - swing, "right_thigh": swing * right, "left_thigh": swing * (1 - right)}


def greatcoat(figure: Figure) -> None:
    with figure.bound(coat_tails):
        hem = [(0.56, 0.25, 0.2, 0), (0.72, 0.235, 0.185, 0), (0.88, 0.21, 0.16, 0)]
        trunk(figure, SERGE, [*hem, (1.02, 0.175, 0.135, 0)])

    with figure.bound(chain("hips", "spine", "chest")):
        chest = [(1.02, 0.175, 0.135, 0), (1.16, 0.19, 0.145, 0.005), (1.33, 0.23, 0.16, 0.01)]
        trunk(figure, SERGE, [*chest, (1.46, 0.255, 0.125, 0), (1.52, 0.09, 0.08, 0)])
        trunk(figure, SERGE, [(1.5, 0.08, 0.08, 0), (1.58, 0.1, 0.09, -0.015)])
        trunk(figure, WALNUT, [(0.99, 0.188, 0.148, 0), (1.06, 0.188, 0.148, 0)])
        figure.box(BRASS, (0.07, 0.06, 0.02), (0, 0.995, -0.148))
        for side in SIDES.values():
            figure.box(BRASS, (0.13, 0.02, 0.07), (side * 0.21, 1.48, 0), bevel=0.006)
            for height, depth in ((1.14, 0.137), (1.24, 0.148), (1.34, 0.156)):
                stud(figure, BRASS, 0.016, (side * (height - 0.65) * 0.12, height, -depth))


def guard(figure: Figure) -> None:
    greatcoat(figure)
    for side in SIDES:
        leg(figure, side, TROUSERS)
        arm(figure, side, SERGE, BRASS, IVORY)

    with figure.bound(chain("head")):
        head(figure)
        for across in SIDES.values():
            whisker = [(0, 1.628, -0.115), (0.035, 1.62, -0.108), (0.06, 1.6, -0.09)]
            figure.tube(HAIR, 0.013, [(across * x, y, z) for x, y, z in whisker])
            stud(figure, HAIR, 0.011, (across * 0.038, 1.685, -0.092))
        trunk(figure, CAP_BAND, [(1.715, 0.098, 0.108, 0.005), (1.76, 0.1, 0.11, 0.005)])
        crown = [(1.76, 0.1, 0.11, 0.005), (1.805, 0.135, 0.145, 0.015), (1.83, 0.1, 0.11, 0.02)]
        trunk(figure, SERGE, crown)
        trunk(figure, LACQUER, [(1.705, 0.09, 0.09, 0.095), (1.725, 0.09, 0.07, 0.07)])
        stud(figure, BRASS, 0.026, (0, 1.775, -0.128), sides=8)


def thief(figure: Figure) -> None:
    with figure.bound(chain("hips", "spine", "chest")):
        trunk(figure, TWEED, [(0.84, 0.17, 0.1, 0), (0.93, 0.185, 0.12, 0), (1.02, 0.16, 0.11, 0)])
        waist = [(1, 0.168, 0.118, 0), (1.16, 0.165, 0.115, 0), (1.33, 0.205, 0.13, 0.005)]
        trunk(figure, KNIT, [*waist, (1.46, 0.24, 0.1, 0), (1.51, 0.07, 0.07, 0)])
        trunk(figure, IVORY, [(1.48, 0.1, 0.1, 0.005), (1.56, 0.075, 0.08, 0.005)])
        figure.box(WALNUT, (0.24, 0.28, 0.12), (0, 1.12, 0.17), bevel=0.035)
        stud(figure, BRASS, 0.04, (0.08, 1.1, -0.105), sides=10)
        stud(figure, TIME, 0.03, (0.08, 1.1, -0.115), sides=10)

    for side in SIDES:
        leg(figure, side, TWEED)
        arm(figure, side, KNIT, KNIT, LACQUER)

    with figure.bound(chain("head")):
        head(figure)
        trunk(figure, LACQUER, [(1.662, 0.094, 0.104, 0.01), (1.71, 0.093, 0.103, 0.01)])
        for across in SIDES.values():
            stud(figure, IVORY, 0.014, (across * 0.038, 1.686, -0.098))
        cap = [(1.725, 0.098, 0.125, 0.03), (1.755, 0.115, 0.135, 0.02), (1.79, 0.07, 0.08, 0)]
        trunk(figure, TWEED, cap)


def torch(model: Model) -> None:
    """It shines along -Z."""
    with model.placed(turn=(-90, 0, 0)):
        model.lathe(BRASS, [(0.022, -0.08), (0.022, 0.1), (0.05, 0.15), (0.05, 0.18)])
        model.lathe(LAMPLIGHT._replace(name="bulb", glow=8), [(0.044, 0.18), (0, 0.195)])
