"""The engine's camera for one of Blender's views."""

import math
from dataclasses import dataclass
from typing import Any

from mathutils import Vector

from . import axes
from .sjson import Table

# An orthographic view sees behind its own position, so the engine's camera steps back this far.
STEP_BACK = 250.0

LARGEST_SIDE = 4096


@dataclass(frozen=True)
class View:
    camera: Table
    size: tuple[int, int]
    corners: tuple[float, float, float, float]  # Left, bottom, right and top, in clip space.


def view_of(region: Any, region_view: Any, space: Any) -> View:
    """A view through a camera may be off centre, and gets a larger picture that covers it."""
    projection = region_view.window_matrix
    is_perspective = projection[3][3] == 0
    if is_perspective:
        middle = (-projection[0][2], -projection[1][2])
    else:
        middle = (projection[0][3], projection[1][3])
    reach = (1 + abs(middle[0]), 1 + abs(middle[1]))
    half_height = reach[1] / projection[1][1]

    position, rotation, _ = (axes.TO_ENGINE @ region_view.view_matrix.inverted_safe()).decompose()
    camera: Table = {"near": space.clip_start, "far": space.clip_end}
    if is_perspective:
        camera["fov"] = min(max(math.degrees(2 * math.atan(half_height)), 0.125), 179.0)
    else:
        position += rotation @ Vector((0, 0, STEP_BACK))
        camera |= {"orthographic_height": 2 * half_height, "far": 2 * STEP_BACK}
    camera["position"] = position[:]
    camera["rotation"] = (rotation.x, rotation.y, rotation.z, rotation.w)

    width, height = region.width * reach[0], region.height * reach[1]
    shrink = min(1.0, LARGEST_SIDE / max(width, height))
    return View(
        camera,
        (max(1, round(width * shrink)), max(1, round(height * shrink))),
        (middle[0] - reach[0], middle[1] - reach[1], middle[0] + reach[0], middle[1] + reach[1]),
    )
