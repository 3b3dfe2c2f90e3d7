"""Looks around a running level with `render.visibility` on and off, and compares the two.

    with survey_of(release, project, entities) as survey:
        tally = survey.wander([(0, 1, 0)], count=50, seed=1)
        assert not tally.differences
"""

import os
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from harness import Cirrate, Project
from PIL import Image, ImageChops
from remote import Remote, serve

Point = Sequence[float]

# The level's first entity.
CAMERA = '{ name = "surveyor" camera = { fov = 75 } }'

PROJECT = 'level = "start.level" script = "main.lua" render_config = "survey.render_config"'

# Baked light is removed, since it would change between two pictures while it is being baked.
SCRIPT = """
    return { init = function()
        for _, entity in ipairs(cir.entity.all_with("baked_light")) do
            cir.entity.remove(entity, "baked_light")
        end
    end }
"""

# Colour and distance, so that a missing wall shows even against another of the same material.
FILES = {
    "main.lua": SCRIPT,
    "survey.render_config": """
        global_resources = [
            { name = "depth" format = "D32F" hint_needs_clearing = true }
            { name = "color" format = "R8G8B8A8" hint_needs_clearing = true }
        ]
        layer_configs = { default = [
            { name = "unlit" render_targets = "color" depth_stencil_target = "depth"
              sort = "FRONT_BACK" }
            { name = "mix" resource_generator = "mix" }
        ] }
        resource_generators = { mix = { modifiers = [
            { type = "fullscreen_pass" shader = "survey.frag" outputs = "back_buffer"
              inputs = { color = "color" depth = { resource = "depth" filter = "nearest" } } }
        ] } }
        viewports = { default = { layer_config = "default" } }
    """,
    "survey.frag": """#version 450
        #include "core/shaders/frame.glsl"
        layout(location = 0) in vec2 uv;
        layout(location = 0) out vec4 mixed;
        uniform sampler2D color;
        uniform sampler2D depth;
        void main()
        {
            float metres = -view_position_at(uv, texture(depth, uv).r).z;
            mixed = vec4(texture(color, uv).rg, fract(log2(metres)), 1.0);
        }
    """,
}


def between(start: Point, end: Point, share: float) -> Point:
    return [round(a + (b - a) * share, 3) for a, b in zip(start, end)]


@dataclass
class Look:
    picture: Image.Image
    stats: dict[str, Any]


@dataclass
class Tally:
    views: int = 0
    drawn: int = 0  # Triangles, over all views.
    in_frustum: int = 0
    differences: list[str] = field(default_factory=list)

    def share_removed(self) -> float:
        """Of those that are in the frustum."""
        return 1 - self.drawn / self.in_frustum


class Survey:
    def __init__(self, remote: Remote, folder: Path) -> None:
        self.remote = remote
        self.path = folder / "view.png"
        self.name = folder.parent.name
        self.camera = remote("entity.find", "surveyor")

    def stand(self, eye: Point, target: Point) -> None:
        self.remote("entity.set_position", self.camera, list(eye))
        self.remote("entity.look_at", self.camera, list(target))

    def look(self, uses_visibility: bool = True) -> Look:
        self.remote("variable.set", "render.visibility", uses_visibility)
        self.remote("engine.screenshot", str(self.path))
        with Image.open(self.path) as file:
            return Look(file.convert("RGB"), self.remote("engine.stats"))

    def wait_for_visibility(self) -> None:
        """A game that is driven by the socket does not wait for it by itself."""

        def is_final() -> bool:
            self.look()
            return all(bake["state"] == "final" for bake in self.remote("resource.bakes"))

        self.remote.game.wait_until(is_final, "the maps' visibility")

    def compare(self, tally: Tally, eye: Point, target: Point) -> None:
        self.stand(eye, target)
        culled, whole = self.look(True), self.look(False)
        tally.views += 1
        tally.drawn += culled.stats["triangles"]
        tally.in_frustum += whole.stats["triangles"]

        difference = ImageChops.difference(culled.picture, whole.picture)
        if difference.getbbox():
            count = sum(any(pixel) for pixel in difference.getdata())
            tally.differences.append(f"{count} pixels in {difference.getbbox()}: {eye} to {target}")
            self.keep(culled.picture, whole.picture, len(tally.differences))

    def keep(self, culled: Image.Image, whole: Image.Image, number: int) -> None:
        """With CIRRATE_TEST_PICTURES set, leaves both pictures in that folder."""
        if folder := os.environ.get("CIRRATE_TEST_PICTURES"):
            Path(folder).mkdir(parents=True, exist_ok=True)
            culled.save(Path(folder) / f"{self.name}_{number}_on.png")
            whole.save(Path(folder) / f"{self.name}_{number}_off.png")

    def find_wall(self, eye: Point, chance: random.Random) -> Point:
        """In a random direction. Gives the eye itself if there is none."""
        far = [at + chance.gauss(0, spread) for at, spread in zip(eye, (50, 10, 50))]
        hit = self.remote("physics.raycast", list(eye), far)
        return hit["position"] if hit else eye

    def step(self, eye: Point, chance: random.Random) -> Point:
        """Goes part of the way to a wall, if a player's head would have room there."""
        point = between(eye, self.find_wall(eye, chance), chance.uniform(0.3, 1))
        return eye if self.remote("physics.overlap", {"radius": 0.3}, point) else point

    def wander(self, starts: Sequence[Point], count: int, seed: int) -> Tally:
        """Walkers set out from each start, and take turns to look in a random direction. Every
        fifth look is from right beside a wall, and its triangles are not counted."""
        chance = random.Random(seed)
        walkers = list(starts)
        tally = Tally()
        for i in range(count):
            eye = walkers[i % len(walkers)]
            for _ in range(6):
                eye = self.step(eye, chance)
            walkers[i % len(walkers)] = eye

            is_close = i % 5 == 4
            if is_close:
                eye = between(eye, self.find_wall(eye, chance), chance.uniform(0.9, 1))
            target = [round(at + chance.gauss(0, spread), 3) for at, spread in zip(eye, (3, 1, 3))]
            self.compare(Tally(differences=tally.differences) if is_close else tally, eye, target)
        return tally

    def count_all_triangles(self) -> int:
        self.remote("entity.set", self.camera, "camera.orthographic_height", 2000)
        self.stand((0, 500, 1), (0, 0, 0))
        count = self.look(False).stats["triangles"]
        self.remote("entity.set", self.camera, "camera.orthographic_height", 0)
        return count


@contextmanager
def survey_of(cirrate: Cirrate, project: Project, entities: str, *flags: str) -> Iterator[Survey]:
    """A --render-config among the flags replaces the survey's own."""
    project.write(FILES)
    project.write(
        {
            "project.sjson": PROJECT,
            "start.level": f"entities = [ {CAMERA} {entities} ]",
        }
    )
    arguments = ("run", project.root, "--headless", "--paused", "--size", "96x64", *flags)
    with serve(cirrate, *arguments) as remote:
        survey = Survey(remote, cirrate.new_folder())
        survey.wait_for_visibility()
        yield survey
        assert remote("engine.stats")["validation_errors"] == 0, remote.game.log()
