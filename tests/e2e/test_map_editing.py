"""A map is saved, broken and unloaded under a game that draws it and bakes it."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pytest
from harness import Cirrate, Project
from mapping import box, entity, room, world
from PIL import Image, ImageStat
from remote import Remote, serve
from studio import CLASSIC, FORWARD, Camera

CAMERA = Camera((0, 3.5, 5.5), (0, 0, 0), fov=70)
SIZE = (64, 48)

# One lamp is live, so that both of a matte material's variants draw.
LEVEL = f"""entities = [
    {CAMERA.entity()}
    {{ name = "map" unit = "e1.map" }}
    {{ name = "crate" position = [4 2 -4] mesh = "core/models/cube" body = {{}} collider = {{}} }}
    {{ position = [-5 1 -5] light = {{ type = "point" range = 1.5 shadows = true }} }}
]"""


def hall(slab_x: int = -96, door_count: int = 0, quality: str = "low") -> str:
    """A slab under the lamp shades one side of the floor."""
    slab = box((slab_x - 40, -48, 48), (slab_x + 40, 48, 56))
    doors = [
        entity("func_door", box((48 * i, 160, 0), (48 * i + 32, 168, 32 + 8 * i)), angle=-1)
        for i in range(door_count)
    ]
    settings = {"baked_light.quality": quality, "baked_light.bounces": 0}
    return (
        world(room((-192, -192, 0), (192, 192, 192)), slab, **settings)
        + "".join(doors)
        + entity("light", origin=(slab_x, 0, 160), light=360)
        + entity("light", origin=(0, 160, 160), light=100, style=1)
    )


def write_game(project: Project, text: str) -> None:
    project.write({"project.sjson": 'level = "a.level"', "a.level": LEVEL, "e1.map": text})
    project.write({"textures/stone.material": "matte = true"})


class Editor:
    def __init__(self, remote: Remote, project: Project) -> None:
        self.remote = remote
        self.project = project

    def look(self) -> Image.Image:
        path = self.remote.game.folder / "view.png"
        self.remote("engine.screenshot", str(path))
        with Image.open(path) as file:
            return file.convert("L")

    def light(self) -> dict[str, Any]:
        bakes = {bake["name"]: bake for bake in self.remote("resource.bakes")}
        return bakes.get("e1.map?light", {"state": "waiting", "version": 0})

    def watch_bake(self, newer_than: int = 0) -> list[Image.Image]:
        """Gives pictures from now until one that has the final light."""
        pictures = []

        def is_final() -> bool:
            light = self.light()
            pictures.append(self.look())
            return light["state"] == "final" and light["version"] > newer_than

        self.remote.game.wait_until(is_final, "the final light")
        return pictures

    def save(self, text: str) -> list[Image.Image]:
        version = self.light()["version"]
        self.project.write({"e1.map": text}, by_rename=True)
        return self.watch_bake(version)


@contextmanager
def editing(cirrate: Cirrate, project: Project, config: str, *flags: str) -> Iterator[Editor]:
    flags += "--headless", "--size", "{}x{}".format(*SIZE), "--render-config", config, "--validate"
    with serve(cirrate, "run", project.root, *flags) as remote:
        yield Editor(remote, project)
        assert remote("engine.stats")["validation_errors"] == 0, remote.game.log()


def brightness(picture: Image.Image) -> float:
    return ImageStat.Stat(picture).mean[0]


def test_a_save_never_goes_black_and_ends_as_a_fresh_start_does(release, project):
    write_game(project, hall(-96, door_count=1))
    with editing(release, project, CLASSIC, "--paused") as editor:
        before = editor.watch_bake()[-1]
        for slab_x, door_count in (96, 3), (-96, 0), (96, 2):
            pictures = editor.save(hall(slab_x, door_count))
            assert min(map(brightness, pictures)) > brightness(before) / 2

            shaded, lit = (CAMERA.pixel_of((x / 32, 0, 0.5), SIZE) for x in (slab_x, -slab_x))
            assert pictures[-1].getpixel(shaded) < pictures[-1].getpixel(lit) / 2

            # The world's own, the crate's, and each door's.
            assert len(editor.remote("entity.all_with", "mesh")) == 2 + door_count
        assert "error" not in editor.remote.game.log()

    with editing(release, project, CLASSIC, "--paused") as editor:
        assert editor.watch_bake()[-1] == pictures[-1]


def test_nothing_is_baked_for_a_map_that_has_been_unloaded(release, project):
    write_game(project, hall())
    with editing(release, project, CLASSIC, "--paused") as editor:
        editor.look()
        assert len(editor.remote("resource.bakes")) == 2

        editor.remote("level.unload", "a.level")
        editor.look()
        assert not editor.remote("resource.bakes")


# The first frame draws the hall on a texture, and later ones only show that.
KEEPSAKE = {
    "project.sjson": 'level = "a.level" script = "main.lua"',
    "first.view_texture": "width = 64 height = 48",
    "first.material": 'unlit = true base_color_texture = "first.view_texture"',
    "main.lua": """local has_drawn = false
    return {
        init = function(state)
            local screen = { model = "core/models/cube", material = "first.material" }
            cir.entity.spawn("", { position = { 0, 100, -2 }, mesh = screen })
            state.viewer = cir.entity.spawn("", { position = { 0, 100, 0 }, camera = {} })
        end,
        draw = function(state)
            local world, hall = cir.world.current(), cir.entity.find("camera")
            if not has_drawn then
                cir.render.world(world, hall, "default", { texture = "first.view_texture" })
                has_drawn = true
            end
            cir.render.world(world, state.viewer, "default")
        end,
    }""",
}


def test_a_games_first_frame_has_its_cached_light(release, project):
    write_game(project, hall())
    project.write(KEEPSAKE)
    flags = "--size", "{}x{}".format(*SIZE), "--render-config", CLASSIC
    expected = release.draw("run", project.root, *flags).picture.convert("L")

    def is_lit_at_once() -> bool:
        with editing(release, project, CLASSIC) as editor:
            editor.remote.game.wait_until(lambda: editor.light()["version"], "a first frame")
            return editor.look() == expected

    # A busy machine may take longer to read the cache than a frame will wait.
    assert any(is_lit_at_once() for _ in range(3))


def test_baking_changes_no_state(release, project):
    write_game(project, hall(door_count=2))
    flags = "--size", "16x16", "--render-config", CLASSIC
    cold, warm = (release.draw("run", project.root, *flags, frames=20) for _ in range(2))
    unseen = release.simulate("run", project.root, frames=20)
    assert cold.stats["state_hash"] == warm.stats["state_hash"] == unseen.stats["state_hash"]

    # A rewind and a save both reach back to before this light was baked.
    write_game(project, hall(slab_x=96, door_count=2))
    save = release.scratch / "early.save"
    with editing(release, project, CLASSIC, "--paused") as editor:
        editor.remote("engine.step", 10)
        editor.remote("engine.save", str(save))
        editor.remote("engine.step", 10)
        expected = editor.remote("engine.stats")["state_hash"]

        editor.watch_bake()
        for going_back in ("engine.rewind", 10), ("engine.load", str(save)):
            editor.remote(*going_back)
            editor.remote("engine.step", 10)
            assert editor.remote("engine.stats")["state_hash"] == expected
    assert release.simulate("run", project.root, frames=20).stats["state_hash"] == expected


def meddle(editor: Editor, chance: random.Random) -> None:
    remote = editor.remote
    text = hall(chance.randrange(-96, 96), chance.randrange(4), chance.choice(["low", "high"]))
    save = str(remote.game.folder / "a.save")
    deeds = [
        lambda: editor.project.write({"e1.map": text}),
        lambda: editor.project.write({"e1.map": text}, by_rename=True),
        lambda: editor.project.write({"e1.map": text[: chance.randrange(len(text))]}),
        lambda: (editor.project / "e1.map").unlink(missing_ok=True),
        lambda: remote("level.is_loaded", "a.level") and remote("level.unload", "a.level"),
        lambda: remote("level.replace", "a.level"),
        lambda: remote("engine.restart"),
        lambda: (remote("engine.step", 2), remote("engine.rewind", 2)),  # A load clears history.
        lambda: (remote("engine.save", save), editor.look(), remote("engine.load", save)),
    ]
    chance.choices(deeds, [3, 3, 1, 1, 1, 2, 1, 1, 1])[0]()
    for _ in range(chance.randrange(4)):
        editor.look()


@pytest.mark.parametrize(
    "config, count", [(CLASSIC, 12), pytest.param(FORWARD, 200, marks=pytest.mark.long)]
)
def test_a_game_outlasts_whatever_is_done_to_its_map(cirrate, project, config, count):
    write_game(project, hall())
    chance = random.Random(count)
    with editing(cirrate, project, config) as editor:
        for _ in range(count):
            meddle(editor, chance)

        project.write({"e1.map": hall(door_count=4, quality="preview")})
        editor.remote("level.replace", "a.level")
        editor.remote.game.wait_until(
            lambda: len(editor.remote("entity.all_with", "mesh")) == 6, "the mended map"
        )
        assert brightness(editor.watch_bake()[-1]) > 20
