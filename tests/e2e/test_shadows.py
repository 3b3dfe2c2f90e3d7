"""Shadows: where they fall, that they keep still, and that they cost nothing while nothing moves.

No scene has a sky, so a point in shadow is black.
"""

import pytest
from harness import ROOT, assert_error, long_only
from PIL import Image, ImageChops
from studio import (DEFERRED, FORWARD, LIGHT_PREPASS, NO_SKY, REALISTIC, Camera, aimed, box, floor,
                    shape)

# It shines along (1, -1, 0), so a shadow lies as far towards +X as its caster is high.
SUN_KEYS = 'light = { type = "directional" intensity = 2 shadows = true }'
SUN = f"{{ {aimed((0, 0, 0), (1, -1, 0))} {SUN_KEYS} }}" + NO_SKY
ABOVE = Camera((0, 10, 0), orthographic_height=10)
SLAB = (1, 0.02, 1)


def lamp(position, intensity=8, keys=""):
    light = f'type = "point" intensity = {intensity} range = 12 shadows = true {keys}'
    return f"{{ {aimed(position, (position[0], 0, position[2]))} light = {{ {light} }} }}"


def counts(shot):
    return tuple(shot.stats[f"shadow_{name}"] for name in ("maps", "maps_redrawn", "casters"))


def largest_difference(left, right):
    return max(high for _, high in ImageChops.difference(left, right).getextrema())


@pytest.mark.parametrize("config", REALISTIC)
def test_each_kind_of_surface_casts_the_shadow_that_it_should(studio, config):
    half_cut = Image.new("RGBA", (16, 16), "white")
    half_cut.paste((255, 255, 255, 0), (0, 0, 8, 16))
    studio.write({
        "half.png": half_cut,
        "cut.material": 'alpha = "mask" base_color_texture = "half.png"',
        "glass.material": 'alpha = "blend" base_color = [1 1 1 0.25]',
    })
    casters = (
        box((-2, 2, -4), SLAB)
        + box((-2, 2, -2), SLAB, mesh_keys="cast_shadows = false")
        + box((-2, 2, 0), SLAB, mesh_keys="light_sets = [1]")
        + shape("plane", (-2, 2, 2), material="cut.material")
        + box((-2, 2, 4), SLAB, "glass.material")
        + box((-497, 500, 0), SLAB)  # Far behind the camera.
    )
    shot = studio.shoot(floor() + SUN + casters, ABOVE, config)
    lit = shot.light_at((3, 0, 3))

    assert lit > 0.3
    assert shot.light_at((0, 0, -4)) < 0.02 * lit
    assert shot.light_at((0, 0, -2)) == pytest.approx(lit, rel=0.05)
    assert shot.light_at((0, 0, 0)) == pytest.approx(lit, rel=0.05)
    assert shot.light_at((-0.25, 0, 2)) == pytest.approx(lit, rel=0.05)
    assert shot.light_at((0.25, 0, 2)) < 0.02 * lit
    assert shot.light_at((0, 0, 4)) == pytest.approx(0.75 * lit, rel=0.1)
    assert shot.light_at((3, 0, 0)) < 0.02 * lit


@pytest.mark.parametrize("scale", [0.01, 100])
def test_at_any_scale_there_is_no_acne_and_a_shadow_meets_its_caster(studio, scale):
    def at(*point):
        return tuple(scale * number for number in point)

    scene = box(at(0, -0.5, 0), at(30, 1, 30)) + box(at(0, 0.5, 0), at(0.1, 1, 2)) + SUN
    camera = Camera(at(3, 4, 0), keys=f"near = {0.1 * scale} far = {100 * scale}")
    shot = studio.shoot(scene, camera, settings={"shadow_distance": 80 * scale}, size=(128, 128))
    plain = studio.shoot(scene, camera, settings={"shadows": False}, size=(128, 128))

    assert shot.light_at(at(0.1, 0, 0)) < 0.01 < 0.3 < plain.light_at(at(0.1, 0, 0))
    assert shot.light_at(at(0.9, 0, 0)) < 0.01
    for rows in ((0, 0, 128, 36), (0, shot.pixel_of(at(1.2, 0, 0))[1], 128, 128)):
        assert largest_difference(shot.picture.crop(rows), plain.picture.crop(rows)) <= 2
    assert counts(plain) == (0, 0, 0)


def test_a_long_shadow_crosses_every_cascade_and_fades_at_the_distance(studio):
    wall = box((-2, 1.5, -20), (0.2, 3, 80))
    camera = Camera((0, 1.5, 0), (0, 0, -6), fov=40)
    shot = studio.shoot(floor(side=120) + wall + SUN, camera, settings={"shadow_distance": 20},
                        size=(96, 256))

    assert all(shot.light_at((0, 0, -step / 4)) < 0.005 for step in range(10, 64))
    assert 0.03 < shot.light_at((0, 0, -18.8)) < 0.8 * shot.light_at((0, 0, -25))


@pytest.mark.parametrize("config", [FORWARD, DEFERRED, *long_only(LIGHT_PREPASS)])
def test_a_point_light_has_no_seams_and_a_spot_casts_too(studio, config):
    # The lamp is 1 up, so the bottom face of its cube ends 1 out, and the slab shades 0.5 to 1.5.
    point = lamp((-2, 1, 0), 3) + box((-1.5, 0.5, 0.5), (0.5, 0.01, 0.5))
    spot_keys = 'type = "spot" intensity = 10 outer_angle = 30 shadows = true light_sets = [1]'
    spot = f"{{ {aimed((3, 3, -3), (3, 0, -3))} light = {{ {spot_keys} }} }}"
    spot += box((3, 0, -3), (3, 0.01, 3), mesh_keys="light_sets = [1]")
    spot += box((3.25, 2, -3), (0.2, 0.01, 0.2), mesh_keys="light_sets = [1]")
    scene = floor() + NO_SKY + point + spot
    shot = studio.shoot(scene, ABOVE, config, size=(192, 192))
    plain = studio.shoot(scene, ABOVE, config, size=(192, 192), settings={"shadow_lights": 0})

    for step in range(-4, 5):
        assert shot.light_at((-1 + step / 20, 0, 1)) < 0.005
        assert shot.light_at((-1, 0, 1 + step / 20)) < 0.005
    assert plain.light_at((-1, 0, 1)) > 0.1
    clear = (0, 0, 96, 96)
    assert largest_difference(shot.picture.crop(clear), plain.picture.crop(clear)) <= 2

    assert shot.light_at((3.75, 0, -3)) < 0.005 < 0.1 < shot.light_at((2.25, 0, -3))
    assert counts(shot)[0] == 6 + 1


def test_no_light_leaks_into_a_closed_room(studio):
    # The cascades are those of a full-size view, whose texels are 2 cm in the far corner.
    room = "".join(
        box(tuple(side * 2 * (axis == i) for i in range(3)),
            tuple(0.2 if axis == i else 4.2 for i in range(3)))
        for axis in range(3) for side in (-1, 1)
    )
    sun = f"{{ {aimed((-3, 4, 2), (0, 0, 0))} {SUN_KEYS} }}" + NO_SKY
    scene = room + sun + lamp((2.6, 0.5, -1), 5)
    camera = Camera((-1.5, 0, 1.9), (1, 0, -2), fov=90)
    shot = studio.shoot(scene, camera, settings={"shadow_sun_size": 2048}, size=(256, 256))

    assert counts(shot)[0] == 4 + 6
    assert shot.picture.getbbox() is None


def test_the_filter_sets_the_width_of_an_edge_in_each_view(studio):
    script = """return { draw = function()
        local views = { { shadow_filter = "hard" }, { shadow_filter = "low" }, {},
                        { shadow_filter = "high" }, { sun_shadows = false } }
        for i, settings in ipairs(views) do
            cir.render.world(cir.world.current(), cir.entity.find("camera"), "default",
                             { area = { 0, (i - 1) / 5, 1, 1 / 5 }, settings = settings })
        end
    end }"""
    scene = floor() + SUN + box((-4, 2, 0), (4, 0.02, 4))
    settings = {"shadow_sun_size": 256, "shadow_cascades": 1}
    camera = Camera((0, 10, 0), orthographic_height=0.125)
    shot = studio.shoot(scene, camera, settings=settings, size=(256, 80), script=script)

    rows = [[shot.picture.getpixel((x, y))[0] for x in range(256)] for y in range(8, 80, 16)]
    lit = rows[0][-1]
    widths = [sum(0 < value < lit - 1 for value in row) for row in rows]
    assert [row[0] for row in rows] == pytest.approx([0, 0, 0, 0, lit], abs=1)
    assert 0 < widths[0] < widths[1] < widths[2] < widths[3] and widths[4] == 0


def test_a_displaced_surface_casts_from_where_it_has_sunk_to(studio):
    studio.write({
        "black.png": Image.new("L", (4, 4)),
        "sunk.material": 'relief = "displacement" height_texture = "black.png" height_scale = 1',
    })
    shot = studio.shoot(floor() + SUN + shape("plane", (-3, 3, 0), material="sunk.material"), ABOVE)

    assert shot.light_at((-1, 0, 0)) < 0.01 < 0.3 < shot.light_at((0, 0, 0))


def test_the_most_important_of_many_lights_have_the_maps(studio):
    dim = "".join(lamp((i % 10 - 5, 1, -4 - i // 10), 0.001) for i in range(100))
    scene = floor() + NO_SKY + dim + lamp((0, 4, 2), 20) + box((1, 2, 2), SLAB)
    shot = studio.shoot(scene, ABOVE, settings={"shadow_lights": 3, "shadow_budget": 0})

    assert shot.light_at((2.5, 0, 2)) < 0.02 * shot.light_at((-2.5, 0, 2))
    assert counts(shot)[0] == 3 * 6


def test_a_camera_that_slides_sees_the_same_edges(studio):
    scene = floor(side=60) + SUN + box((0, 1, 0), keys="rotation = [20 30 0]")
    settings = {"shadow_sun_size": 256}

    def shoot(x):
        camera = Camera((x, 10, 0), (x, 0, 0), orthographic_height=6)
        return studio.shoot(scene, camera, settings=settings).picture

    # 16 pixels to a metre.
    before, after = shoot(0), shoot(7 / 16)
    assert largest_difference(before.crop((7, 0, 96, 96)), after.crop((0, 0, 89, 96))) <= 6


CHANGES = """
local game = {}
function game.init(state) state.tick = 0 end
function game.update(state)
    state.tick = state.tick + 1
    %s
end
return game
"""
STATIC = "static = true"
YARD = (
    box((0, -0.5, 0), (20, 1, 20), keys=STATIC)
    + box((-2, 2, -2), SLAB, keys=f'name = "roof" {STATIC}')
    + box((-2, 2, 0), SLAB, keys=STATIC)
    + box((-2, 2, 2), SLAB, keys='name = "kite"')
    + SUN
)
FLY = 'cir.entity.set_position(cir.entity.find("kite"), { -2 + state.tick / 10, 2, 2 })'
ONE_CASCADE = {"shadow_cascades": 1}


def test_a_still_scene_draws_no_casters(studio):
    shot = studio.shoot(YARD + lamp((3, 3, 3), 0.01), ABOVE, size=(48, 48), frames=70)

    assert counts(shot) == (4 + 6, 0, 0)
    assert shot.light_at((0, 0, 2)) < 0.01 < shot.light_at((2, 0, 2))


def test_only_what_moves_is_redrawn_and_a_static_change_reaches_the_cache(studio):
    removal = 'if state.tick == 10 then cir.entity.destroy(cir.entity.find("roof")) end'
    shot = studio.shoot(YARD, ABOVE, settings=ONE_CASCADE, script=CHANGES % (FLY + removal),
                        frames=20)

    assert counts(shot) == (1, 1, 1)
    assert shot.light_at((2, 0, 2)) < 0.01
    assert all(shot.light_at((step / 10, 0, 2)) > 0.3 for step in range(-5, 13))
    assert shot.light_at((0, 0, 0)) < 0.01 < shot.light_at((0, 0, -2))


def test_a_scene_with_no_such_light_has_no_maps(studio):
    shot = studio.shoot(YARD.replace("shadows = true", ""), ABOVE)

    assert counts(shot) == (0, 0, 0)
    assert shot.light_at((0, 0, 0)) > 0.3


TWO_VIEWS = """
function game.draw()
    cir.render.world(cir.world.current(), cir.entity.find("other"), "default")
    cir.render.world(cir.world.current(), cir.entity.find("camera"), "default")
end
return game
"""


def test_each_view_has_its_cascades_and_they_share_a_lamp(studio):
    other = f'{{ name = "other" {aimed((6, 3, 6), (0, 0, 0))} camera = {{}} }}'
    script = (CHANGES % FLY.replace("/ 10", "/ 1000")).replace("return game", TWO_VIEWS)
    spot = lamp((-2, 4, 2), 0.01, "outer_angle = 20").replace("point", "spot")
    shot = studio.shoot(YARD + other + spot, ABOVE, settings=ONE_CASCADE, script=script, frames=4)

    # The kite is drawn once for each view's cascade, and once for the spot.
    assert counts(shot) == (4, 3, 3)
    assert shot.light_at((0, 0, 2)) < 0.01 < shot.light_at((2, 0, 2))


def test_a_cache_of_another_size_and_a_misspelt_setting_name_their_lines(cirrate, project):
    part = (ROOT / "core/pipelines/parts/shadows.render_config").read_text()
    part = part.replace('cache" format = "D16" width = 6144', 'cache" format = "D16" width = 512')
    part = part.replace('budget = "shadow_budget"', 'budget = "shadow_bugdet"')
    project.write({
        "project.sjson": 'render_config = "own.render_config"',
        "own.render_config": part + f'extend = "{FORWARD}"',
    })
    log = cirrate("build", project.root, status=1).stderr

    def line_of(text):
        return part[: part.index(text)].count("\n") + 1

    assert_error(log, "own.render_config", line_of('cache = "'), "same format, width and height")
    assert_error(log, "own.render_config", line_of("shadow_bugdet"), "shadow_budget")
