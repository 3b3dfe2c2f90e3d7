"""Every clip. The speeds here are also in the blend spaces of the playground's hero.animation."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Callable

from hero.gait import TOE_OUT, Gait, stride
from hero.pose import Footing, Pose
from hero.skeleton import SIDES
from hero.space import Frame, Vector, ease, mix, turned, wave


@dataclass(frozen=True)
class Clip:
    name: str
    seconds: float
    pose_at: Callable[[float], Pose]  # From 0 to 1.
    spans: int = 20  # Between its keys.


WALK = Gait(speed=1.4, seconds=0.9, stance=0.56, sink=0.034, bob=0.019, lift=0.045, heel_strike=20,
            push_off=42, lean=3, arm_swing=22, elbow=22, sway=0.02)
JOG = Gait(speed=2.6, seconds=0.72, stance=0.36, sink=0.055, bob=-0.018, lift=0.17, heel_strike=10,
           push_off=48, lean=8, arm_swing=28, elbow=72, trail=0.09, track=0.075)
RUN = replace(JOG, speed=4, seconds=0.64, stance=0.28, sink=0.06, bob=-0.026, lift=0.28,
              heel_strike=6, push_off=52, lean=13, arm_swing=42, elbow=84, trail=0.1, twist=10)
SPRINT = replace(RUN, speed=7, seconds=0.52, stance=0.2, sink=0.075, bob=-0.022, lift=0.4,
                 heel_strike=0, push_off=56, lean=22, arm_swing=60, elbow=88, trail=0.12)
SNEAK = replace(WALK, speed=1.2, seconds=0.8, sink=0.37, bob=0.008, lift=0.06, heel_strike=8,
                push_off=35, lean=48, arm_swing=12, elbow=75, trail=-0.08, track=0.12, twist=4)
STRAFE = Gait(speed=1.8, seconds=0.56, stance=0.44, sink=0.07, bob=-0.008, lift=0.1, heel_strike=0,
              push_off=22, lean=4, arm_swing=10, elbow=60, trail=0.04, track=0.13, twist=3)

# For each, its heading, and the stagger that lets one leg pass the other. The hips stay square,
# since a blend of legs that face different ways drags its feet.
STRAFES = {
    "forward": (0, 0),
    "forward_left": (45, -0.03),
    "left": (90, -0.13),
    "back_left": (135, 0.02),
    "back": (180, 0),
    "back_right": (-135, -0.02),
    "right": (-90, 0.13),
    "forward_right": (-45, 0.03),
}


def in_place(gait: Gait) -> Gait:
    """The still end of a blend space: it keeps the gait's time, so a blend only shortens steps."""
    return replace(gait, speed=0, bob=0, lift=0.08, heel_strike=0, push_off=0, arm_swing=0,
                   twist=0)


def stand(pose: Pose, track: float = 0.115, ahead: float = -0.02) -> None:
    for side, sign in SIDES.items():
        pose.place_foot(side, Footing(Vector(sign * track, 0, ahead), yaw=sign * TOE_OUT * 2))


def pulse(start: float, peak: float, end: float, value: float) -> float:
    return ease(start, peak, value) - ease(peak, end, value)


def idle(phase: float) -> Pose:
    breath = wave(2 * phase)
    over_left = wave(phase)

    pose = Pose()
    shift = Vector(0.018 * over_left, 0.002 * breath - 0.012, 0)
    chest = Vector(-1.5 * breath, 2 * over_left, -1.5 * over_left)
    pose.place_trunk(shift, Vector(2, 0, 2 * over_left), chest, Vector(breath, 0, over_left))
    stand(pose)
    for side in SIDES:
        pose.swing_arm(side, 1.5 * wave(2 * phase - 0.15) - 3, 14 + breath, 20)
    return pose


def crouch(phase: float) -> Pose:
    lean = SNEAK.lean + 1.5 * wave(phase)

    pose = Pose()
    pose.place_trunk(Vector(y=-0.4), Vector(x=32), Vector(x=lean), Vector(x=8))
    stand(pose, SNEAK.track, -SNEAK.trail)
    for side in SIDES:
        pose.swing_arm(side, 30, 20, SNEAK.elbow)
    return pose


def aim_stand(phase: float) -> Pose:
    pose = Pose()
    pose.place_trunk(Vector(y=0.004 * wave(phase) - 0.05), Vector(x=4), Vector(), Vector())
    stand(pose)
    for side in SIDES:
        pose.swing_arm(side, 0, 14, STRAFE.elbow)
    return pose


def aim(pitch: float, kick: float = 0) -> Pose:
    """Only the upper chest and what is above it matter. `pitch` is upwards."""
    pose = aim_stand(0)
    pose.orient("upper_chest", turned(-pitch * 0.35 - kick * 4, 14))
    pose.orient("neck", turned(-pitch * 0.5, 6))
    pose.orient("head", turned(-pitch * 0.7, 0, 4))

    sight = Frame(pose.frame("right_upper_arm").position, turned(pitch=-pitch))
    wrist = Vector(-0.03, kick * 0.04 - 0.03, 0.45 - kick * 0.08)
    pose.place_hand("right", sight * Frame(wrist, turned(pitch=-90 - kick * 16)))
    pose.swing_arm("left", 8, 22, 95)
    pose.shapes["blink"] = 0.3
    return pose


def airborne(tuck: float, flail: float) -> Pose:
    """The left knee leads. `tuck` draws the legs up, and the arms rise as it lets them down."""
    pose = Pose()
    pose.place_trunk(Vector(y=-0.02), Vector(4, -8, 0), Vector(4 + 6 * tuck, 6, 0), Vector(x=4))
    lead = Vector(0.11, mix(0.1, 0.36, tuck), 0.14 + 0.05 * flail)
    rear = Vector(-0.11, mix(0.04, 0.16, tuck), mix(-0.1, -0.26, tuck) - 0.05 * flail)
    pose.place_foot("left", Footing(lead, 6, 18, toe_bend=0, is_planted=False))
    pose.place_foot("right", Footing(rear, -6, mix(30, 65, tuck), toe_bend=0, is_planted=False))
    for side, sign in SIDES.items():
        pose.swing_arm(side, 8 - sign * (45 * tuck + 8 * flail), mix(62, 28, tuck), 40 + 35 * tuck)
    return pose


def jump(progress: float) -> Pose:
    pose = airborne(mix(0.4, 1, ease(0, 0.6, progress)), 0)
    pose.shapes["smile"] = ease(0, 0.3, progress)
    return pose


def land(progress: float) -> Pose:
    squash = mix(0.4, 1, ease(0, 0.25, progress)) - ease(0.25, 1, progress)

    pose = Pose()
    shift = Vector(0, -0.012 - 0.2 * squash, -0.06 * squash)
    pose.place_trunk(shift, Vector(x=2 + 18 * squash), Vector(x=26 * squash), Vector(x=14 * squash))
    stand(pose)
    for side in SIDES:
        pose.swing_arm(side, 28 * squash - 3, 14 + 20 * squash, 20 + 35 * squash)
    pose.shapes["blink"] = squash
    return pose


def swim(phase: float) -> Pose:
    """Treads water, with the head out of it."""
    pose = Pose()
    pose.place_trunk(Vector(y=0.02 * wave(phase)), Vector(x=24), Vector(x=18), Vector())
    for side, sign in SIDES.items():
        kick = phase * 2 + sign / 4
        place = Vector(sign * 0.13, 0.18 + 0.07 * wave(kick), 0.13 * wave(kick - 0.25) - 0.3)
        pose.place_foot(side, Footing(place, pitch=70, toe_bend=0, is_planted=False))
        pose.swing_arm(side, 55 + 35 * wave(phase), 50 - 25 * wave(phase + 0.25),
                       45 + 35 * wave(phase + 0.25))
    return pose


def climb(phase: float) -> Pose:
    pose = Pose()
    pose.place_trunk(Vector(0.02 * wave(phase), -0.04, 0), Vector(x=4), Vector(x=8), Vector(x=-18))
    for side, sign in SIDES.items():
        rise = sign * wave(phase)
        away = max(sign * wave(phase + 0.25), 0)
        place = Vector(sign * 0.12, 0.24 + 0.19 * rise, 0.18 - 0.08 * away)
        pose.place_foot(side, Footing(place, pitch=10, is_planted=False))
        wrist = Vector(sign * 0.24, 1.38 - 0.19 * rise, 0.31)
        pose.place_hand(side, Frame(wrist, turned(pitch=-140)))
    return pose


def drive() -> Pose:
    pose = Pose()
    pose.place_trunk(Vector(0, -0.62, -0.15), Vector(x=-18), Vector(x=-4), Vector())
    for side, sign in SIDES.items():
        pose.place_foot(side, Footing(Vector(sign * 0.12, 0.05, 0.56), pitch=-40))
        pose.place_hand(side, Frame(Vector(sign * 0.14, 0.56, 0.22), turned(pitch=-100)))
    return pose


def blink(progress: float) -> Pose:
    pose = Pose()
    pose.shapes["blink"] = pulse(0.9, 0.925, 0.975, progress)
    return pose


def cycle(name: str, gait: Gait, is_steady: bool = False) -> Clip:
    return Clip(name, gait.seconds, partial(stride, gait, is_steady=is_steady), spans=40)


def held(name: str, pose: Pose) -> Clip:
    return Clip(name, 1, lambda _: pose, spans=1)


def all_clips() -> list[Clip]:
    strafes = [
        cycle(f"strafe_{name}", replace(STRAFE, heading=heading, stagger=stagger), is_steady=True)
        for name, (heading, stagger) in STRAFES.items()
    ]
    return [
        Clip("idle", 6, idle, spans=30),
        cycle("walk_in_place", in_place(WALK)),
        cycle("walk", WALK),
        cycle("jog", JOG),
        cycle("run", RUN),
        cycle("sprint", SPRINT),
        Clip("crouch", 3, crouch),
        cycle("sneak_in_place", in_place(SNEAK)),
        cycle("sneak", SNEAK),
        Clip("aim_stand", 3, aim_stand),
        cycle("strafe_in_place", in_place(STRAFE), is_steady=True),
        *strafes,
        held("aim_down", aim(-60)),
        held("aim_low", aim(-30)),
        held("aim_level", aim(0)),
        held("aim_high", aim(30)),
        held("aim_up", aim(60)),
        Clip("recoil", 0.25, lambda progress: aim(0, pulse(0, 0.2, 1, progress)), spans=10),
        Clip("jump", 0.4, jump, spans=10),
        Clip("fall", 0.8, lambda phase: airborne(0, wave(phase))),
        Clip("land", 0.4, land),
        Clip("swim", 1.4, swim),
        Clip("climb", 0.6, climb),
        held("drive", drive()),
        Clip("blink", 3.5, blink, spans=40),
    ]
