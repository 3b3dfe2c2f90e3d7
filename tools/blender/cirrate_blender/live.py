"""The live link: keeps every linked engine showing the scene as it is now.

Blender's handlers only note what has changed. A timer exports it, and sends the text that differs
from the disk's with `content.override`.
"""

import atexit
from pathlib import Path
from typing import Any

import bpy

from .exporter import Exporter
from .link import Link, Process
from .problems import Problem
from .project import Project, project_of
from .store import Store

BUSY_SECONDS = 1 / 120
GAME = "game"


class Session:
    def __init__(self) -> None:
        self.links: dict[object, Link] = {}  # Under GAME, or a key of a viewport's.
        self.exporter: Exporter | None = None
        self.store: Store | None = None
        self.is_stale = True
        self.errors: list[str] = []
        self.warnings: list[str] = []

    def forget(self) -> None:
        """The next export makes everything afresh."""
        self.exporter = None
        self.is_stale = True

    def export(self, is_saving: bool) -> int:
        """Gives the number of files written. Raises a Problem, which it also keeps in `errors`."""
        self.is_stale = False
        try:
            return self.try_export(project_of(bpy.context.scene), is_saving)
        except (Problem, OSError) as problem:
            self.errors = str(problem).splitlines()
            raise Problem(str(problem)) from problem

    def try_export(self, project: Project, is_saving: bool) -> int:
        # Evaluating calls the handler, which may make the caches forget things.
        depsgraph = bpy.context.evaluated_depsgraph_get()
        if is_saving or self.exporter is None or self.exporter.project != project:
            self.exporter = Exporter(project)
            self.store = Store(project)
        assert self.store is not None

        export = self.exporter.export(bpy.context.scene, depsgraph)
        self.warnings = export.warnings
        written_count = self.store.take(export, is_saving)
        self.errors = []
        return written_count

    def start(self, key: object, link: Link) -> None:
        self.stop(key)
        self.links[key] = link
        if not bpy.app.timers.is_registered(tick):
            bpy.app.timers.register(tick, persistent=True)

    def stop(self, key: object) -> None:
        if link := self.links.pop(key, None):
            link.close()
            if not self.links:
                self.forget()

    def stop_all(self) -> None:
        for key in list(self.links):
            self.stop(key)

    def prepare(self) -> Project:
        """Gives a new engine the files that it needs."""
        if not self.links:
            self.forget()
        self.export(is_saving=False)
        return project_of(bpy.context.scene)

    def play(self) -> None:
        self.export(is_saving=True)
        project = project_of(bpy.context.scene)

        def open_level(link: Link) -> None:
            def replace_unless(is_loaded: bool) -> None:
                if not is_loaded:
                    link.call("level.replace", project.level, True)

            link.call("level.is_loaded", project.level, then=replace_unless)

        flags = ["--headless"] if bpy.app.background else []
        self.start(GAME, Link(Process(project.root, flags), open_level))

    def attach(self, port_file: Path) -> None:
        project = self.prepare()

        def check_level(link: Link) -> None:
            def warn_unless(is_loaded: bool) -> None:
                if not is_loaded:
                    link.problems["level"] = [f"The game had not loaded {project.level}"]

            link.call("level.is_loaded", project.level, then=warn_unless)

        self.start(GAME, Link(port_file, check_level))

    def update(self) -> None:
        if self.is_stale and any(link.is_idle for link in self.links.values()):
            try:
                self.export(is_saving=False)
            except Problem:
                pass  # The panel shows it, and the engines keep the last good scene.

        for link in self.links.values():
            link.update({} if self.store is None else self.store.unsaved)

        game = self.links.get(GAME)
        if game is not None and game.has_ended:
            if game.process is not None and (failure := game.process.failure()):
                self.errors = [failure]
            self.stop(GAME)

    def engine_problems(self) -> list[str]:
        lists = [each for link in self.links.values() for each in link.problems.values()]
        return list(dict.fromkeys(text for each in lists for text in each))

    def summary(self) -> list[object]:
        """All that the panel shows."""
        states = [(key, link.connection is None) for key, link in self.links.items()]
        return [states, self.errors, self.warnings, self.engine_problems()]


session = Session()


def redraw_panels() -> None:
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            if area.type in ("VIEW_3D", "PROPERTIES"):
                area.tag_redraw()


def tick() -> float | None:
    before = session.summary()
    session.update()
    if session.summary() != before:
        redraw_panels()
    return BUSY_SECONDS if session.links else None


def on_change(scene: Any, depsgraph: Any) -> None:
    # A render has a graph and a thread of its own.
    if session.links and depsgraph.mode == "VIEWPORT":
        session.is_stale = True
        if session.exporter is not None:
            session.exporter.note_changes(depsgraph)


def on_undo(*_: Any) -> None:
    session.is_stale = True
    if session.exporter is not None:
        session.exporter.note_undo()


def on_load(*_: Any) -> None:
    session.stop_all()
    session.errors = []
    session.warnings = []


def on_save(*_: Any) -> None:
    if bpy.context.scene.cirrate.export_on_save:
        try:
            session.export(is_saving=True)
        except Problem as problem:
            print(f"Cirrate: {problem}")


HANDLERS: dict[str, Any] = {
    "depsgraph_update_post": on_change,
    "frame_change_post": on_change,
    "undo_post": on_undo,
    "redo_post": on_undo,
    "load_pre": on_load,
    "save_post": on_save,
}


def register() -> None:
    for event, handler in HANDLERS.items():
        getattr(bpy.app.handlers, event).append(bpy.app.handlers.persistent(handler))
    atexit.register(session.stop_all)


def unregister() -> None:
    atexit.unregister(session.stop_all)
    session.stop_all()
    if bpy.app.timers.is_registered(tick):
        bpy.app.timers.unregister(tick)
    for event, handler in HANDLERS.items():
        getattr(bpy.app.handlers, event).remove(handler)
