"""Views with areas, over one another and on textures; their own settings; switching configs."""

import pytest
from harness import BLACK, BLUE, GREEN, RED, assert_error, files_in, long_only, srgb
from studio import DEFERRED, FORWARD, LIGHT_PREPASS, NO_SKY, Camera, box, floor, linear

CONFIG = """
settings = { shade = 0.25 }
global_resources = [ { name = "depth" format = "D32F" } ]
layer_configs = {
    default = [ { name = "unlit" render_targets = "back_buffer" depth_stencil_target = "depth" } ]
    flat = [ { name = "flat" resource_generator = "flat" } ]
}
resource_generators = { flat = { modifiers = [
    { type = "fullscreen_pass" shader = "flat.frag" outputs = "back_buffer" }
] } }
viewports = { default = { layer_config = "default" } flat = { layer_config = "flat" } }
"""

FLAT = """#version 450
layout(location = 0) out vec4 color;
uniform Values { float shade; vec2 viewport_size; };
void main() { color = vec4(shade, viewport_size / 128.0, 1.0); }"""

FILES = {
    "views.render_config": CONFIG,
    "flat.frag": FLAT,
    "red.material": "base_color = [1 0 0 1]",
    "green.material": "base_color = [0 1 0 1]",
    "blue.material": "base_color = [0 0 1 1]",
}


def stage(x, material, lens, scale=(1, 1, 1)):
    """A box far from any other, and a camera that sees two metres from bottom to top."""
    camera = f"{{ position = [{x} 0 3] camera = {{ orthographic_height = 2 {lens} }} }}"
    return box((x, 0, 0), scale, material) + camera


def shoot(studio, entities, lens="", **options):
    studio.write(FILES)
    camera = Camera((0, 0, 3), orthographic_height=2, keys=lens)
    return studio.shoot(entities, camera, "views.render_config", size=(128, 64), **options)


def colors(shot, *pixels):
    return [shot.picture.getpixel(pixel)[:3] for pixel in pixels]


def test_cameras_split_the_screen_and_draw_over_one_another(studio):
    entities = (
        box(material="red.material")
        + stage(100, "blue.material", "area = [0.75 0 0.25 1] order = 1", (0.5, 0.25, 1))
        + stage(200, "green.material", "area = [0.5 0 0.5 1]")
    )
    shot = shoot(studio, entities, "area = [0 0 0.5 1]")

    # A metre is 32 pixels both ways, so the boxes are square, around the middles of their halves.
    assert colors(shot, (17, 17), (46, 46), (14, 32), (32, 14)) == [RED, RED, BLACK, BLACK]
    assert colors(shot, (81, 17), (110, 46), (78, 32)) == [GREEN, GREEN, BLACK]
    assert colors(shot, (106, 32), (118, 32), (106, 24), (124, 32)) == [BLUE, BLUE, GREEN, BLACK]
    assert [each["view"] for each in shot.stats["passes"]] == [1, 2, 3]


def test_a_camera_with_an_unknown_viewport_is_named(studio):
    project = 'level = "a.level" render_config = "views.render_config"'
    studio.write(FILES | {"project.sjson": project})
    studio.write({"a.level": 'entities = [ { name = "map" camera = { viewport = "falt" } } ]'})
    log = studio.cirrate.draw("run", studio.project.root, status=1).log
    assert_error(log, "views.render_config", mentions='the camera "map" draws nothing')
    assert 'did you mean "flat"' in log


def test_a_setting_that_the_config_lacks_warns_once_and_the_view_is_drawn(studio):
    script = """return { draw = function()
        cir.render.world(cir.world.current(), cir.entity.find("camera"), "flat",
                         { settings = { bloom = 1, shade = 0.75 } })
    end }"""
    shot = shoot(studio, "", script=script, frames=4)
    assert linear(colors(shot, (9, 9))[0][0]) == pytest.approx(0.75, abs=0.01)
    (line,) = shot.log.splitlines()
    assert "warning: " in line and 'no setting "bloom"' in line
    assert shot.stats["errors"] == 0


def test_a_scripts_area_in_pixels_is_an_error_at_its_line(studio):
    script = """return { draw = function()
        local options = { area = { 640, 0, 640, 720 } }
        cir.render.world(cir.world.current(), cir.entity.find("camera"), "flat", options)
    end }"""
    log = shoot(studio, "", script=script, status=1).log
    assert "main.lua:3" in log and "not pixels" in log


def test_a_monitor_shows_this_frame_and_sees_its_own_last_one(studio):
    studio.write(
        {
            "feed.view_texture": "width = 64 height = 64",
            "monitor.material": 'base_color_texture = "feed.view_texture"',
        }
    )
    entities = (
        box(scale=(2, 2, 1), material="monitor.material")
        + box((100, 0, -2), (2, 2, 1), "green.material")
        + stage(100, "monitor.material", 'texture = "feed.view_texture"')
    )

    # The watched monitor is half as wide as the picture, so each frame fills one more ring.
    rings = (40, 32), (52, 32), (64, 32)
    assert colors(shoot(studio, entities, frames=1), *rings) == [GREEN, BLACK, BLACK]
    assert colors(shoot(studio, entities, frames=2), *rings) == [GREEN, GREEN, BLACK]


def test_the_manuals_menu_goes_over_a_game_whose_monitor_shows_it_too(studio):
    script = """return {
        init = function(state)
            state.menu = cir.world.create()
            local game = cir.world.use(state.menu)
            cir.entity.spawn("", { mesh = { model = "core/models/cube", material = "red.material" },
                                   position = { 0, 0, -50 } })
            state.camera = cir.entity.spawn("", { camera = { orthographic_height = 2 } })
            cir.world.use(game)
        end,
        draw = function(state)
            cir.render.world(cir.world.current(), cir.entity.find("camera"), "default")
            cir.render.world(state.menu, state.camera, "menu")
            cir.render.world(state.menu, state.camera, "menu", { texture = "feed.view_texture" })
        end,
    }"""
    studio.write(FILES | files_in("viewports.md") | {"wall.material": "emissive = [0 0.25 0]"})
    entities = box((0, 0, -1), (9, 9, 1), "wall.material") + NO_SKY
    entities += box((-1.25, 0, 0), material="monitor.material")
    camera = Camera((0, 0, 3), orthographic_height=2)
    shot = studio.shoot(entities, camera, "menu.render_config", size=(128, 64), script=script)

    # The menu's box is farther from its camera than the wall is, and covers it all the same.
    seen = colors(shot, (64, 32), (100, 32), (24, 32), (11, 32))
    assert seen[:2] == [RED, srgb(0, 0.25, 0)]
    assert seen[2][0] > 230 and seen[3] == BLACK


def test_a_view_has_its_own_size_and_settings_and_empty_areas_harm_nothing(studio):
    script = """return { draw = function()
        local function draw(options)
            cir.render.world(cir.world.current(), cir.entity.find("camera"), "flat", options)
        end
        draw({ area = { 0, 0, 0.25, 1 } })
        draw({ area = { 0.25, 0, 0.5, 0.5 }, settings = { shade = 0.75 } })
        draw({ area = { 0.875, 0, 0.25, 1 } })
        for _, area in ipairs({ { 0, 0, 0, 0 }, { 0, 0, -1, 1 }, { 2, 0, 1, 1 }, { 0, 0, 0 / 0, 1 },
                                { 0, 0, 0.001, 1 }, { -math.huge, 0, math.huge, 1 } }) do
            draw({ area = area })
        end
    end }"""
    shot = shoot(studio, "", script=script, settings={"shade": 0.5})

    seen = colors(shot, (16, 32), (64, 16), (64, 48), (120, 32))
    expected = [0.5, 0.25, 0.5] + [0.75, 0.5, 0.25] + [0, 0, 0] + [0.5, 0.25, 0.5]
    assert [linear(each) for color in seen for each in color] == pytest.approx(expected, abs=0.01)


def test_set_values_outlast_a_switch_of_config_until_they_are_reset(studio):
    other = """extend = "views.render_config"
    settings = { shade = 0.125 }
    viewports = { default = { layer_config = "flat" } }"""
    script = """return { draw = function()
        cir.render.set_config("other.render_config")
        if %s and cir.render.config() == "other.render_config" then
            cir.render.reset_setting("shade")
        end
    end }"""
    studio.write({"other.render_config": other})
    for resets, expected in ("false", 0.25), ("true", 0.125):
        shot = shoot(studio, "", script=script % resets, settings={"shade": 0.25}, frames=6)
        assert linear(colors(shot, (9, 9))[0][0]) == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize("config", [DEFERRED, *long_only(FORWARD, LIGHT_PREPASS)])
def test_half_of_the_screen_is_what_a_screen_of_that_size_would_be(studio, config):
    entities = floor() + box((0, 0.5, 0)) + "{ rotation = [-40 30 0] light = { shadows = true } }"
    entities += '{ position = [1 1 1] light = { type = "point" range = 3 } }'
    alone = studio.shoot(entities, Camera((2, 2, 3)), config, size=(48, 64))
    camera = Camera((2, 2, 3), keys="area = [0.5 0 0.5 1]")
    half = studio.shoot(entities, camera, config, size=(96, 64))
    assert half.picture.crop((48, 0, 96, 64)).tobytes() == alone.picture.tobytes()
