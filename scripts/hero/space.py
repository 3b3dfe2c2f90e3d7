"""Vectors, rotations and curves. Angles are in degrees."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Iterator


@dataclass(frozen=True)
class Vector:
    x: float = 0
    y: float = 0
    z: float = 0

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.z))

    def __add__(self, other: Vector) -> Vector:
        return Vector(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Vector) -> Vector:
        return Vector(self.x - other.x, self.y - other.y, self.z - other.z)

    def __mul__(self, factor: float) -> Vector:
        return Vector(self.x * factor, self.y * factor, self.z * factor)

    def dot(self, other: Vector) -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: Vector) -> Vector:
        return Vector(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )

    def length(self) -> float:
        return math.sqrt(self.dot(self))

    def normalized(self) -> Vector:
        return self * (1 / self.length())


LEFT = Vector(x=1)
UP = Vector(y=1)
DOWN = Vector(y=-1)
FORWARD = Vector(z=1)


@dataclass(frozen=True)
class Rotation:
    """A unit quaternion. `a * b` turns by b, and then by a."""

    axis: Vector = Vector()
    w: float = 1

    def __iter__(self) -> Iterator[float]:
        return iter((*self.axis, self.w))

    def __mul__(self, other: Rotation) -> Rotation:
        axis = other.axis * self.w + self.axis * other.w + self.axis.cross(other.axis)
        return Rotation(axis, self.w * other.w - self.axis.dot(other.axis))

    def inverse(self) -> Rotation:
        return Rotation(self.axis * -1, self.w)

    def apply(self, vector: Vector) -> Vector:
        doubled = self.axis.cross(vector) * 2
        return vector + doubled * self.w + self.axis.cross(doubled)


@dataclass(frozen=True)
class Frame:
    position: Vector = Vector()
    rotation: Rotation = Rotation()

    def __mul__(self, inner: Frame) -> Frame:
        return Frame(self.apply(inner.position), self.rotation * inner.rotation)

    def inverse(self) -> Frame:
        back = self.rotation.inverse()
        return Frame(back.apply(self.position * -1), back)

    def apply(self, point: Vector) -> Vector:
        return self.position + self.rotation.apply(point)


def about(axis: Vector, angle: float) -> Rotation:
    half = math.radians(angle) / 2
    return Rotation(axis * math.sin(half), math.cos(half))


def turned(pitch: float = 0, yaw: float = 0, roll: float = 0) -> Rotation:
    """For the figure, these are a bow, a turn to its left and a tilt to its right."""
    return about(UP, yaw) * about(LEFT, pitch) * about(FORWARD, roll)


def between(start: Vector, end: Vector) -> Rotation:
    """The shortest turn from one unit vector to another, which is not its opposite."""
    halfway = (start + end).normalized()
    return Rotation(start.cross(halfway), start.dot(halfway))


def mix(start: float, end: float, share: float) -> float:
    return start + (end - start) * share


def ease(start: float, end: float, value: float) -> float:
    """Goes smoothly from 0 to 1 as the value goes from start to end."""
    share = min(max((value - start) / (end - start), 0), 1)
    return share * share * (3 - 2 * share)


def wave(cycles: float) -> float:
    return math.sin(math.tau * cycles)
