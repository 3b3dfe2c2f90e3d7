"""The Cirrate tab of the 3D viewport's sidebar."""

import textwrap
from typing import Any

import bpy

from . import fields, operators, schema, settings
from .live import GAME, session
from .problems import Problem
from .project import project_of
from .sjson import Table

MOST_MESSAGES = 6
CHARACTER_WIDTH = 6.4
MARGIN = 64
LABEL_SHARE = 0.42
NARROW = 320


def width_of(context: Any) -> float:
    return float(context.region.width / context.preferences.system.ui_scale)


def draw_message(layout: Any, context: Any, text: str, icon: str) -> None:
    """A label does not wrap by itself."""
    room = width_of(context) - MARGIN
    column = layout.column(align=True)
    column.alert = icon == "CANCEL"
    column.scale_y = 0.8
    for index, line in enumerate(textwrap.wrap(text, max(16, int(room / CHARACTER_WIDTH)))):
        column.label(text=line, icon=icon if index == 0 else "BLANK1", translate=False)


def draw_fault(layout: Any, context: Any, fault: str) -> None:
    if fault:
        draw_message(layout, context, fault[0].upper() + fault[1:], "CANCEL")


class SidebarPanel:
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Cirrate"


class CIRRATE_PT_level(SidebarPanel, bpy.types.Panel):
    bl_label = "Level"

    def draw(self, context: Any) -> None:
        form = self.layout.column()
        form.use_property_split = True
        form.use_property_decorate = False
        form.prop(context.scene.cirrate, "project")
        form.prop(context.scene.cirrate, "level")
        self.layout.prop(context.scene.cirrate, "export_on_save")

        try:
            project = project_of(context.scene)
        except Problem as problem:
            draw_message(self.layout, context, str(problem), "INFO")
            return

        self.layout.label(text=f"{project.root.name}/{project.level}", icon="FILE")
        self.draw_buttons(context)
        self.draw_messages(context)

    def draw_buttons(self, context: Any) -> None:
        column = self.layout.column()
        column.operator("cirrate.export", text="Export", icon="EXPORT")
        is_shown = operators.shows_engine(context)
        column.operator("cirrate.show", icon="SHADING_RENDERED", depress=is_shown)

        row = column.row(align=True)
        game = session.links.get(GAME)
        if game is None:
            row.operator("cirrate.play", icon="PLAY")
            row.operator("cirrate.attach", icon="LINKED")
        else:
            row.label(text="Starting" if game.connection is None else "Linked", icon="LINKED")
            row.operator("cirrate.stop", icon="SNAP_FACE")

    def draw_messages(self, context: Any) -> None:
        messages = [(text, "CANCEL") for text in session.errors + session.engine_problems()]
        messages += [(text, "ERROR") for text in session.warnings]
        for text, icon in messages[:MOST_MESSAGES]:
            draw_message(self.layout, context, text, icon)
        if len(messages) > MOST_MESSAGES:
            self.layout.label(text=f"And {len(messages) - MOST_MESSAGES} more")


def draw_field(row: Any, context: Any, group: Any, name: str) -> None:
    """A vector takes one line, not Blender's three. Where room is short, a label goes above."""
    described = group.bl_rna.properties[name]
    row.use_property_split = False
    if width_of(context) < NARROW and described.type == "BOOLEAN":
        row.prop(group, name)
        return

    if width_of(context) < NARROW:
        halves = row.column(align=True)
        halves.label(text=described.name)
    else:
        halves = row.split(factor=LABEL_SHARE)
        label = halves.row()
        label.alignment = "RIGHT"
        label.label(text=described.name)
    halves.row(align=True).prop(group, name, text="")


def remove_button(layout: Any, component: str, field: str, icon: str) -> None:
    button = layout.operator("cirrate.remove", text="", icon=icon, emboss=False)
    button.component = component
    button.field = field


class CIRRATE_PT_entity(SidebarPanel, bpy.types.Panel):
    bl_label = "Entity"

    def draw(self, context: Any) -> None:
        thing = context.object
        if thing is None:
            self.layout.label(text="Select an object")
            return

        self.layout.use_property_split = True
        self.layout.use_property_decorate = False
        form = self.layout.column()
        form.prop(thing.cirrate, "unit")
        root = fields.project_root()
        draw_fault(form, context, schema.fault_of(schema.UNIT_FIELD, thing.cirrate.unit, root))
        form.prop(thing.cirrate, "tags")
        form.prop(thing.cirrate, "static")

        row = self.layout.row(align=True)
        row.operator("cirrate.add_component", icon="ADD")
        row.operator("cirrate.reload_schema", text="", icon="FILE_REFRESH")
        draw_fault(self.layout, context, fields.load_failure)
        for component, typed in settings.components_of(thing).items():
            self.draw_component(context, component, typed)

    def draw_component(self, context: Any, component: str, typed: Table) -> None:
        box = self.layout.box()
        header = box.row(align=True)
        header.use_property_split = False
        group = None
        if component in schema.components:
            group = getattr(context.object.cirrate_fields, component)
            icon = "DISCLOSURE_TRI_RIGHT" if group.is_folded else "DISCLOSURE_TRI_DOWN"
            header.prop(group, "is_folded", text="", icon=icon, emboss=False)
        header.label(text=schema.title(component))
        remove_button(header, component, "", "X")

        if group is None:
            draw_message(box, context, "Not known. It is exported as it is", "INFO")
        elif not group.is_folded:
            self.draw_fields(box.column(), context, component, typed)

    def draw_fields(self, form: Any, context: Any, component: str, typed: Table) -> None:
        group = getattr(context.object.cirrate_fields, component)
        root = fields.project_root()
        described: dict[str, Table | None] = {**schema.fields_of(component)}
        if component in schema.OPEN_COMPONENTS:
            described[fields.OTHER_KEYS] = None

        for name, field in described.items():
            fault = fields.rejected.get((context.object.name, component, name), ("", ""))[1]
            if not fault and field is not None:
                fault = schema.fault_of(field, typed.get(name), root)

            row = form.row(align=True)
            row.alert = bool(fault)
            draw_field(row, context, group, fields.property_name(name))
            if name in typed:
                remove_button(row, component, name, "LOOP_BACK")
            else:
                row.label(icon="BLANK1")
            draw_fault(form, context, fault)


CLASSES = (CIRRATE_PT_level, CIRRATE_PT_entity)


def register() -> None:
    for each in CLASSES:
        bpy.utils.register_class(each)


def unregister() -> None:
    for each in reversed(CLASSES):
        bpy.utils.unregister_class(each)
