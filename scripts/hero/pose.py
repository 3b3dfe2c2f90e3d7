"""A pose, and the ways to arrange its trunk and limbs."""

import math
from dataclasses import dataclass

from hero.skeleton import BALL, HEEL, JOINTS, SIDES
from hero.space import DOWN, FORWARD, LEFT, UP, Frame, Rotation, Vector, about, between, turned

MOST_EXTENSION = 0.995  # A limb that locks straight snaps as it does so.


@dataclass(frozen=True)
class Footing:
    """Where a foot is."""

    place: Vector  # The point of the sole that is under the ankle while the foot is flat.
    yaw: float = 0
    pitch: float = 0  # Above 0 it rolls onto the ball, and below 0 onto the heel.
    toe_bend: float = 1  # 1 keeps the toes level as the heel rises.
    is_planted: bool = True


class Pose:
    """Starts at rest. Arrange it from the hips outwards."""

    def __init__(self) -> None:
        self.local = {name: Frame(joint.offset, joint.rotation) for name, joint in JOINTS.items()}
        self.shapes: dict[str, float] = {}

    def frame(self, joint: str | None) -> Frame:
        """In the model's space."""
        if joint is None:
            return Frame()
        return self.frame(JOINTS[joint].parent) * self.local[joint]

    def bend(self, joint: str, rotation: Rotation) -> None:
        """Sets a rotation in the parent's space."""
        self.local[joint] = Frame(self.local[joint].position, rotation)

    def orient(self, joint: str, rotation: Rotation) -> None:
        """Sets a rotation in the model's space."""
        self.bend(joint, self.frame(JOINTS[joint].parent).rotation.inverse() * rotation)

    def place_trunk(self, shift: Vector, hips: Vector, chest: Vector, head: Vector) -> None:
        """Moves the hips from rest. The others are each a pitch, yaw and roll in the model."""
        self.local["hips"] = Frame(JOINTS["hips"].offset + shift, turned(*hips))
        self.orient("spine", turned(*(hips + chest) * 0.5))
        self.orient("chest", turned(*chest))
        self.orient("neck", turned(*(chest + head) * 0.5))
        self.orient("head", turned(*head))

    def swing_arm(self, side: str, forward: float, out: float, elbow: float) -> None:
        sign = SIDES[side]
        inward_twist = about(UP, -sign * 14)
        self.bend(f"{side}_shoulder", turned(yaw=-sign * forward * 0.12))
        self.bend(f"{side}_upper_arm", turned(pitch=-forward, roll=sign * out) * inward_twist)
        self.bend(f"{side}_forearm", turned(pitch=-elbow))

    def place_hand(self, side: str, wrist: Frame) -> None:
        elbow_way = Vector(SIDES[side] * 0.7, -1, -0.4)
        joints = (f"{side}_upper_arm", f"{side}_forearm", f"{side}_hand")
        self.reach(joints, wrist, elbow_way, fold=-1)

    def place_foot(self, side: str, footing: Footing) -> None:
        heading = turned(yaw=footing.yaw)
        rotation = turned(footing.pitch, footing.yaw)
        pivot = BALL if footing.pitch > 0 else HEEL
        pivot_place = footing.place + heading.apply(pivot + UP * -HEEL.y)
        ankle = Frame(pivot_place - rotation.apply(pivot), rotation)

        knee_way = heading.apply(FORWARD) + UP * 0.2
        joints = (f"{side}_thigh", f"{side}_shin", f"{side}_foot")
        shortfall = self.reach(joints, ankle, knee_way, fold=1)
        if footing.is_planted and shortfall > 0:
            raise ValueError(f"the {side} leg is {shortfall:.3f} m short: lower the hips")

        self.bend(f"{side}_toes", turned(pitch=-max(footing.pitch, 0) * footing.toe_bend))

    def reach(self, joints: tuple[str, str, str], goal: Frame, way: Vector, fold: int) -> float:
        """Two-bone IK, with the middle joint pointing `way`. Returns how far it falls short.

        `fold` is the sign of that joint's pitch as it bends: a knee's is 1, and an elbow's -1.
        """
        top, middle, end = joints
        upper = JOINTS[middle].offset.length()
        lower = JOINTS[end].offset.length()
        line = goal.position - self.frame(top).position
        span = min(line.length(), (upper + lower) * MOST_EXTENSION)

        # Hang the straight limb along the line, and twist it until its hinge is across `way`.
        along = line.normalized()
        hung = between(DOWN, along)
        hinge = hung.inverse().apply(way.cross(along) * fold)
        twist = about(UP, math.degrees(math.atan2(-hinge.z, hinge.x)))

        self.orient(top, hung * twist * about(LEFT, -fold * corner(upper, span, lower)))
        self.bend(middle, about(LEFT, fold * (180 - corner(upper, lower, span))))
        self.orient(end, goal.rotation)
        return line.length() - span


def corner(side: float, other_side: float, opposite: float) -> float:
    """An angle of a triangle, by the law of cosines."""
    cosine = (side**2 + other_side**2 - opposite**2) / (2 * side * other_side)
    return math.degrees(math.acos(cosine))
