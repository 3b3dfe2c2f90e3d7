"""The add-on's commands."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import EnumProperty, StringProperty

from . import fields, schema, settings, viewport
from .live import GAME, session
from .problems import Problem
from .project import PROJECT_FILE


class Action:
    """An operator whose `act` may raise a Problem."""

    report: Any

    def act(self, context: Any) -> None:
        raise NotImplementedError

    def execute(self, context: Any) -> set[str]:
        try:
            self.act(context)
        except Problem as problem:
            self.report({"ERROR"}, str(problem))
            return {"CANCELLED"}
        return {"FINISHED"}


class CIRRATE_OT_export(Action, bpy.types.Operator):
    """Write the scene into the project as a level, with its units, models and materials"""

    bl_idname = "cirrate.export"
    bl_label = "Export Level"

    def act(self, context: Any) -> None:
        written_count = session.export(is_saving=True)
        for warning in session.warnings:
            self.report({"WARNING"}, warning)
        self.report({"INFO"}, f"Exported. Files changed: {written_count}")


class CIRRATE_OT_play(Action, bpy.types.Operator):
    """Export, run the game in this level, and send it each change"""

    bl_idname = "cirrate.play"
    bl_label = "Play"

    def act(self, context: Any) -> None:
        session.play()


class CIRRATE_OT_attach(Action, bpy.types.Operator):
    """Send each change to a game that is running with --port-file"""

    bl_idname = "cirrate.attach"
    bl_label = "Attach"

    __annotations__ = {"filepath": StringProperty(name="Port File", subtype="FILE_PATH")}

    def invoke(self, context: Any, event: Any) -> set[str]:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def act(self, context: Any) -> None:
        session.attach(Path(bpy.path.abspath(self.filepath)))


class CIRRATE_OT_stop(Action, bpy.types.Operator):
    """End the game that Play started, or let an attached one go back to the exported files"""

    bl_idname = "cirrate.stop"
    bl_label = "Stop"

    def act(self, context: Any) -> None:
        session.stop(GAME)


class CIRRATE_OT_show(Action, bpy.types.Operator):
    """Show the engine's picture in this viewport, or go back to Blender's"""

    bl_idname = "cirrate.show"
    bl_label = "Engine View"

    @classmethod
    def poll(cls, context: Any) -> bool:
        return context.space_data is not None and context.space_data.type == "VIEW_3D"

    def act(self, context: Any) -> None:
        scene = context.scene
        if shows_engine(context):
            context.space_data.shading.type = "SOLID"
            if before := scene.pop("cirrate_before", None):
                scene.render.engine, scene.view_settings.view_transform = before.split("\n")
            return

        if scene.render.engine != viewport.ENGINE:
            before = f"{scene.render.engine}\n{scene.view_settings.view_transform}"
            scene["cirrate_before"] = before

        # The engine has tone-mapped its picture already.
        scene.view_settings.view_transform = "Standard"
        scene.render.engine = viewport.ENGINE
        context.space_data.shading.type = "RENDERED"


def shows_engine(context: Any) -> bool:
    is_rendered = context.space_data.shading.type == "RENDERED"
    return bool(is_rendered and context.scene.render.engine == viewport.ENGINE)


class CIRRATE_OT_reload_schema(Action, bpy.types.Operator):
    """Ask the engine for its components again, with those of the project's plug-ins"""

    bl_idname = "cirrate.reload_schema"
    bl_label = "Reload Components"

    def act(self, context: Any) -> None:
        root = fields.project_root()
        fields.load(root if root is not None and (root / PROJECT_FILE).exists() else None)
        if fields.load_failure:
            raise Problem(fields.load_failure)


# Blender keeps no copy of the text of a menu's items.
menu_items: list[tuple[str, str, str]] = []


def list_components(self: Any, context: Any) -> list[tuple[str, str, str]]:
    items = [
        (name, schema.title(name), described.get("doc", "").removesuffix("."))
        for name, described in sorted(schema.components.items())
    ]
    if items != menu_items:
        menu_items[:] = items
    return menu_items


class ComponentAction(Action):
    bl_options = {"REGISTER", "UNDO"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        return context.object is not None and context.object.library is None


class CIRRATE_OT_add_component(ComponentAction, bpy.types.Operator):
    """Give each selected object one of the engine's components"""

    bl_idname = "cirrate.add_component"
    bl_label = "Add Component"
    bl_property = "component"

    __annotations__ = {"component": EnumProperty(name="Component", items=list_components)}

    def invoke(self, context: Any, event: Any) -> set[str]:
        context.window_manager.invoke_search_popup(self)
        return {"RUNNING_MODAL"}

    def act(self, context: Any) -> None:
        for thing in {context.object, *context.selected_editable_objects}:
            components = settings.components_of(thing)
            components.setdefault(self.component, {})
            settings.set_components(thing, components)


class CIRRATE_OT_remove(ComponentAction, bpy.types.Operator):
    bl_idname = "cirrate.remove"
    bl_label = "Remove"

    __annotations__ = {"component": StringProperty(), "field": StringProperty()}

    @classmethod
    def description(cls, context: Any, properties: Any) -> str:
        return "Go back to the default" if properties.field else "Remove this component"

    def act(self, context: Any) -> None:
        components = settings.components_of(context.object)
        if self.field:
            components.get(self.component, {}).pop(self.field, None)
        else:
            components.pop(self.component, None)
        fields.rejected.pop((context.object.name, self.component, self.field), None)
        settings.set_components(context.object, components)


CLASSES = (
    CIRRATE_OT_export,
    CIRRATE_OT_play,
    CIRRATE_OT_attach,
    CIRRATE_OT_stop,
    CIRRATE_OT_show,
    CIRRATE_OT_reload_schema,
    CIRRATE_OT_add_component,
    CIRRATE_OT_remove,
)


def draw_export_item(self: Any, context: Any) -> None:
    self.layout.operator(CIRRATE_OT_export.bl_idname, text="Cirrate Level (.level)")


def register() -> None:
    for each in CLASSES:
        bpy.utils.register_class(each)
    bpy.types.TOPBAR_MT_file_export.append(draw_export_item)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_export.remove(draw_export_item)
    for each in reversed(CLASSES):
        bpy.utils.unregister_class(each)
