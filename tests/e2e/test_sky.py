"""Skies that are images or air, and the light that they give."""

import struct
from math import cos, inf, nan, pi, radians, sin

import pytest
from harness import srgb
from pytest import approx
from skies import BALL_CAMERA, MIRROR, ball, light, mirroring, panorama
from studio import REALISTIC, Camera, aimed, dot, linear, shape, towards

SKY = '{ sky = "sky.hdr" }'
SIDES = {
    (1, 0, 0): (0.5, 0, 0),
    (-1, 0, 0): (0, 0.5, 0.5),
    (0, 1, 0): (0, 0.5, 0),
    (0, -1, 0): (0.5, 0, 0.5),
    (0, 0, 1): (0, 0, 0.5),
    (0, 0, -1): (0.5, 0.5, 0),
}
CORNER = (-1.05, 1.05, 0)


def sides(*direction):
    return SIDES[max(SIDES, key=lambda axis: dot(axis, direction))]


def float_dds(faces, side):
    """Each face is a list of colours. Six make a cube map."""
    header = struct.pack("<7I44x", 124, 0x1007, side, side, 0, 0, 1)
    header += struct.pack("<3I20x", 32, 4, 116)
    header += struct.pack("<2I12x", 0x1008, 0xFE00 if len(faces) == 6 else 0)
    texels = b"".join(struct.pack("<4f", *color, 1) for face in faces for color in face)
    return b"DDS " + header + texels


def test_white_balls_vanish_in_a_white_furnace(studio):
    studio.write({"sky.hdr": panorama(lambda *_: (0.5, 0.5, 0.5), 4)})
    balls = ""
    for metallic in (0, 1):
        for step in range(5):
            name = f"{metallic}_{step}.material"
            studio.write({name: f"metallic = {metallic} roughness = {step / 4}"})
            balls += shape("sphere", (step - 2, metallic - 0.5, 0), material=name)

    shot = studio.shoot(SKY + balls, Camera((0, 0, 5), orthographic_height=2), size=(160, 64))
    assert shot.stats["triangles"] > 500
    for low, high in shot.picture.getextrema():
        assert srgb(0.5)[0] - 1 <= low <= high <= srgb(0.5)[0] + 1


@pytest.mark.parametrize("config", REALISTIC)
def test_a_mirror_ball_shows_each_side_of_a_panorama(studio, config):
    studio.write({"sky.hdr": panorama(sides), "ball.material": MIRROR})
    shot = studio.shoot(SKY + ball(), BALL_CAMERA, config)
    for direction, color in SIDES.items():
        point = CORNER if direction == (0, 0, -1) else mirroring(direction)
        assert light(shot, point) == approx(color, abs=0.02), direction


def test_a_cube_map_has_its_plus_z_face_ahead(studio):
    order = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, -1), (0, 0, 1)]
    cube = float_dds([[SIDES[side]] * 64 for side in order], 8)
    studio.write({"sky.dds": cube, "ball.material": MIRROR})
    shot = studio.shoot('{ sky = "sky.dds" }' + ball(), BALL_CAMERA)
    for direction, color in SIDES.items():
        point = CORNER if direction == (0, 0, -1) else mirroring(direction)
        assert light(shot, point) == approx(color, abs=0.02), direction


def test_rotation_turns_a_panorama_as_yaw_does_and_intensity_scales_it(studio):
    studio.write({"sky.hdr": panorama(sides), "ball.material": MIRROR})
    sky = '{ sky = { texture = "sky.hdr" rotation = 90 intensity = 0.5 } }'
    shot = studio.shoot(sky + ball(), BALL_CAMERA, settings={"msaa": True})

    # A quarter turn to the left takes what was ahead to -X, and what was at +X to ahead.
    assert light(shot, mirroring((-1, 0, 0))) == approx((0.25, 0.25, 0), abs=0.01)
    assert light(shot, CORNER) == approx((0.25, 0, 0), abs=0.01)


def sun_texel(row, column, height, lux):
    """A panorama that is black but for one texel, and the direction of that."""
    descent = (row + 0.5) / height * pi
    bearing = (column + 0.5) / height * pi - pi
    to_sun = (sin(bearing) * sin(descent), cos(descent), -cos(bearing) * sin(descent))
    radiance = lux / ((pi / height) ** 2 * sin(descent))

    def sky(*direction):
        return (radiance if dot(direction, to_sun) > 1 - 1e-9 else 0,) * 3

    return panorama(sky, height), to_sun


@pytest.mark.parametrize("row, column", [(40, 220), (64, 255)])
def test_a_sun_in_one_texel_lights_a_matte_ball_by_the_cosine(studio, row, column):
    image, to_sun = sun_texel(row, column, 128, lux=pi / 2)
    studio.write({"sky.hdr": image, "ball.material": "roughness = 1"})
    shot = studio.shoot(SKY + ball(), BALL_CAMERA)

    for normal in [(0, 0, 1), (1, 1, 2), (-1, 0, 2), (0, -1, 2)]:
        normal = towards((0, 0, 0), normal)
        assert shot.light_at(normal) == approx(0.5 * dot(normal, to_sun), abs=0.03), normal


@pytest.mark.parametrize("roughness", [0.15, 0.3, 0.45])
def test_that_sun_leaves_one_smooth_highlight_and_no_fireflies(studio, roughness):
    image, to_sun = sun_texel(56, 240, 128, lux=40 * roughness**3)
    studio.write({"sky.hdr": image, "ball.material": f"metallic = 1 roughness = {roughness}"})
    shot = studio.shoot(SKY + ball(), BALL_CAMERA, size=(160, 160))

    x, y = shot.pixel_of(mirroring(to_sun))
    assert shot.picture.getpixel((x, y))[0] > 200
    for across, down in [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)]:
        ray = [shot.picture.getpixel((x + i * across, y + i * down))[0] for i in range(1, 35)]
        assert all(outer <= inner + 2 for inner, outer in zip(ray, ray[1:])), ray
        assert linear(ray[-1]) < linear(ray[0]) / 2


def test_values_that_are_no_light_do_not_spread(studio):
    texels = [(0.25, 0.25, 0.25)] * 256 * 256
    for index, bad in enumerate([nan, -1000, inf, -inf]):
        texels[128 * 256 + 20 + 40 * index] = (bad,) * 3
    studio.write({"sky.dds": float_dds([texels], 256), "ball.material": "roughness = 1"})
    shot = studio.shoot('{ sky = "sky.dds" }' + ball(), BALL_CAMERA)
    for normal in [(0, 0, 1), (-0.7, 0, 0.7), (0, 0.7, 0.7)]:
        assert shot.light_at(normal) == approx(0.25, abs=0.01)


def test_more_light_than_a_half_float_holds_is_white(studio):
    studio.write({"sky.dds": float_dds([[(1e30, 1e30, 1e30)] * 16], 4), "ball.material": ""})
    sky = '{ sky = { texture = "sky.dds" intensity = 1e30 } }'
    shot = studio.shoot(sky + ball(), BALL_CAMERA)
    assert min(low for low, _ in shot.picture.getextrema()) >= 250


def test_a_missing_panorama_is_named_and_leaves_the_gradient(studio):
    colors = "zenith = [0 0.5 0] horizon = [0 0.5 0] ground = [0 0.5 0]"
    shot = studio.shoot(f'{{ sky = {{ texture = "gone.hdr" {colors} }} }}', BALL_CAMERA)
    assert "gone.hdr" in shot.log
    assert light(shot, CORNER) == approx((0, 0.5, 0), abs=0.01)


def air(elevation):
    """The sun is towards +X."""
    to_sun = (cos(radians(elevation)), sin(radians(elevation)), 0)
    sun = f'{{ name = "sun" {aimed(to_sun, (0, 0, 0))} light = {{ type = "directional" }} }}'
    return "{ sky = { atmosphere = true sun_size = 4 } }" + sun


def at(elevation, bearing=0):
    level = cos(radians(elevation))
    return (level * cos(radians(bearing)), sin(radians(elevation)), level * sin(radians(bearing)))


WIDE = Camera((0, 0, 0), at(30), fov=100)


def test_the_air_is_blue_by_day_and_pale_at_the_horizon_with_a_white_sun(studio):
    shot = studio.shoot(air(35), WIDE, size=(128, 128))
    red, green, blue = light(shot, at(65, 40))
    assert red < green < blue and blue > 2.5 * red

    low_red, _, low_blue = light(shot, at(3, 35))
    assert low_red > 2 * red and low_blue < 1.5 * low_red
    assert min(shot.color_at(at(35))) >= 250 > min(shot.color_at(at(40)))


def test_the_air_is_red_towards_a_setting_sun_and_dark_at_night(studio):
    red, green, blue = light(studio.shoot(air(1), WIDE), at(3, 15))
    assert red > green > blue and red > 2.5 * blue and red > 0.2
    assert studio.shoot(air(-20), WIDE).light_at(at(30)) < 0.002


SUNSET = """
local game = {}
function game.update()
    if cir.time.tick() == 3 then
        cir.entity.find("sun"):set_rotation(cir.rotation.from_angles(math.rad(-2), math.rad(90), 0))
    end
end
return game
"""


def test_light_catches_up_with_a_sun_that_has_moved(studio):
    studio.write({"ball.material": "roughness = 0.6 metallic = 1"})
    direct = studio.shoot(air(2) + ball(), BALL_CAMERA)
    moved = studio.shoot(air(60) + ball(), BALL_CAMERA, script=SUNSET, frames=12)
    for pair in zip(direct.picture.getdata(), moved.picture.getdata()):
        assert linear(pair[0][2]) == approx(linear(pair[1][2]), abs=0.01)
