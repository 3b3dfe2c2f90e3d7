"""The components and fields that follow from what an object is in Blender."""

import math
from typing import Any

from mathutils import Vector

from . import axes
from .sjson import Table

MESH_TYPES = ("MESH", "CURVE", "SURFACE", "FONT", "META")

# Their `size` and `offset` are a box in the entity's space, which is fitted to the object.
BOXED = (
    "collider",
    "trigger",
    "water",
    "ladder",
    "room",
    "seal",
    "nav_obstacle",
    "nav_area",
    "reverb_zone",
)

# The thickness of the box about a flat object.
LEAST_SIDE = 0.01


def light_of(light: Any) -> Table:
    fields: Table = {"color": axes.rounded(light.color), "shadows": light.use_shadow}
    watts = max(0.0, light.energy)
    if light.type == "SUN":
        return {"type": "directional", "intensity": watts} | fields

    fields = {"type": "point", "intensity": watts / (4 * math.pi)} | fields
    if light.use_custom_distance:
        fields["range"] = light.cutoff_distance
    if light.type == "SPOT":
        outer = min(90.0, math.degrees(light.spot_size) / 2)
        inner = outer * (1 - light.spot_blend)
        fields |= {"type": "spot", "inner_angle": inner, "outer_angle": outer}
    if light.type == "AREA":
        # A panel shines into half of space, and less towards its edge.
        fields |= {"type": "spot", "intensity": watts / math.pi, "outer_angle": 90.0}
    return fields


def camera_of(camera: Any, scene: Any) -> Table:
    corners = camera.view_frame(scene=scene)
    height = max(corner.y for corner in corners) - min(corner.y for corner in corners)
    fields = {"near": camera.clip_start, "far": camera.clip_end}
    if camera.type == "ORTHO":
        return {"orthographic_height": height} | fields

    fov = math.degrees(2 * math.atan(height / 2 / abs(corners[0].z)))
    return {"fov": min(max(round(fov, 3), 0.125), 179.0)} | fields


def box_of(thing: Any) -> Table:
    if thing.type == "EMPTY" and thing.empty_display_type in ("CUBE", "SPHERE"):
        return {"size": axes.rounded([2 * thing.empty_display_size] * 3)}
    if thing.type not in MESH_TYPES:
        return {}

    corners = [axes.TO_ENGINE @ Vector(corner) for corner in thing.bound_box]
    low = Vector([min(values) for values in zip(*corners)])
    high = Vector([max(values) for values in zip(*corners)])
    box = {"size": axes.rounded(max(side, LEAST_SIDE) for side in high - low)}
    offset = axes.rounded((low + high) / 2)
    return box | {"offset": offset} if any(offset) else box


def fields_of(thing: Any, component: str, typed: Table, scene: Any) -> Table:
    """What a component has before the artist's own fields, which are `typed`, go over it."""
    if component == "light" and thing.type == "LIGHT":
        return light_of(thing.data)
    if component == "camera" and thing.type == "CAMERA":
        return camera_of(thing.data, scene)

    # For a shape that is made from a model, `size` is a factor.
    is_cooked = typed.get("shape") in ("convex", "mesh", "height_field") or "model" in typed
    return box_of(thing) if component in BOXED and not is_cooked else {}
