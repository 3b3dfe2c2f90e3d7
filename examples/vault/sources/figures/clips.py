"""How the people move. Feet are placed first and legs bent to reach them, so they do not slide."""

import math
from typing import NamedTuple

from figures.skeleton import ANKLE_HEIGHT, HIP_HEIGHT, KNEE_HEIGHT, SIDES, Clip, Pose

BONE = HIP_HEIGHT - KNEE_HEIGHT  # The thigh and the shin are equally long.
CROUCH_DROP = 0.5
CROUCH_LEAN = 55


def wave(share: float) -> float:
    return math.sin(math.tau * share)


def smooth(share: float) -> float:
    return (1 - math.cos(math.pi * min(max(share, 0), 1))) / 2


def plant(pose: Pose, side: str, forward: float, lift: float = 0, tilt: float = 0) -> None:
    """Bends a leg so that its foot is this far in front of the hips, and off the ground."""
    down = HIP_HEIGHT - pose.drop - ANKLE_HEIGHT - lift
    bend = math.degrees(math.acos(min(math.hypot(forward, down) / (2 * BONE), 1)))
    heading = math.degrees(math.atan2(forward, down))
    pose.turns[f"{side}_thigh"] = (heading + bend, 0, 0)
    pose.turns[f"{side}_shin"] = (-2 * bend, 0, 0)
    pose.turns[f"{side}_foot"] = (bend - heading + tilt, 0, 0)


def bend_arm(pose: Pose, side: str, swing: float, elbow: float, inward: float = 0) -> None:
    pose.turns[f"{side}_upper_arm"] = (swing, SIDES[side] * inward, SIDES[side] * 5)
    pose.turns[f"{side}_forearm"] = (elbow, 0, 0)


def lean(pose: Pose, degrees: float, twist: float = 0) -> None:
    """Forwards, with the eyes kept ahead."""
    pose.turns["spine"] = (-degrees * 0.7, 0, 0)
    pose.turns["chest"] = (-degrees * 0.3, twist, 0)
    pose.turns["head"] = (degrees * 0.8, -twist, 0)


class Gait(NamedTuple):
    speed: float  # The .animation files place each clip at this.
    seconds: float  # For two steps. The left foot lands as they start.
    stance: float  # The share of that for which a foot is down.
    lift: float
    drop: float
    bob: float
    lean: float
    arm_swing: float
    elbow: float

    def step(self, pose: Pose, side: str, share: float) -> None:
        stride = self.speed * self.seconds * self.stance
        if share < self.stance:
            plant(pose, side, stride * (0.5 - share / self.stance))
        else:
            swung = (share - self.stance) / (1 - self.stance)
            lift = self.lift * math.sin(math.pi * swung**0.7)
            plant(pose, side, stride * (smooth(swung) - 0.5), lift, -25 * wave(swung))

    def pose_at(self, share: float) -> Pose:
        pose = Pose(self.drop + self.bob * math.cos(2 * math.tau * (share - 0.04)))
        swing = math.cos(math.tau * share)
        lean(pose, self.lean, twist=self.arm_swing * swing * 0.2)
        for side, across in SIDES.items():
            self.step(pose, side, (share + (across + 1) / 4) % 1)
            bend_arm(pose, side, across * self.arm_swing * swing + self.lean * 0.5, self.elbow)
        return pose

    def clip(self, name: str) -> Clip:
        return Clip(name, self.seconds, self.pose_at)


WALK = Gait(1.25, 1, stance=0.56, lift=0.09, drop=0.045, bob=0.03, lean=3, arm_swing=20, elbow=16)
RUN = Gait(4.5, 0.6, stance=0.3, lift=0.34, drop=0.09, bob=0.03, lean=15, arm_swing=45, elbow=80)
SNEAK = Gait(1.2, 0.8, 0.6, 0.08, CROUCH_DROP, bob=0.01, lean=CROUCH_LEAN, arm_swing=12, elbow=75)


def idle(share: float) -> Pose:
    pose = Pose(0.008 + 0.003 * wave(2 * share))
    lean(pose, 1.2 * wave(2 * share))
    pose.turns["head"] = (0, 14 * wave(share), 0)
    for side, across in SIDES.items():
        plant(pose, side, across * 0.04)
        bend_arm(pose, side, -2, 12)
    return pose


def peer(share: float) -> Pose:
    """Stooped, and looking from side to side."""
    pose = Pose(0.05)
    lean(pose, 10, twist=14 * wave(share))
    pose.turns["head"] = (6, 22 * wave(share + 0.08), 0)
    for side, across in SIDES.items():
        plant(pose, side, across * 0.14)
        bend_arm(pose, side, 4, 45)
    return pose


def hold_torch(share: float) -> Pose:
    pose = Pose()
    bend_arm(pose, "right", 16, 60 + 2 * wave(2 * share), inward=4 + 7 * wave(share))
    return pose


def whistle(share: float) -> Pose:
    pose = Pose()
    bend_arm(pose, "left", 62, 128 + 3 * wave(3 * share), inward=42)
    return pose


def seize(share: float) -> Pose:
    reach = smooth(share * 2)
    pose = Pose(0.1 * reach)
    lean(pose, 18 * reach)
    for side, across in SIDES.items():
        plant(pose, side, across * -0.26 * reach)
        bend_arm(pose, side, 88 * reach, 40 - 22 * reach, inward=10)
    return pose


def crouch(share: float) -> Pose:
    pose = Pose(CROUCH_DROP)
    lean(pose, CROUCH_LEAN + 1.5 * wave(share))
    for side, across in SIDES.items():
        plant(pose, side, across * 0.12)
        bend_arm(pose, side, 35, 75)
    return pose


def leap(share: float) -> Pose:
    pose = Pose()
    lean(pose, 10)
    for side, across in SIDES.items():
        plant(pose, side, across * 0.25, lift=0.22, tilt=-20)
        bend_arm(pose, side, across * -40 + 6 * wave(share), 60)
    return pose


SHARED = [Clip("idle", 6, idle), WALK.clip("walk"), RUN.clip("run")]
GUARD = [
    *SHARED,
    Clip("peer", 2.4, peer),
    Clip("hold_torch", 4, hold_torch),
    Clip("whistle", 0.8, whistle),
    Clip("seize", 0.6, seize),
]
THIEF = [*SHARED, SNEAK.clip("sneak"), Clip("crouch", 3, crouch), Clip("leap", 1, leap)]
