"""A render engine whose Rendered shading is the picture of a `cirrate run --edit`."""

import json
import struct
import time
from collections.abc import Iterator
from typing import Any

import bpy
import gpu
import numpy
from gpu_extras.batch import batch_for_shader
from mathutils import Matrix

from . import live
from .link import Link, Process
from .live import session
from .problems import Problem
from .project import Project, project_of
from .view import View, view_of

ENGINE = "CIRRATE"
FRAME_RATE = 60
IDLE_SECONDS = 0.25
RETRY_SECONDS = 1.0

# An engine that dies this often with no picture between is not started again.
MOST_STARTS = 3

SRGB = numpy.arange(256, dtype=numpy.float32) / 255
LINEAR = numpy.where(SRGB <= 0.04045, SRGB / 12.92, ((SRGB + 0.055) / 1.055) ** 2.4)


def texture_of(frame: bytes) -> Any:
    """A frame is "CIRF", the length of a JSON header, that header, and rows of RGBA."""
    start = 8 + struct.unpack_from("<I", frame, 4)[0]
    header = json.loads(frame[8:start])
    pixels = LINEAR[numpy.frombuffer(frame, numpy.uint8, offset=start)]
    pixels[3::4] = 1
    data = gpu.types.Buffer("FLOAT", len(pixels), pixels)
    return gpu.types.GPUTexture((header["width"], header["height"]), format="RGBA16F", data=data)


def draw_texture(texture: Any, corners: tuple[float, float, float, float]) -> None:
    left, bottom, right, top = corners
    shader = gpu.shader.from_builtin("IMAGE")
    vertices = {
        "pos": [(left, top, 0), (right, top, 0), (left, bottom, 0), (right, bottom, 0)],
        "texCoord": [(0, 0), (1, 0), (0, 1), (1, 1)],
    }
    with gpu.matrix.push_pop(), gpu.matrix.push_pop_projection():
        gpu.matrix.load_identity()
        gpu.matrix.load_projection_matrix(Matrix.Identity(4))
        shader.bind()
        shader.uniform_sampler("image", texture)
        batch_for_shader(shader, "TRI_STRIP", vertices).draw(shader)


class Picture:
    """The engine behind one region. Drawing says what is wanted, and the timer asks for it."""

    def __init__(self) -> None:
        self.project: Project | None = None
        self.start_count = 0
        self.retry_at = 0.0
        self.wanted: View | None = None
        self.asked: View | None = None
        self.frame: bytes | None = None
        self.texture: Any = None

    def draw(self, context: Any) -> None:
        self.wanted = view_of(context.region, context.region_data, context.space_data)
        if self.texture is None and self.frame is not None:
            self.texture = texture_of(self.frame)
        if self.texture is not None:
            draw_texture(self.texture, self.wanted.corners)

    def start(self) -> None:
        """If the scene cannot be exported yet, this raises a Problem, and is tried again."""
        self.retry_at = time.monotonic() + RETRY_SECONDS
        self.asked = None
        project = session.prepare()
        process = Process(project.root, ["--edit"])
        session.start(self, Link(process, lambda link: link.call("editor.show", project.level)))
        self.start_count += 1

    def keep_running(self) -> None:
        project = project_of(bpy.context.scene)
        if project != self.project:
            session.stop(self)
            self.project = project
            self.start_count = 0

        link = session.links.get(self)
        if link is not None and link.process is not None and link.has_ended:
            session.errors = [link.process.failure() or "The engine ended"]
            session.stop(self)
        may_start = self.start_count < MOST_STARTS and time.monotonic() > self.retry_at
        if may_start and self not in session.links:
            self.start()

    def update(self) -> bool:
        """Gives whether there is a new frame."""
        link = session.links.get(self)
        if link is None or link.connection is None:
            return False

        if link.is_idle and self.wanted is not None and self.wanted != self.asked:
            if self.asked is None or self.asked.size != self.wanted.size:
                link.call("editor.size", *self.wanted.size)
            link.call("editor.camera", self.wanted.camera)
            if self.asked is None:
                link.call("socket.send_frames", FRAME_RATE, "raw")
            self.asked = self.wanted

        frame = link.connection.frame
        if frame is None or frame is self.frame:
            return False
        self.frame = frame
        self.texture = None
        self.start_count = 0
        return True


pictures: dict[int, Picture] = {}  # By their regions' addresses.


def rendered_regions() -> Iterator[Any]:
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            is_rendered = area.type == "VIEW_3D" and area.spaces.active.shading.type == "RENDERED"
            if is_rendered and window.scene.render.engine == ENGINE:
                yield from (region for region in area.regions if region.type == "WINDOW")


def tick() -> float:
    regions = {region.as_pointer(): region for region in rendered_regions()}
    for address in pictures.keys() - regions.keys():
        session.stop(pictures.pop(address))

    before = session.summary()
    for address, picture in pictures.items():
        try:
            picture.keep_running()
        except Problem as problem:
            session.errors = str(problem).splitlines()
        if picture.update():
            regions[address].tag_redraw()
    if session.summary() != before:
        live.redraw_panels()
    return live.BUSY_SECONDS if pictures else IDLE_SECONDS


class CirrateRenderEngine(bpy.types.RenderEngine):
    bl_idname = ENGINE
    bl_label = "Cirrate"
    bl_use_eevee_viewport = True
    bl_use_shading_nodes_custom = False

    def render(self, depsgraph: Any) -> None:
        self.report({"ERROR"}, "Cirrate draws only in the viewport. Render with another engine")

    def view_update(self, context: Any, depsgraph: Any) -> None:
        """Blender requires this. The live link hears of changes by itself."""

    def view_draw(self, context: Any, depsgraph: Any) -> None:
        picture = pictures.setdefault(context.region.as_pointer(), Picture())
        picture.draw(context)
        waiting = session.errors[0] if session.errors else "Starting the engine"
        self.update_stats("Cirrate", waiting if picture.frame is None else "")


def eevee_panels() -> list[Any]:
    """Materials, lights, cameras and the world are edited as they are for Eevee."""
    return [
        panel
        for panel in bpy.types.Panel.__subclasses__()
        if any("EEVEE" in engine for engine in getattr(panel, "COMPAT_ENGINES", ()))
        and getattr(panel, "bl_context", "") not in ("render", "view_layer")
    ]


def register() -> None:
    bpy.utils.register_class(CirrateRenderEngine)
    for panel in eevee_panels():
        panel.COMPAT_ENGINES.add(ENGINE)
    bpy.app.timers.register(tick, persistent=True)


def unregister() -> None:
    if bpy.app.timers.is_registered(tick):
        bpy.app.timers.unregister(tick)
    pictures.clear()
    for panel in eevee_panels():
        panel.COMPAT_ENGINES.discard(ENGINE)
    bpy.utils.unregister_class(CirrateRenderEngine)
