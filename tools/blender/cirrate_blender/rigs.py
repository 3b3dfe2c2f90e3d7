"""Exports an armature with its meshes and actions, through Blender's own glTF exporter."""

import tempfile
from pathlib import Path
from typing import Any

import bpy

from . import glb
from .problems import Problem

# Each version of the exporter takes those of these that it knows.
OPTIONS = {
    "export_format": "GLB",
    "export_apply": True,
    "export_image_format": "NONE",
    "use_active_collection": True,
    "use_active_scene": True,
}


def rig_of(thing: Any) -> Any:
    """The armature whose model this mesh is a part of, or None."""
    if thing.type != "MESH":
        return None
    for modifier in thing.modifiers:
        if modifier.type == "ARMATURE" and modifier.object is not None:
            return modifier.object
    return thing.parent if thing.parent_type in ("BONE", "ARMATURE") else None


def parts_of(armature: Any) -> list[Any]:
    return [each for each in bpy.data.objects if rig_of(each) == armature and not each.hide_render]


def run_exporter(things: list[Any], path: Path) -> None:
    """A collection of their own leaves the selection alone, and reaches hidden objects."""
    layer = bpy.context.view_layer
    was_active = layer.active_layer_collection
    mode = "OBJECT" if layer.objects.active is None else layer.objects.active.mode
    collection = bpy.data.collections.new("Cirrate export")
    try:
        bpy.context.scene.collection.children.link(collection)
        for thing in things:
            collection.objects.link(thing)
        layer.active_layer_collection = layer.layer_collection.children[collection.name]

        known = bpy.ops.export_scene.gltf.get_rna_type().properties.keys()
        options = {key: value for key, value in OPTIONS.items() if key in known}
        bpy.ops.export_scene.gltf(filepath=str(path), **options)
    finally:
        layer.active_layer_collection = was_active
        bpy.data.collections.remove(collection)
        if mode != "OBJECT":  # The exporter has left it.
            bpy.ops.object.mode_set(mode=mode)


def export(armature: Any) -> tuple[bytes, list[Any]]:
    """The model in the armature's own space, and the materials on it. No bytes if it has none."""
    parts = parts_of(armature)
    if not parts:
        return b"", []

    window = bpy.context.window or bpy.context.window_manager.windows[0]
    with tempfile.TemporaryDirectory(prefix="cirrate-") as folder:
        path = Path(folder, "rig.glb")
        try:
            with bpy.context.temp_override(window=window):
                run_exporter([armature, *parts], path)
        except (RuntimeError, AttributeError, KeyError) as error:
            raise Problem(
                f'Blender\'s glTF exporter failed on "{armature.name}". Check that its add-on is '
                f"enabled. {error}"
            ) from error
        document, binary = glb.unpack(path.read_bytes())

    # The entity has the armature's place, so the model must not have it too.
    for index in document["scenes"][0]["nodes"]:
        node = document["nodes"][index]
        if node.get("name") == armature.name:
            for key in ("translation", "rotation", "scale", "matrix"):
                node.pop(key, None)

    on_parts = {slot.material for part in parts for slot in part.material_slots} - {None}
    by_name = {material.name: material for material in on_parts}
    used = [each for each in document.get("materials", []) if each.get("name") in by_name]
    materials = [by_name[each["name"]] for each in used]
    for entry, material in zip(used, materials):
        entry["name"] = material.name_full
    return glb.pack(document, binary), materials
