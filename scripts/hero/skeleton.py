"""The joints, at rest in an A pose. A limb's bones point along their joints' -Y."""

from dataclasses import dataclass

from hero.space import Rotation, Vector, turned

SIDES = {"left": 1, "right": -1}  # The sign of X.

THIGH = 0.40
SHIN = 0.39
UPPER_ARM = 0.25
FOREARM = 0.23
ANKLE_HEIGHT = 0.10
HALF_HIP_WIDTH = 0.095
HIP_HEIGHT = ANKLE_HEIGHT + SHIN + THIGH + 0.04

# From the ankle, the two points that a foot rolls over.
HEEL = Vector(0, -ANKLE_HEIGHT, -0.06)
BALL = Vector(0, -0.075, 0.12)


@dataclass(frozen=True)
class Joint:
    parent: str | None
    offset: Vector
    rotation: Rotation = Rotation()


def limbs(side: str, sign: int) -> dict[str, Joint]:
    spread = turned(roll=sign * 45)
    return {
        f"{side}_shoulder": Joint("upper_chest", Vector(sign * 0.05, 0.07, 0)),
        f"{side}_upper_arm": Joint(f"{side}_shoulder", Vector(x=sign * 0.14), spread),
        f"{side}_forearm": Joint(f"{side}_upper_arm", Vector(y=-UPPER_ARM)),
        f"{side}_hand": Joint(f"{side}_forearm", Vector(y=-FOREARM)),
        f"{side}_thigh": Joint("hips", Vector(sign * HALF_HIP_WIDTH, -0.04, 0)),
        f"{side}_shin": Joint(f"{side}_thigh", Vector(y=-THIGH)),
        f"{side}_foot": Joint(f"{side}_shin", Vector(y=-SHIN)),
        f"{side}_toes": Joint(f"{side}_foot", BALL),
    }


# Parents come before their children.
JOINTS = {
    "root": Joint(None, Vector()),
    "hips": Joint("root", Vector(y=HIP_HEIGHT)),
    "spine": Joint("hips", Vector(y=0.08)),
    "chest": Joint("spine", Vector(y=0.10)),
    "upper_chest": Joint("chest", Vector(y=0.10)),
    "neck": Joint("upper_chest", Vector(y=0.13)),
    "head": Joint("neck", Vector(y=0.06)),
    **limbs("left", 1),
    **limbs("right", -1),
}
