"""Turns a scene into a level, and each collection that it instances into a unit."""

from collections.abc import Iterable, Iterator
from typing import Any

import bpy
from mathutils import Vector

from . import entities, rigs, settings, sjson
from .assets import Assets, Export, identity
from .entities import Entity, Surroundings
from .materials import Translation
from .project import HEADER, Project

INDENT = "    "


def rendered_objects(layer: Any) -> Iterator[Any]:
    """Those of a view layer's collection, and of all that are enabled below it."""
    if not layer.exclude and not layer.collection.hide_render:
        yield from layer.collection.objects
        for child in layer.children:
            yield from rendered_objects(child)


def instanced_objects(collection: Any) -> Iterator[Any]:
    yield from collection.objects
    for child in collection.children:
        if not child.hide_render:
            yield from instanced_objects(child)


def choose(things: Iterable[Any]) -> set[Any]:
    """Those that become entities. A rig's meshes are in its model instead."""
    chosen = {thing for thing in things if not thing.hide_render or thing.cirrate.components}
    if not any(thing.type == "ARMATURE" for thing in chosen):
        return chosen
    return {thing for thing in chosen if rigs.rig_of(thing) not in chosen}


def family_of(chosen: set[Any]) -> dict[Any, list[Any]]:
    """Each one's children, in order of name. The roots are under None."""
    children: dict[Any, list[Any]] = {}
    for thing in sorted(chosen, key=lambda each: str(each.name_full)):
        parent = thing.parent
        while parent is not None and parent not in chosen:
            parent = parent.parent
        children.setdefault(parent, []).append(thing)
    return children


def has_component(things: set[Any], name: str) -> bool:
    having_any = (thing for thing in things if thing.cirrate.components)
    return any(name in settings.components_of(thing) for thing in having_any)


class Exporter:
    """Keeps what it has made, so that a live link pays only for what has changed."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.assets = Assets(project)
        self.entities: dict[str, dict[Any, Entity]] = {}  # By object, and then by where it is.

    def note_changes(self, depsgraph: Any) -> None:
        for update in depsgraph.updates:
            block = update.id.original
            if isinstance(block, bpy.types.Object):
                self.entities.pop(block.name_full, None)
                if update.is_updated_geometry:
                    self.assets.forget_shape(block)
            elif isinstance(block, bpy.types.Mesh):
                self.assets.models.pop(identity(block), None)
            elif isinstance(block, bpy.types.Image):
                self.assets.images.forget()

    def note_undo(self) -> None:
        self.entities.clear()
        self.assets.forget_all_shapes()
        self.assets.images.forget()

    def export(self, scene: Any, depsgraph: Any) -> Export:
        self.assets.forget_outdated()
        chosen = choose(rendered_objects(depsgraph.view_layer.layer_collection))

        # A player start spawns nobody in a world that has a camera.
        camera = None if has_component(chosen, "player_start") else scene.camera
        walk = Walk(self, Surroundings(self.project, self.assets, scene, depsgraph, camera))
        lines = list(walk.lines(family_of(chosen), None, Vector(), 1))
        if scene.world is not None and not has_component(chosen, "sky"):
            lines.append(walk.sky_line(scene.world))

        export = walk.export
        self.assets.add_files(export, walk.models)
        export.files |= walk.units
        export.files[self.project.level] = "\n".join([HEADER + "entities = [", *lines, "]\n"])
        export.warnings = list(dict.fromkeys(export.warnings))
        export.errors = list(dict.fromkeys(export.errors))
        return export

    def entity(self, thing: Any, parent: Any, origin: Any, around: Surroundings) -> Entity:
        known = self.entities.setdefault(thing.name_full, {})
        place = origin[:] if parent is None else (parent.name_full, parent.cirrate.static)
        entity = known.get(place)

        # Lights and cameras are few, and follow from more than their objects.
        if (
            entity is None
            or entity.errors
            or (entity.model and entity.model not in self.assets.models)
            or thing.type in ("LIGHT", "CAMERA")
        ):
            entity = known[place] = entities.describe(thing, parent, origin, around)
        return entity


class Walk:
    """One pass over the scene."""

    def __init__(self, exporter: Exporter, around: Surroundings) -> None:
        self.exporter = exporter
        self.around = around
        self.export = Export()
        self.models: set[str] = set()
        self.units: dict[str, str] = {}
        self.unit_paths: dict[Any, str] = {}

    def lines(
        self, family: dict[Any, list[Any]], parent: Any, origin: Any, depth: int
    ) -> Iterator[str]:
        indent = INDENT * depth
        for thing in family.get(parent, []):
            keys = self.keys_of(thing, parent, origin)
            if thing in family:
                yield f"{indent}{{ {keys} children = ["
                yield from self.lines(family, thing, origin, depth + 1)
                yield f"{indent}] }}"
            else:
                yield f"{indent}{{ {keys} }}"

    def keys_of(self, thing: Any, parent: Any, origin: Any) -> str:
        entity = self.exporter.entity(thing, parent, origin, self.around)
        self.export.warnings += entity.warnings
        self.export.errors += entity.errors
        if entity.model and self.around.assets.models[entity.model].contents:
            self.models.add(entity.model)

        collection = entities.instanced_collection(thing)
        if collection is None or thing.cirrate.unit:
            return entity.text
        return f"{entity.text} unit = {sjson.write(self.unit_of(collection))}"

    def unit_of(self, collection: Any) -> str:
        if collection in self.unit_paths:
            return self.unit_paths[collection]

        path = self.around.assets.names.path_for(
            identity(collection), "units", collection.name, ".unit"
        )
        self.unit_paths[collection] = path
        family = family_of(choose(instanced_objects(collection)))
        lines = list(self.lines(family, None, collection.instance_offset, 1))
        name = sjson.pairs({"name": collection.name})
        self.units[path] = "\n".join([HEADER + name, "children = [", *lines, "]\n"])
        return path

    def sky_line(self, world: Any) -> str:
        translation = Translation(world, self.around.assets.images)
        keys = sjson.pairs({"id": "(world)", "name": world.name, "sky": translation.sky()})
        self.export.files |= translation.files
        self.export.warnings += translation.warnings
        return f"{INDENT}{{ {keys} }}"
