"""How baked light is drawn: in each pipeline, on what moves, and by style."""

from dataclasses import replace
from math import pi

import mapping
import pytest
from harness import assert_color, is_near, long_only, srgb
from studio import CLASSIC, LIT, NO_SKY, REALISTIC, TOON, Camera, box, linear

ABOVE = Camera((0, 8, 0.01), orthographic_height=10)
BAKE = '{ baked_light = { quality = "low" bounces = 0 occlusion = 0 probe_spacing = 1 } }'
BLUE_SKY = "{ sky = { zenith = [0 0 0.3] horizon = [0 0 0.3] ground = [0 0 0.3] } }"
MATERIALS = {
    "matte.material": "matte = true",
    "glass.material": 'matte = true alpha = "blend" base_color = [1 1 1 0.99]',
    "mirror.material": "metallic = 1 roughness = 0.1",
    "own.material": 'shader = "own.shader"',
    "own.shader": 'extend = "core/shaders/passes.shader" surface = "own.glsl"',
    "own.glsl": "Surface material_surface() { return plain_surface(); }",
}


def lamp(position, lux, color, keys=""):
    """It gives this many lux to the floor below it."""
    x, y, z = position
    values = f'type = "point" color = [{color}] intensity = {lux * y * y} {keys}'
    return f"{{ position = [{x} {y} {z}] light = {{ {values} }} }}"


def still(position, scale, material="matte.material"):
    return box(position, scale, material, keys="static = true")


def light_of(shot, point):
    return [linear(channel) for channel in shot.color_at(point)]


# A wall keeps a red lamp from the floor's right half. The post only makes the grid tall.
YARD = BAKE + BLUE_SKY + lamp((-3, 3, 0), 0.5 * pi, "1 0 0", 'mode = "baked" style = "lamp"')
YARD += still((0, -0.5, 0), (10, 1, 10)) + still((0, 2, 0), (0.2, 4, 10))


@pytest.mark.parametrize("config", LIT)
def test_lightmaps_and_probes_take_the_place_of_the_sky_and_of_baked_lamps(studio, config):
    studio.write(MATERIALS)
    movers = "".join(
        box((x, 0.5, z), (0.8, 0.1, 0.8), f"{material}.material")
        for x in (-3, 3)
        for z, material in ((-1, "matte"), (1, "glass"), (2, "own"))
    )
    shot = studio.shoot(YARD + movers, ABOVE, config, {"outline": False} if config == TOON else {})

    # Drawn live as well, the lamp would give twice as much, and light the far side.
    assert light_of(shot, (-3, 0, 0))[0] == pytest.approx(0.5, abs=0.04)
    assert light_of(shot, (3, 0, 0))[0] < 0.01

    # At its foot the wall hides nearly half of the sky.
    assert 0.13 < light_of(shot, (0.5, 0, 0))[2] < 0.2

    # Half a metre up and one aside, a top has 4.5 * 2.5 / 7.25^1.5 = 0.58; two aside, 0.34.
    for z, expected in (-1, 0.58), (1, 0.58), (2, 0.34):
        assert light_of(shot, (-3, 0.55, z))[0] == pytest.approx(expected, rel=0.2)
        assert light_of(shot, (3, 0.55, z))[0] < 0.01


@pytest.mark.parametrize("config", REALISTIC)
def test_a_mirror_in_a_closed_room_does_not_show_the_day(studio, config):
    studio.write(MATERIALS)
    walls = "".join(
        still([side * (i == axis) for i in range(3)], [0.2 if i == axis else 6.2 for i in range(3)])
        for axis in range(3)
        for side in (-3, 3)
    )
    bake = BAKE.replace("bounces", "minimum_light = [0 0.2 0] bounces")
    mirror = box(material="mirror.material")
    shot = studio.shoot(bake + BLUE_SKY + walls + mirror, Camera((0, 0, 2.5)), config)

    _, green, blue = light_of(shot, (0, 0, 0.5))
    assert green == pytest.approx(0.2, abs=0.03) and blue < 0.01


def test_a_style_dims_baked_and_live_lights_and_allocates_nothing(studio):
    studio.write(MATERIALS)
    live = lamp((3, 1, 3), 0.5 * pi, "0 1 0", 'style = "lamp" range = 4')
    mover = box((-3, 0.5, -1), (0.8, 0.1, 0.8), "matte.material")
    script = 'return { init = function() cir.light.set_style("lamp", "mag") end }'

    # The last frame is in the pattern's second round, at `g`: a half.
    shot = studio.shoot(YARD + live + mover, ABOVE, CLASSIC, script=script, frames=30)
    assert light_of(shot, (-3, 0, 0))[0] == pytest.approx(0.25, abs=0.02)
    assert light_of(shot, (-3, 0.55, -1))[0] == pytest.approx(0.29, rel=0.2)
    assert light_of(shot, (3, 0, 3))[1] == pytest.approx(0.25, abs=0.02)

    steady = studio.cirrate.new_folder() / "stats.json"
    flags = "--headless", "--size", "16x16", "--frames", 36, "--render-config", CLASSIC
    studio.cirrate("run", studio.project.root, *flags, "--stats", steady)
    assert '"heap_allocations": 0,' in steady.read_text()


def test_the_light_can_be_seen_alone(studio):
    studio.write({"matte.material": "matte = true base_color = [0 1 0]"})
    shot = studio.shoot(YARD, ABOVE, CLASSIC, {"show_baked_light": True})
    assert light_of(shot, (-3, 0, 0))[0] == pytest.approx(0.5, abs=0.04)


def test_two_maps_keep_their_own_lightmaps_wherever_they_are_placed(studio):
    def slab(color):
        keys = {"baked_light.quality": "preview", "baked_light.minimum_light": color}
        keys["sky.intensity"] = 0
        return mapping.world(mapping.box((-32, -32, -8), (32, 32, 0), "white"), **keys)

    studio.write(
        {
            "materials/white.material": "matte = true",
            "red.map": slab((0.5, 0, 0)),
            "green.map": slab((0, 0.25, 0)),
        }
    )
    maps = '{ unit = "red.map" position = [-3 0 0] rotation = [0 40 0] } { unit = "green.map" }'
    maps += '{ unit = "red.map" position = [3 0 0] }'
    shot = studio.shoot(maps, ABOVE, CLASSIC)

    for x, expected in (-3, srgb(0.5, 0, 0)), (0, srgb(0, 0.25, 0)), (3, srgb(0.5, 0, 0)):
        assert is_near(shot.color_at((x, 0, 0)), expected)


def test_a_live_lamp_costs_only_the_faces_that_it_reaches(studio):
    tiles = [mapping.box((x, -16, -8), (x + 32, 16, 0), "white") for x in (-112, -16, 80)]
    keys = {"baked_light.quality": "preview", "baked_light.minimum_light": (0.25, 0, 0)}
    keys["sky.intensity"] = 0
    studio.write({"materials/white.material": "matte = true"})
    studio.write({"tiles.map": mapping.world(*tiles, **keys)})

    def shoot(reach):
        live = lamp((3, 1, 0), 0.5 * pi, "0 1 0", f"range = {reach}")
        return studio.shoot('{ unit = "tiles.map" }' + live, ABOVE, CLASSIC)

    near, everywhere = shoot(2), shoot(20)
    assert near.stats["draw_calls"] == everywhere.stats["draw_calls"] + 1
    assert light_of(near, (3, 0, 0))[1] > 0.4
    assert is_near(near.color_at((-3, 0, 0)), srgb(0.25, 0, 0))


@pytest.mark.parametrize("config", [CLASSIC, *long_only(*REALISTIC)])
def test_a_weapon_takes_the_light_of_where_it_is_held(studio, config):
    studio.write(MATERIALS)
    weapon = box((0, -0.3, -0.6), (0.4, 0.1, 0.4), "matte.material", "first_person = true")

    def armed(x, left):
        camera = Camera((x, 0.8, 0), (x, 0.8, -1), keys=f"area = [{left} 0 0.5 1]")
        return f"{camera.entity()[:-1]} children = [ {weapon} ] }}"

    shot = studio.shoot(YARD + armed(-3, 0) + armed(3, 0.5), ABOVE, config, size=(128, 64))
    lit, shaded = (linear(shot.picture.getpixel((x, 55))[0]) for x in (32, 96))

    # It is lit as if it were a quarter as far from the eye: 4.5 / 2.275^2. The floor has 0.5.
    assert lit == pytest.approx(0.87, rel=0.1) and shaded < 0.01


def test_each_world_has_the_light_of_its_own_bake(studio):
    def level(color):
        bake = BAKE.replace("bounces", f"minimum_light = [{color}] bounces")
        mover = box((0, 1, 0), (2, 0.2, 2), "matte.material")
        scenery = still((0, -0.5, 0), (10, 1, 10)) + still((0, 1, 4), (1, 2, 1))
        return bake + NO_SKY + scenery + mover

    left, right = (replace(ABOVE, keys=f"area = [{x} 0 0.5 1]") for x in (0, 0.5))
    other = f"entities = [ {right.entity()} {level('0 0.25 0')} ]"
    studio.write(MATERIALS | {"other.level": other})
    script = """return {
        init = function(state)
            state.other = cir.world.create()
            local main = cir.world.use(state.other)
            cir.level.load("other.level")
            state.camera = cir.entity.find("camera")
            cir.world.use(main)
        end,
        draw = function(state)
            cir.render.world(cir.world.main(), cir.entity.find("camera"), "default")
            cir.render.world(state.other, state.camera, "default")
        end,
    }"""
    shot = studio.shoot(level("0.5 0 0"), left, CLASSIC, script=script, size=(128, 64))

    # The floor has a lightmap, and what is in the middle has the probes.
    for middle, expected in (32, srgb(0.5, 0, 0)), (96, srgb(0, 0.25, 0)):
        assert_color(shot.picture, (middle, 32), expected)
        assert_color(shot.picture, (middle + 20, 32), expected)
