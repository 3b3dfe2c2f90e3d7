"""Walking and running in place, with feet that move as the ground would under them.

In every gait the left foot is halfway through its stance at phase 0.25, and the right at 0.75.
So any blend of gaits that keeps them in phase also has a foot planted at those times.
"""

import math
from dataclasses import dataclass

from hero.pose import Footing, Pose
from hero.skeleton import SIDES
from hero.space import FORWARD, UP, Vector, ease, mix, turned, wave

MID_STANCE = {"left": 0.25, "right": 0.75}
TOE_OUT = 5


@dataclass(frozen=True)
class Gait:
    speed: float
    seconds: float  # Of two steps.
    stance: float  # The share of that for which a foot is down.
    sink: float  # How far the hips are below rest, on average.
    bob: float  # How far they rise over a planted foot. A runner's dip instead.
    lift: float  # Of a swinging foot.
    heel_strike: float  # The foot's angle as it lands,
    push_off: float  # and as it leaves.
    lean: float
    arm_swing: float
    elbow: float
    trail: float = 0.05  # How far behind the hips the middle of a stance is.
    track: float = 0.085  # How far to its side each foot is.
    sway: float = 0.012
    twist: float = 7  # Of the hips against the shoulders.
    heading: float = 0  # The way that it travels, to the left of forward.
    stagger: float = 0  # How far the left foot's path is ahead, and the right's behind.


def planted(gait: Gait, progress: float) -> tuple[float, float]:
    """A foot's distance along the heading and its pitch, from 0 to 1 through the stance."""
    travel = gait.speed * gait.seconds * gait.stance
    heel = gait.heel_strike * (1 - ease(0, 0.22, progress))
    ball = gait.push_off * max((progress - 0.5) * 2, 0) ** 2
    return travel * (0.5 - progress), ball - heel


def swinging(gait: Gait, progress: float) -> tuple[float, float]:
    """The same through the swing."""
    start, start_pitch = planted(gait, 1)
    end, end_pitch = planted(gait, 0)

    # The foot leaves and meets the ground at the ground's speed, so that it does not scuff.
    ground_travel = gait.speed * gait.seconds * (1 - gait.stance)
    follow_through = progress * (1 - progress) ** 5
    reach_out = (1 - progress) * progress**7
    distance = mix(start, end, ease(0, 1, progress)) + ground_travel * (reach_out - follow_through)

    flick = gait.push_off * 4 * follow_through * (1 + gait.lift * 6)
    return distance, mix(start_pitch, end_pitch, ease(0.15, 0.95, progress)) + flick


def footing(gait: Gait, side: str, phase: float) -> Footing:
    since_landing = (phase - MID_STANCE[side] + gait.stance / 2) % 1
    swing = max(since_landing - gait.stance, 0) / (1 - gait.stance)
    if swing == 0:
        distance, pitch = planted(gait, since_landing / gait.stance)
    else:
        distance, pitch = swinging(gait, swing)

    height = gait.lift * math.sin(math.pi * swing**0.85) ** 0.85
    sign = SIDES[side]
    home = Vector(sign * gait.track, 0, sign * gait.stagger - gait.trail)
    place = home + turned(yaw=gait.heading).apply(FORWARD) * distance + UP * height
    toe_bend = 1 - ease(0, 0.3, swing)
    return Footing(place, sign * TOE_OUT, pitch, toe_bend, is_planted=swing == 0)


def stride(gait: Gait, phase: float, is_steady: bool = False) -> Pose:
    """With `is_steady`, the chest stays square and upright, for an aim to be laid over it."""
    over_left = wave(phase)  # 1 while the weight is on the left foot.
    left_ahead = wave(phase + 0.3)
    over_either = wave(2 * phase - 0.25)

    shift = Vector(gait.sway * over_left, gait.bob * over_either - gait.sink, 0)
    hips = Vector(gait.lean * 0.7, -gait.twist * left_ahead, 3 * over_left)
    chest = Vector(gait.lean + wave(2 * phase - 0.35), gait.twist * left_ahead, -1.5 * over_left)
    head = Vector(gait.lean * 0.2, gait.twist * 0.2 * left_ahead, 0)

    pose = Pose()
    pose.place_trunk(shift, hips, Vector() if is_steady else chest, head)
    for side, sign in SIDES.items():
        pose.place_foot(side, footing(gait, side, phase))

        # The forearm lags behind the upper arm, which is what makes an arm look loose.
        forward = gait.arm_swing * (-sign * left_ahead - 0.15) + max(gait.lean - 20, 0)
        elbow = gait.elbow - sign * gait.arm_swing * 0.4 * wave(phase + 0.22)
        pose.swing_arm(side, forward, 14, elbow)
    return pose
