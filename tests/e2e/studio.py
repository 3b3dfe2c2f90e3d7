"""Takes pictures of small scenes, for tests that reason about what a pixel must show.

    def test_a_box_shades_the_floor(studio):
        shot = studio.shoot(FLOOR + box((0, 1, 0)) + SUN, camera=Camera((0, 6, 6)), config=DEFERRED)
        assert shot.light_at((0, 0, 0)) < 0.5 * shot.light_at((3, 0, 0))

Every picture is drawn with validation. All tests share one project folder, emptied between them,
so that each of the built-in shaders is compiled once. The sanitisers take most of a picture's time,
so they watch one in four, which the test's name decides. In a long run they watch all.
"""

import os
import shutil
import zlib
from dataclasses import dataclass
from math import asin, atan2, degrees, dist, radians, tan
from pathlib import Path

from harness import Frame, Project

FORWARD = "core/pipelines/forward.render_config"
DEFERRED = "core/pipelines/deferred.render_config"
LIGHT_PREPASS = "core/pipelines/light_prepass.render_config"
TOON = "core/pipelines/toon.render_config"
CLASSIC = "core/pipelines/classic.render_config"
REALISTIC = (FORWARD, DEFERRED, LIGHT_PREPASS)
LIT = (*REALISTIC, TOON, CLASSIC)

NO_SKY = "{ sky = { intensity = 0 } }"


def vector(numbers):
    return "[" + " ".join(str(number) for number in numbers) + "]"


def linear(channel):
    """The light that an 8-bit value of the back buffer stands for."""
    value = channel / 255
    return value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4


def dot(left, right):
    return sum(a * b for a, b in zip(left, right))


def cross(left, right):
    return tuple(left[i - 2] * right[i - 1] - left[i - 1] * right[i - 2] for i in range(3))


def towards(start, end):
    return tuple((b - a) / dist(start, end) for a, b in zip(start, end))


def aimed(start, end):
    """The keys of an entity that stands at `start` and faces `end`."""
    x, y, z = towards(start, end)
    rotation = (degrees(asin(y)), degrees(atan2(-x, -z)) if x or z else 0, 0)
    return f"position = {vector(start)} rotation = {vector(rotation)}"


def shape(model, position=(0, 0, 0), scale=(1, 1, 1), material=None, mesh_keys="", keys=""):
    """An entity that shows one of the built-in models."""
    mesh = f'model = "core/models/{model}" {mesh_keys}'
    if material is not None:
        mesh += f' material = "{material}"'
    return f"{{ position = {vector(position)} scale = {vector(scale)} mesh = {{ {mesh} }} {keys} }}"


def box(*arguments, **options):
    return shape("cube", *arguments, **options)


def floor(material=None, side=20):
    """Its top is at y = 0."""
    return box((0, -0.5, 0), (side, 1, side), material)


@dataclass(frozen=True)
class Camera:
    eye: tuple
    target: tuple = (0, 0, 0)
    fov: float = 60
    orthographic_height: float = 0
    keys: str = ""

    def entity(self):
        lens = f"fov = {self.fov} orthographic_height = {self.orthographic_height} {self.keys}"
        return f'{{ name = "camera" {aimed(self.eye, self.target)} camera = {{ {lens} }} }}'

    def pixel_of(self, point, size):
        ahead = towards(self.eye, self.target)
        level = cross(ahead, (0, 1, 0))
        right = towards((0, 0, 0), level) if any(level) else (1, 0, 0)
        offset = tuple(b - a for a, b in zip(self.eye, point))

        seen = self.orthographic_height or 2 * tan(radians(self.fov / 2)) * dot(offset, ahead)
        scale = size[1] / seen
        return (
            int(size[0] / 2 + dot(offset, right) * scale),
            int(size[1] / 2 - dot(offset, cross(right, ahead)) * scale),
        )


@dataclass
class Shot(Frame):
    camera: Camera

    def pixel_of(self, point):
        return self.camera.pixel_of(point, self.picture.size)

    def color_at(self, point):
        """The 8-bit colour where a point of the world is seen."""
        return self.picture.getpixel(self.pixel_of(point))

    def light_at(self, point):
        """The mean of its channels, as linear light."""
        return sum(linear(channel) for channel in self.color_at(point)) / 3


class Studio:
    def __init__(self, cirrate, release, root, name):
        self.cirrate = cirrate
        self.release = release
        self.project = Project(root)
        self.name = name
        self.count = 0
        for path in root.iterdir():
            if path.is_file():
                path.unlink()
            elif path.name != ".cirrate":
                shutil.rmtree(path)

    def write(self, files):
        self.project.write(files)

    def shoot(self, entities, camera, config=FORWARD, settings=None, size=(96, 96), **options):
        """`settings` are the config's. The options are `script`, `flags` and those of `draw`."""
        script = options.pop("script", None)
        project = 'level = "start.level"' + (' script = "main.lua"' if script else "")
        level = f"entities = [ {camera.entity()} {entities} ]"
        self.write({"project.sjson": project, "start.level": level, "main.lua": script or ""})

        flags = ["--render-config", config, "--size", f"{size[0]}x{size[1]}", "--validate"]
        for name, value in (settings or {}).items():
            text = str(value).lower() if isinstance(value, bool) else value
            flags += ["--set", f"render.{name}={text}"]
        flags += options.pop("flags", [])

        self.count += 1
        frame = self.program().draw("run", self.project.root, *flags, **options)
        self.keep(frame.picture)
        assert frame.stats["validation_errors"] == 0, frame.log
        return Shot(**vars(frame), camera=camera)

    def program(self):
        turn = zlib.crc32(self.name.encode()) + self.count
        is_watched = turn % 4 == 0 or os.environ.get("CIRRATE_TEST_LONG")
        return self.cirrate if is_watched else self.release

    def keep(self, picture):
        """With CIRRATE_TEST_PICTURES set, leaves each picture in that folder, to be looked at."""
        if folder := os.environ.get("CIRRATE_TEST_PICTURES"):
            Path(folder).mkdir(parents=True, exist_ok=True)
            picture.save(Path(folder) / f"{self.name.replace('/', '_')}_{self.count}.png")
