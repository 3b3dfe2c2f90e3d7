"""From Blender's space, where Z is up, to the engine's, where Y is."""

import math
from typing import Any

from mathutils import Matrix

from .sjson import DECIMALS, Table

TO_ENGINE = Matrix(((1, 0, 0, 0), (0, 0, 1, 0), (0, -1, 0, 0), (0, 0, 0, 1)))
FROM_ENGINE = TO_ENGINE.transposed()
UNCHANGED = Matrix.Identity(4)

ANGLE_DECIMALS = 3


def is_aimed(thing: Any) -> bool:
    """Lights and cameras face their own -Z in both programs, so their own axes stay."""
    return thing is not None and thing.type in ("LIGHT", "CAMERA")


def local_matrix(thing: Any, parent: Any, origin: Any) -> Any:
    """An object's place under `parent`; or, with none, relative to the point `origin`."""
    if thing.parent == parent and thing.parent_type == "OBJECT" and not thing.constraints:
        # This is exact, and right even for an object that Blender does not evaluate.
        local = thing.matrix_basis
        local = local if parent is None else thing.matrix_parent_inverse @ local
    elif parent is not None:
        local = parent.matrix_world.inverted_safe() @ thing.matrix_world
    else:
        local = thing.matrix_world

    if parent is None:
        local = Matrix.Translation(-origin) @ local
    before = UNCHANGED if is_aimed(parent) else TO_ENGINE
    after = UNCHANGED if is_aimed(thing) else FROM_ENGINE
    return before @ local @ after


def is_sheared(matrix: Any) -> bool:
    x, y, z = (column.normalized() for column in matrix.to_3x3().col)
    return bool(max(abs(x.dot(y)), abs(y.dot(z)), abs(z.dot(x))) > 1e-3)


def rounded(numbers: Any, decimals: int = DECIMALS) -> list[float]:
    return [round(float(number), decimals) for number in numbers]


def pose_keys(matrix: Any) -> Table:
    """`position`, `rotation` and `scale`, less those that have their defaults."""
    position, rotation, scale = matrix.decompose()
    angles = [math.degrees(angle) for angle in rotation.to_euler("ZXY")]
    keys = {
        "position": (rounded(position), 0),
        "rotation": (rounded(angles, ANGLE_DECIMALS), 0),
        "scale": (rounded(scale), 1),
    }
    return {name: value for name, (value, usual) in keys.items() if value != [usual] * 3}
