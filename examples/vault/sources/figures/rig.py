"""A model that is bound to the skeleton, and exported with its clips."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy
from mathutils import Euler, Vector

from figures.skeleton import JOINTS, Clip, Point
from props.model import Model

Weights = Callable[[Point], dict[str, float]]

FRAME_RATE = 30

# The skin bends over this many metres on each side of a joint.
BEND = 0.06


def ramp(value: float, start: float, end: float) -> float:
    return min(max((value - start) / (end - start), 0), 1)


def chain(*names: str) -> Weights:
    """Shares a point, by its height, among joints that are each the parent of the next."""

    def weigh(point: Point) -> dict[str, float]:
        weights = {names[0]: 1.0}
        for parent, child in zip(names, names[1:]):
            height = JOINTS[child].position[1]
            onward = math.copysign(BEND, height - JOINTS[parent].position[1])
            weights[child] = weights[parent] * ramp(point[1], height - onward, height + onward)
            weights[parent] -= weights[child]
        return weights

    return weigh


def make_armature() -> Any:
    armature = bpy.data.objects.new("skeleton", bpy.data.armatures.new("skeleton"))
    bpy.context.scene.collection.objects.link(armature)
    bpy.context.view_layer.objects.active = armature

    bpy.ops.object.mode_set(mode="EDIT")
    for name, joint in JOINTS.items():
        bone = armature.data.edit_bones.new(name)
        bone.head = joint.position
        bone.tail = Vector(joint.position) + Vector((0, 0.1, 0))
        if joint.parent:
            bone.parent = armature.data.edit_bones[joint.parent]
    bpy.ops.object.mode_set(mode="OBJECT")
    return armature


def add_clip(armature: Any, clip: Clip) -> None:
    animation = armature.animation_data_create()
    animation.action = bpy.data.actions.new(clip.name)

    frames = round(clip.seconds * FRAME_RATE)
    for frame in range(frames + 1):
        pose = clip.pose_at(frame / frames)
        for bone in armature.pose.bones:
            angles = [math.radians(degrees) for degrees in pose.turns.get(bone.name, (0, 0, 0))]
            bone.rotation_quaternion = Euler(angles, "ZXY").to_quaternion()
            bone.keyframe_insert("rotation_quaternion", frame=frame)
        armature.pose.bones["hips"].location = (0, -pose.drop, 0)
        armature.pose.bones["hips"].keyframe_insert("location", frame=frame)

    track = animation.nla_tracks.new()
    track.name = clip.name
    track.strips.new(clip.name, 0, animation.action)
    animation.action = None


class Figure(Model):
    def __init__(self) -> None:
        super().__init__()
        self.weights = self.mesh.verts.layers.deform.verify()

    @contextmanager
    def bound(self, weigh: Weights) -> Iterator[None]:
        """Binds what is added inside."""
        yield
        for vertex in self.mesh.verts:
            if len(vertex[self.weights]) == 0:
                for name, weight in weigh(vertex.co[:]).items():
                    vertex[self.weights][list(JOINTS).index(name)] = weight

    def export_animated(self, path: Path, clips: Sequence[Clip]) -> None:
        skin = self.to_object(path.stem)
        for name in JOINTS:
            skin.vertex_groups.new(name=name)
        skin.parent = make_armature()
        skin.modifiers.new("skeleton", "ARMATURE").object = skin.parent

        bpy.context.scene.render.fps = FRAME_RATE
        for old in list(bpy.data.actions):
            bpy.data.actions.remove(old)
        for clip in clips:
            add_clip(skin.parent, clip)
        bpy.ops.export_scene.gltf(filepath=str(path), export_yup=False, export_texcoords=False)
