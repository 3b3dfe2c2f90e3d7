"""Turns one object into the keys of an entity."""

import math
from dataclasses import dataclass, field
from typing import Any

from . import axes, implied, rigs, schema, settings, sjson
from .assets import Assets
from .project import Project
from .sjson import Table


@dataclass
class Entity:
    text: str = ""  # Its keys, less `children`.
    model: str = ""  # A key in Assets.models, even if that model is empty.
    warnings: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


@dataclass
class Surroundings:
    project: Project
    assets: Assets
    scene: Any
    depsgraph: Any
    camera: Any  # The object that the game looks through, or None.


def instanced_collection(thing: Any) -> Any:
    return thing.instance_collection if thing.instance_type == "COLLECTION" else None


def own_components(thing: Any, entity: Entity, around: Surroundings) -> dict[str, Table]:
    """Those that an object has by its type."""
    if thing.cirrate.unit:
        return {}
    if thing.type == "LIGHT" and not thing.hide_render:
        return {"light": {}}
    if thing == around.camera:
        return {"camera": {}}
    if thing.type not in (*implied.MESH_TYPES, "ARMATURE"):
        return {}

    entity.model = around.assets.model_of(thing, around.depsgraph)
    model = around.assets.models[entity.model]
    hidden = {"hidden": True} if thing.hide_render else {}
    return {"mesh": {"model": model.path} | hidden} if model.contents else {}


def component_keys(thing: Any, entity: Entity, around: Surroundings) -> Table:
    own = own_components(thing, entity, around)
    typed = settings.components_of(thing)
    evaluated = thing.evaluated_get(around.depsgraph)

    keys = {}
    for name in own | typed:
        fields = typed.get(name, {})
        followed = implied.fields_of(evaluated, name, fields, around.scene)
        keys[name] = own.get(name, {}) | followed | fields
    for name, fields in typed.items():
        for key, described in schema.fields_of(name).items():
            # A unit may have the value that its override lacks.
            is_checked = key in fields or not thing.cirrate.unit
            fault = schema.fault_of(described, fields.get(key), around.project.root)
            if fault and is_checked:
                entity.errors.append(f"{schema.title(name)}, {schema.title(key)}: {fault}")
    return keys


def general_keys(thing: Any, entity: Entity, around: Surroundings) -> Table:
    keys: Table = {}
    if unit := thing.cirrate.unit:
        keys["unit"] = unit
        if fault := schema.fault_of(schema.UNIT_FIELD, unit, around.project.root):
            entity.errors.append(f"Unit: {fault}")
    if tags := thing.cirrate.tags.replace(",", " ").split():
        keys["tags"] = tags
    if thing.cirrate.static:
        keys["static"] = True
    return keys


def check(thing: Any, evaluated: Any, parent: Any, matrix: Any, entity: Entity) -> None:
    if not all(math.isfinite(number) for row in matrix for number in row):
        entity.errors.append("its transform is not a number")
    if thing.cirrate.static and parent is not None and not parent.cirrate.static:
        entity.errors.append(f'it is static, so its parent "{parent.name}" must be too')
    if axes.is_sheared(matrix):
        entity.warnings.append("its parent's scale shears it, which is lost. Apply that scale")
    if thing.modifiers and not evaluated.is_evaluated:
        entity.warnings.append("its modifiers are left out while it is disabled in viewports")
    if thing.type == "ARMATURE":
        for part in (each for each in rigs.parts_of(thing) if each.cirrate.components):
            entity.warnings.append(f'the components of its mesh "{part.name}" belong on it instead')
    if evaluated.is_instancer and instanced_collection(thing) is None:
        entity.warnings.append("its instances are left out. Make them real")


def describe(thing: Any, parent: Any, origin: Any, around: Surroundings) -> Entity:
    entity = Entity()
    evaluated = thing.evaluated_get(around.depsgraph)
    evaluated_parent = None if parent is None else parent.evaluated_get(around.depsgraph)
    matrix = axes.local_matrix(evaluated, evaluated_parent, origin)
    check(thing, evaluated, parent, matrix, entity)

    keys = {"name": thing.name} | general_keys(thing, entity, around) | axes.pose_keys(matrix)
    if thing.library is not None:
        keys["id"] = thing.name_full
    entity.text = sjson.pairs(keys | component_keys(thing, entity, around))
    entity.warnings = [f'"{thing.name}": {text}' for text in entity.warnings]
    entity.errors = [f'"{thing.name}": {text}' for text in entity.errors]
    return entity
