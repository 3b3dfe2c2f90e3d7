"""What the add-on keeps in the preferences, on a scene and on an object."""

import json
from typing import Any

import bpy
from bpy.props import BoolProperty, PointerProperty, StringProperty

from .sjson import Table

# Blender reads properties from annotations. Written as a table, they are also valid for mypy.


def note_edit(self: Any, context: Any) -> None:
    """Blender does not count an add-on's property as a change, and the live link must see it."""
    self.id_data.update_tag()


class Preferences(bpy.types.AddonPreferences):
    bl_idname = __package__

    __annotations__ = {
        "program": StringProperty(
            name="Program",
            description="The cirrate program. If this is empty, it is looked for in PATH",
            subtype="FILE_PATH",
        ),
    }

    def draw(self, context: Any) -> None:
        self.layout.prop(self, "program")


class CirrateScene(bpy.types.PropertyGroup):
    __annotations__ = {
        "project": StringProperty(
            name="Project",
            description="The project's folder. If this is empty, the one that holds this file",
            subtype="DIR_PATH",
        ),
        "level": StringProperty(
            name="Level",
            description="The level's path in the project. If this is empty, this file's name",
        ),
        "export_on_save": BoolProperty(
            name="Export on Save", description="Export whenever this file is saved"
        ),
    }


class CirrateObject(bpy.types.PropertyGroup):
    __annotations__ = {
        # JSON, so that the file needs no schema to load, and keeps components of other versions.
        "components": StringProperty(options={"HIDDEN"}, update=note_edit),
        "unit": StringProperty(
            name="Unit",
            description="A .unit file to place here. The object only stands in for it",
            update=note_edit,
        ),
        "tags": StringProperty(
            name="Tags", description="Words that scripts find it by", update=note_edit
        ),
        "static": BoolProperty(
            name="Static", description="The game may not move it", update=note_edit
        ),
    }


def components_of(thing: Any) -> dict[str, Table]:
    """Each of an object's components, with the fields that the artist has set."""
    try:
        components = json.loads(thing.cirrate.components or "{}")
    except ValueError:
        return {}
    if not isinstance(components, dict):
        return {}
    return {name: fields for name, fields in components.items() if isinstance(fields, dict)}


def set_components(thing: Any, components: dict[str, Table]) -> None:
    thing.cirrate.components = json.dumps(components) if components else ""


CLASSES = (Preferences, CirrateScene, CirrateObject)


def register() -> None:
    for each in CLASSES:
        bpy.utils.register_class(each)
    bpy.types.Scene.cirrate = PointerProperty(type=CirrateScene)
    bpy.types.Object.cirrate = PointerProperty(type=CirrateObject)


def unregister() -> None:
    del bpy.types.Object.cirrate
    del bpy.types.Scene.cirrate
    for each in reversed(CLASSES):
        bpy.utils.unregister_class(each)
