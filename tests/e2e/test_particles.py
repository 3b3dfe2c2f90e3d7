"""What particles look like. tests/unit/fx has how they move."""

import re

import pytest
from harness import ROOT, box_of, files_in, is_near
from PIL import Image
from studio import CLASSIC, DEFERRED, FORWARD, LIGHT_PREPASS, NO_SKY, TOON, Camera, box, vector

UNLIT = "core/pipelines/unlit.render_config"
CAMERA = Camera((0, 0, 10), orthographic_height=12)
ONE = '{ type = "burst" count = 1 }'


class Gallery:
    """Effects of one system each, side by side."""

    def __init__(self, studio):
        self.studio = studio
        self.entities = []

    def add(self, position, keys, look="", controllers=ONE, kind="billboard"):
        name = f"{len(self.entities)}.effect"
        look = f'look = {{ type = "{kind}" {look} }}'
        system = f"life = 2 {keys} controllers = [{controllers}] {look}"
        self.studio.write({name: f"warm_up = 1 systems = {{ a = {{ {system} }} }}"})
        self.entities.append(f'{{ position = {vector(position)} effect = "{name}" }}')

    def square(self, position, color, look="", controllers=""):
        keys = f"size = 2 color = {vector(color)}"
        self.add(position, keys, f'sprite = "square" {look}', ONE + controllers)

    def shoot(self, others="", **options):
        shot = self.studio.shoot(" ".join(self.entities) + others, CAMERA, **options)
        assert shot.log == ""
        return shot


def test_they_are_sorted_added_softened_and_hidden(studio):
    gallery = Gallery(studio)
    gallery.square((-4, 4, 1), (1, 0, 0))
    gallery.square((-4, 4, 0), (0, 1, 0))
    gallery.square((0, 4, 0), (1, 0, 0))
    gallery.square((0, 4, 1), (0, 1, 0))
    gallery.square((4, 4, 0), (1, 0, 0))
    gallery.square((4, 4, 1), (0, 1, 0), "additive = 1")
    gallery.square((-4, 0, -1), (1, 1, 1))
    gallery.square((0, 0, 1), (1, 1, 1), "soft = 2")
    gallery.square((4, 0, 3), (1, 1, 1), "soft = 2")
    wall = box((0, 0, -0.05), (12, 3, 0.1), mesh_keys="tint = [0 0 0]")
    shot = gallery.shoot(wall, config=UNLIT)

    assert shot.color_at((-4, 4, 0)) == (255, 0, 0)
    assert shot.color_at((0, 4, 0)) == (0, 255, 0)
    assert shot.color_at((4, 4, 0)) == (255, 255, 0)
    lights = [shot.light_at((x, 0, 0)) for x in (-4, 0, 4)]
    assert lights == pytest.approx([0, 0.5, 1], abs=0.02)


def test_each_look_has_its_shape(studio):
    book = Image.new("RGB", (64, 64), "blue")
    book.paste("red", (0, 32, 32, 48))
    book.paste("lime", (0, 48, 32, 64))
    studio.write({"book.png": book, "plain.png": Image.new("RGB", (4, 4), "yellow")})

    gallery = Gallery(studio)
    flipping = 'texture = "book.png" columns = 2 rows = 2 frames_per_second = 1.935'
    gallery.add((-4, 4, 0), "size = 3", flipping)
    gallery.add((0, 4, 1), "size = 2", 'texture = "plain.png"')
    turned = '{ type = "pivot" point = [0 -0.5 0] } { type = "spin" angle = 90 }'
    gallery.square((5, 4, 0), (1, 1, 1), controllers=turned)
    moving = '{ type = "velocity" direction = [1 0 0] speed = 4 }'
    gallery.add((-4, 1, 0), "size = 0.5", 'sprite = "square" stretch = 0.5', ONE + moving, "spark")
    slowly = '{ type = "rate" per_second = 2 }' + moving
    gallery.add((-4, -1, 0), "size = 1", 'sprite = "square"', slowly, "ribbon")
    gallery.add((-4, -4, 0), "size = 2 color = [0 0 1]", 'model = "core/models/cube"', ONE, "model")
    gallery.square((0, -4, 0), (1, 1, 1), controllers='{ type = "align" to = "plane" }')
    upright = '{ type = "align" to = "axis" axis = [0 1 1.732] }'
    gallery.square((4, -4, 0), (1, 1, 1), controllers=upright)
    shot = gallery.shoot(config=UNLIT)

    assert is_near(shot.color_at((-4, 5, 0)), (255, 0, 0), 12)
    assert is_near(shot.color_at((-4, 3, 0)), (0, 255, 0), 12)
    assert is_near(shot.color_at((0, 4, 0)), (255, 255, 0), 4)
    assert shot.color_at((-4, -4, 0))[2] > 200

    covered = [(3.3, 4), (0.1, 1), (-1.9, 1), (-3.5, -1.4), (-1, -0.6), (4, -3.7)]
    clear = [(5.3, 4), (0.7, 1), (-2.5, 1), (-1, 1.5), (-1, -1.7), (0.5, -1), (0, -3.7), (4, -3.3)]
    assert [point for point in covered if shot.light_at((*point, 0)) < 0.99] == []
    assert [point for point in clear if shot.light_at((*point, 0)) > 0] == []


@pytest.mark.parametrize(
    "config, settings",
    [
        (FORWARD, {}),
        pytest.param(FORWARD, {"msaa": True}, marks=pytest.mark.long),
        pytest.param(DEFERRED, {}, marks=pytest.mark.long),
        pytest.param(LIGHT_PREPASS, {}, marks=pytest.mark.long),
        pytest.param(TOON, {}, marks=pytest.mark.long),
        pytest.param(CLASSIC, None, marks=pytest.mark.long),
    ],
)
def test_lamps_and_fog_fall_on_them(studio, config, settings):
    gallery = Gallery(studio)
    gallery.square((-4, 0, 9), (1, 1, 1), "lit = true")
    gallery.square((0, 0, 9), (1, 1, 1), "lit = true")
    gallery.square((4, 0, 9), (0, 1, 0))
    gallery.square((4, 4, -200), (0, 1, 0))
    lamp = '{ position = [-4 0 10] light = { type = "point" color = [1 0 0] range = 2.5 } }'
    fog = settings is not None and {"fog": 0.05, "fog_color": "[0 0 1]", "fog_falloff": 0}
    shot = gallery.shoot(NO_SKY + lamp, config=config, settings=fog and fog | settings)

    assert shot.color_at((-4, 0, 0))[0] > 100
    assert shot.color_at((0, 0, 0))[0] < 30
    assert shot.color_at((4, 0, 0))[1] > 180
    assert (shot.color_at((4, 4, 0))[1] < 100) == bool(fog)


def test_each_view_has_the_particles_of_its_own_world(studio):
    gallery = Gallery(studio)
    gallery.square((0, 0, 0), (1, 0, 0))
    gallery.square((0, 99, 0), (0, 1, 0))
    script = """return { init = function(state)
        cir.entity.set(cir.entity.find("camera"), "camera.area", { 0, 0, 0.5, 1 })
        state.world = cir.world.create()
        local home = cir.world.use(state.world)
        state.eye = cir.entity.create("")
        cir.entity.set_position(state.eye, { 0, 0, 5 })
        cir.entity.add(state.eye, "camera")
        cir.entity.set(state.eye, "camera.area", { 0.5, 0, 0.5, 1 })
        cir.effect.play("1.effect", { 0, 0, -1 })
        cir.world.use(home)
    end, draw = function(state)
        cir.render.world(cir.world.main(), cir.entity.find("camera"), "default")
        cir.render.world(state.world, state.eye, "default")
    end }"""
    shot = gallery.shoot(config=UNLIT, script=script)
    assert shot.picture.getpixel((24, 48)) == (255, 0, 0)
    assert shot.picture.getpixel((72, 48)) == (0, 255, 0)


def test_the_manuals_game_draws_the_same_for_any_number_of_workers(release, project):
    manual = (ROOT / "docs" / "particles.md").read_text()
    project.write(files_in("particles.md"))
    project.write({"main.lua": re.search(r"```lua\n(.*?)```", manual, re.DOTALL)[1]})
    project.write({"project.sjson": 'level = "start.level" script = "main.lua"'})
    run = ("run", project.root, "--size", "160x90", "--render-config", UNLIT)
    alone = release.draw(*run, "--workers", 1, frames=20)
    shared = release.draw(*run, "--workers", 4, frames=20)

    assert alone.log == ""
    assert box_of(alone.picture, lambda color: color[0] > color[2] + 100)
    assert box_of(alone.picture, lambda color: color[2] > color[0] + 60)
    assert alone.picture.tobytes() == shared.picture.tobytes()


def test_the_viewer_frames_an_effect(release):
    path = ROOT / "core" / "effects" / "sparks.effect"
    frame = release.draw("view", path, "--size", "96x96", frames=15)
    left, top, right, bottom = box_of(frame.picture, lambda color: color[0] > color[2] + 40)
    assert frame.log == ""
    assert 15 < right - left < 90 and 0 < top < bottom < 96


def test_a_wrong_path_is_reported_at_the_call_even_with_no_picture(release, project):
    script = """return { init = function()
        cir.effect.play("core/effects/dsut.effect", { 0, 0, 0 })
    end }"""
    project.write({"project.sjson": 'script = "main.lua"', "main.lua": script})
    log = release.simulate("run", project.root, status=1).log
    assert "main.lua:2" in log and "dsut.effect" in log
