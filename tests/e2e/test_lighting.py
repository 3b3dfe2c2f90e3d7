"""The forward pipeline, against values worked out by hand.

The camera looks straight at a wall through the origin, and sees 4 metres of it in 65 pixels. Values
below the tone curve's knee reach the screen unchanged.
"""

from math import cos, pi, radians

import pytest
from harness import BLACK, assert_color, srgb
from PIL import Image

CENTRE = (32, 32)
DARK = "{ sky = { intensity = 0 } }"
MATTE = "base_color = [0.5 0.25 0.1 1] roughness = 1"
HEAD_ON_SUN = f'{{ light = {{ type = "directional" intensity = {pi} }} }}'


def matte_under(lux):
    """Head on, 4% is reflected at the surface, where GGX of roughness 1 gives a quarter."""
    return srgb(*(lux / pi * (0.96 * channel + 0.04 / 4) for channel in (0.5, 0.25, 0.1)))


def across(metres):
    return round(32 + metres * 65 / 4), 32


def wall(keys=""):
    mesh = 'model = "core/models/cube" material = "wall.material"'
    return f"{{ position = [0 0 -0.5] scale = [4 4 1] mesh = {{ {mesh} }} {keys} }}"


def draw(cirrate, project, material, entities, *arguments):
    camera = "{ position = [0 0 10] camera = { orthographic_height = 4 } }"
    project.write(
        {
            "project.sjson": 'level = "start.level"',
            "start.level": f"entities = [ {camera} {entities} ]",
            "wall.material": material,
        }
    )
    frame = cirrate.draw("run", project.root, "--size", "65x65", "--validate", *arguments)
    assert frame.stats["validation_errors"] == 0, frame.log
    return frame


def test_directional_lights_are_in_lux_and_add_up(cirrate, project):
    suns = "".join(f'{{ light = {{ type = "directional" intensity = {lux} }} }}' for lux in (1, 2))
    picture = draw(cirrate, project, MATTE, wall() + DARK + suns).picture
    assert_color(picture, CENTRE, matte_under(3), 1)

    picture = draw(cirrate, project, MATTE, wall() + DARK + suns, "--set", "render.exposure=0.5")
    assert_color(picture.picture, CENTRE, matte_under(1.5), 1)


@pytest.mark.parametrize(
    "keys, lux", [("", 8 / 4), ("range = 4", 8 / 4 * (1 - 0.5**4)), ("range = 1.9", 0)]
)
def test_a_point_light_is_in_candela_and_ends_at_its_range(cirrate, project, keys, lux):
    light = f'{{ position = [0 0 2] light = {{ type = "point" intensity = 8 {keys} }} }}'
    picture = draw(cirrate, project, MATTE, wall() + DARK + light).picture
    assert_color(picture, CENTRE, matte_under(lux), 1)


def test_a_spot_light_faces_minus_z_and_ends_at_its_cone(cirrate, project):
    cone = "inner_angle = 20 outer_angle = 30"
    light = f'{{ position = [0 0 2] light = {{ type = "spot" intensity = 8 {cone} }} }}'
    picture = draw(cirrate, project, MATTE, wall() + DARK + light).picture
    assert_color(picture, CENTRE, matte_under(2), 1)
    assert_color(picture, across(0.7), matte_under(2 * cos(radians(19)) ** 3))
    assert_color(picture, across(1.25), BLACK, 0)


def test_the_brightest_lights_are_kept_when_there_are_too_many(cirrate, project):
    dim = '{ position = [0 0 -3] light = { type = "point" intensity = 0.01 } }'
    bright = '{ position = [0 0 2] light = { type = "point" intensity = 8 } }'
    picture = draw(cirrate, project, MATTE, wall() + DARK + dim * 200 + bright + dim * 200).picture
    assert_color(picture, CENTRE, matte_under(2), 1)


@pytest.mark.parametrize("surface", ["roughness = 0", "roughness = 1", "metallic = 1"])
def test_a_white_ball_vanishes_under_an_even_sky(cirrate, project, surface):
    sky = "{ sky = { zenith = [1 1 1] horizon = [1 1 1] ground = [1 1 1] intensity = 0.5 } }"
    ball = '{ scale = 3 mesh = { model = "core/models/sphere" material = "wall.material" } }'
    frame = draw(cirrate, project, surface, ball + sky)
    assert frame.stats["triangles"] > 100
    for low, high in frame.picture.getextrema():
        assert srgb(0.5)[0] - 1 <= low <= high <= srgb(0.5)[0] + 1


def test_bright_light_keeps_its_order_and_never_clips(cirrate, project):
    levels = []
    for strength in (1, 2, 8):
        material = f"base_color = [0 0 0 1] emissive = [1 0.25 0] emissive_strength = {strength}"
        levels.append(draw(cirrate, project, material, wall() + DARK).picture.getpixel(CENTRE))
    assert levels[0][0] < levels[1][0] < levels[2][0] < 255
    assert all(red > green for red, green, _ in levels)


@pytest.mark.parametrize(
    "keys, expected",
    [
        ("", (0.5, 0, 0)),
        ('alpha = "blend"', (0.5 * 0.25, 0, 0.5 * 0.75)),
        ('alpha = "mask"', (0, 0, 0.5)),
        ('alpha = "mask" alpha_cutoff = 0.2', (0.5, 0, 0)),
    ],
)
def test_alpha_is_ignored_blended_or_cut_out(cirrate, project, keys, expected):
    sky = "{ sky = { zenith = [0 0 0.5] horizon = [0 0 0.5] ground = [0 0 0.5] } }"
    material = f"base_color = [0.5 0 0 0.25] unlit = true {keys}"
    assert_color(draw(cirrate, project, material, wall() + sky).picture, CENTRE, srgb(*expected), 1)


# Red leans a normal to the right and green leans it up, whichever way the object is mirrored.
@pytest.mark.parametrize(
    "texel, sun_rotation, scale",
    [
        ((218, 128, 218), "[0 45 0]", "[4 4 1]"),
        ((128, 218, 218), "[-45 0 0]", "[4 4 1]"),
        ((218, 128, 218), "[0 -45 0]", "[-4 4 1]"),
        ((128, 218, 218), "[-45 0 0]", "[-4 4 1]"),
    ],
)
def test_a_normal_map_turns_a_surface_to_face_the_light(
    cirrate, project, texel, sun_rotation, scale
):
    project.write({"lean.png": Image.new("RGB", (4, 4), texel)})
    sun = HEAD_ON_SUN.replace("{", f"{{ rotation = {sun_rotation}", 1)
    entities = wall().replace("[4 4 1]", scale) + DARK + sun
    picture = draw(cirrate, project, MATTE + ' normal_texture = "lean.png"', entities).picture
    assert_color(picture, CENTRE, matte_under(pi))


def test_a_missing_texture_is_a_warning_and_a_chequer(cirrate, project):
    frame = draw(cirrate, project, 'unlit = true\nbase_color_texture = "gone.png"', wall() + DARK)
    assert "wall.material:2:22: warning:" in frame.log and "gone.png" in frame.log

    squares = [frame.picture.getpixel((x, 4)) for x in (4, 12)]
    assert any(red > 200 and green < 100 and blue > 200 for red, green, blue in squares)
    assert squares[0] != squares[1]
