"""Cirrate's add-on for Blender: export, components, and a live link. See docs/tools/blender.md."""

from . import fields, live, operators, panels, settings, viewport

bl_info = {
    "name": "Cirrate",
    "description": "Export levels to the Cirrate engine, and see them in it while you work",
    "author": "The Cirrate authors",
    "blender": (3, 4, 0),
    "location": "3D Viewport > Sidebar > Cirrate",
    "category": "Game Engine",
}


def register() -> None:
    settings.register()
    operators.register()
    panels.register()
    fields.register()
    live.register()
    viewport.register()


def unregister() -> None:
    viewport.unregister()
    live.unregister()
    fields.unregister()
    panels.unregister()
    operators.unregister()
    settings.unregister()
