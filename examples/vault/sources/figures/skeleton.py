"""The skeleton that both people share. They face -Z, so their right is +X.

At rest the limbs hang straight down, and every joint has the model's own axes. So a positive pitch
swings a limb forwards, and leans the back or the head backwards.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

Point = tuple[float, float, float]

SIDES = {"left": -1, "right": 1}

HIP_HEIGHT = 0.92
KNEE_HEIGHT = 0.5
ANKLE_HEIGHT = 0.08
LEG_OFFSET = 0.1
ARM_OFFSET = 0.25


class Joint(NamedTuple):
    parent: str | None
    position: Point


def limbs(side: str) -> dict[str, Joint]:
    arm = SIDES[side] * ARM_OFFSET
    leg = SIDES[side] * LEG_OFFSET
    return {
        f"{side}_upper_arm": Joint("chest", (arm, 1.44, 0)),
        f"{side}_forearm": Joint(f"{side}_upper_arm", (arm, 1.16, 0)),
        f"{side}_hand": Joint(f"{side}_forearm", (arm, 0.9, 0)),
        f"{side}_thigh": Joint("hips", (leg, HIP_HEIGHT, 0)),
        f"{side}_shin": Joint(f"{side}_thigh", (leg, KNEE_HEIGHT, 0)),
        f"{side}_foot": Joint(f"{side}_shin", (leg, ANKLE_HEIGHT, 0)),
    }


JOINTS = {
    "hips": Joint(None, (0, HIP_HEIGHT, 0)),
    "spine": Joint("hips", (0, 1.08, 0)),
    "chest": Joint("spine", (0, 1.26, 0)),
    "head": Joint("chest", (0, 1.55, 0)),
    **limbs("left"),
    **limbs("right"),
}


@dataclass
class Pose:
    drop: float = 0  # How far the hips are below their height at rest.
    turns: dict[str, Point] = field(default_factory=dict)  # Pitch, yaw and roll, in degrees.


class Clip(NamedTuple):
    name: str
    seconds: float
    pose_at: Callable[[float], Pose]  # Given the share of the clip that has passed.
