"""The models and materials of an export. Each is made once, and kept until Blender changes it."""

from dataclasses import dataclass, field
from typing import Any

import bpy

from . import meshes, rigs, sjson
from .images import Images
from .materials import Translation
from .project import HEADER, Contents, Names, Project

# How bpy.data finds a block: by its name, and its library's path.
Key = tuple[str, str | None]


@dataclass
class Export:
    """All that a scene comes to. For an `.import` file, it has only the `materials` line."""

    files: dict[str, Contents] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


@dataclass
class Model:
    path: str
    contents: bytes
    materials: dict[Key, str]  # Their paths.
    settings: str
    is_rig: bool


def key_of(block: Any) -> Key:
    return block.name, None if block.library is None else block.library.filepath


def shape_owner(thing: Any) -> Any:
    """Objects that show one mesh unchanged share a model."""
    has_own_materials = any(slot.link == "OBJECT" for slot in thing.material_slots)
    is_shared = thing.type == "MESH" and not thing.modifiers and not has_own_materials
    return thing.data if is_shared else thing


def identity(block: Any) -> str:
    return f"{type(block).__name__} {block.name_full}"


class Assets:
    def __init__(self, project: Project) -> None:
        self.names = Names(project)
        self.images = Images(project, self.names)
        self.models: dict[str, Model] = {}

    def forget_shape(self, thing: Any) -> None:
        """Rigs stay: each pose changes their meshes, and exporting one takes Blender over."""
        if thing.type != "ARMATURE":
            self.models.pop(identity(shape_owner(thing)), None)

    def forget_all_shapes(self) -> None:
        self.models = {key: model for key, model in self.models.items() if model.is_rig}

    def forget_outdated(self) -> None:
        """The models with a material that has been renamed or deleted."""
        named = {key for model in self.models.values() for key in model.materials}
        if lost := {key for key in named if bpy.data.materials.get(key) is None}:
            self.models = {
                key: model for key, model in self.models.items() if lost.isdisjoint(model.materials)
            }

    def model_of(self, thing: Any, depsgraph: Any) -> str:
        """Makes an object's model if need be, and gives its key in `models`."""
        owner = shape_owner(thing)
        key = identity(owner)
        if key in self.models:
            return key

        if thing.type == "ARMATURE":
            contents, materials = rigs.export(thing)
        else:
            contents, materials = meshes.export(owner.name, thing.evaluated_get(depsgraph))
        paths = {each.name_full: self.material_path(each) for each in materials}
        self.models[key] = Model(
            self.names.path_for(key, "models", owner.name, ".glb"),
            contents,
            {key_of(each): paths[each.name_full] for each in materials},
            sjson.pairs({"materials": paths}) if paths else "",
            thing.type == "ARMATURE",
        )
        return key

    def material_path(self, material: Any) -> str:
        return self.names.path_for(identity(material), "materials", material.name, ".material")

    def add_files(self, export: Export, model_keys: set[str]) -> None:
        """Each file comes before those that name it, so a running game never misses one."""
        models = [self.models[key] for key in sorted(model_keys)]
        materials = {key: path for model in models for key, path in model.materials.items()}
        for key, path in materials.items():
            translation = Translation(bpy.data.materials[key], self.images)
            text = HEADER + sjson.pairs(translation.material(), "\n") + "\n"
            export.files |= translation.files | {path: text}
            export.warnings += translation.warnings

        for model in models:
            export.files[model.path] = model.contents
            export.files[model.path + ".import"] = model.settings
