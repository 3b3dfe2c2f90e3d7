"""Reflection probes, in rooms whose walls glow, so that what a mirror must show is known."""

from math import pi

import pytest
from pytest import approx
from skies import BALL_CAMERA, MIRROR, ball, light, mirroring, panorama
from studio import REALISTIC, Camera, aimed, box, floor, vector

RED, GREEN, BLUE, YELLOW = (0.5, 0, 0), (0, 0.5, 0), (0, 0, 0.5), (0.5, 0.5, 0)
BLUE_SKY = "{ sky = { zenith = [0 0 0.5] horizon = [0 0 0.5] ground = [0 0 0.5] } }"
AXES = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)]


@pytest.fixture(autouse=True)
def materials(studio):
    studio.write(
        {
            "glow.material": "unlit = true",
            "ball.material": MIRROR,
            "matte.material": "roughness = 1",
        }
    )


def panel(position, size, color, keys="", material="glow.material"):
    return box(position, size, material, f"tint = {vector(color)}", keys)


def room(colors=(RED,) * 6, material="glow.material"):
    """Its inside is 6 metres each way."""
    walls = ""
    for axis, color in zip(AXES, colors):
        size = [0.2 if part else 6.4 for part in axis]
        walls += panel([3.1 * part for part in axis], size, color, material=material)
    return walls


def probe(keys="size = [6 6 6]", position=(0, 0, 0), name="probe"):
    return f'{{ name = "{name}" position = {vector(position)} reflection_probe = {{ {keys} }} }}'


@pytest.mark.parametrize("config", REALISTIC)
def test_a_probe_in_a_red_room_turns_a_mirror_red(studio, config):
    scene = BLUE_SKY + room() + ball()
    assert light(studio.shoot(scene, BALL_CAMERA, config), (0, 0, 1)) == approx(BLUE, abs=0.02)
    shot = studio.shoot(scene + probe(), BALL_CAMERA, config, frames=1)
    assert light(shot, (0, 0, 1)) == approx(RED, abs=0.02)


def test_each_face_is_the_right_way_round(studio):
    marks = [(2.9, 1.2, 0.9), (-2.9, -1, 1.4), (1.3, 2.9, 0.8), (-1.2, -2.9, 1), (0.9, -1.4, 2.9)]
    scene = room() + ball() + probe("size = [6 6 6] box_projection = false")
    scene += "".join(panel(mark, (0.9, 0.9, 0.9), GREEN) for mark in marks)
    shot = studio.shoot(scene, BALL_CAMERA, size=(160, 160))
    for mark in marks:
        assert light(shot, mirroring(mark)) == approx(GREEN, abs=0.03), mark
    for axis in AXES[:5]:
        assert light(shot, mirroring(axis)) == approx(RED, abs=0.03), axis


@pytest.mark.parametrize("turn, size", [(0, "[6 6 6]"), (90, "[6 6 6] offset = [1 1 -0.5]")])
def test_box_projection_puts_a_reflection_under_what_it_reflects(studio, turn, size):
    stripe = panel((1.5, 0, -3), (1, 6, 0.02), GREEN)
    mirror = box((0, -3, 0), (6, 0.02, 6), "ball.material")
    scene = room() + stripe + mirror
    scene += f"{{ rotation = [0 {turn} 0] reflection_probe = {{ size = {size} }} }}"
    shot = studio.shoot(scene, Camera((-1, -1, 2.5), (1, -3, -2)), size=(160, 160))

    # A flat mirror shows each point of the wall as far below it as that point is above.
    for x, color in [(0.8, RED), (1.2, GREEN), (1.8, GREEN), (2.2, RED)]:
        assert light(shot, (x, -4.5, -3)) == approx(color, abs=0.04), x


def test_the_sky_shows_where_a_probe_sees_nothing(studio):
    roof = panel((0, 3, 0), (4, 0.2, 4), RED)
    shot = studio.shoot(BLUE_SKY + roof + ball() + probe(), BALL_CAMERA)
    assert light(shot, mirroring((0, 1, 0))) == approx(RED, abs=0.02)
    assert light(shot, mirroring((0, -1, 0))) == approx(BLUE, abs=0.02)


def test_an_interior_has_its_own_ambient_light_and_keeps_it_inside(studio):
    walls = room([(0.5, 0.5, 0.5)] * 6, "matte.material")
    scene = BLUE_SKY + walls + ball("matte.material")
    scene += probe("size = [6 6 6] interior = true ambient = [0.8 0.4 0]")

    # The walls give back half of the ambient light, and the white ball all of theirs.
    assert light(studio.shoot(scene, BALL_CAMERA), (0, 0, 1)) == approx((0.4, 0.2, 0), abs=0.02)
    outside = studio.shoot(scene, Camera((0, 0, 9)))
    assert light(outside, (0, 0, 3.2)) == approx((0, 0, 0.25), abs=0.02)

    flush = studio.shoot(scene.replace("[6 6 6]", "[4 4 6.4]"), Camera((0, 0, 9)))
    for x in 0, 2.3:
        assert light(flush, (x, 0, 3.2)) == approx((0, 0, 0.25), abs=0.02)


def test_a_capture_has_lights_and_shadows_that_the_camera_does_not_see(studio):
    lamp = '{ position = [0 0 22] light = { type = "point" intensity = 100 range = 19 } }'
    wall = panel((0, 0, 30.1), (8, 8, 0.2), (1, 1, 1), material="matte.material")
    scene = "{ sky = { intensity = 0 } }" + ball() + probe("size = [62 8 62]") + wall
    behind = mirroring((0, 0, 1))
    lit = studio.shoot(scene + lamp, BALL_CAMERA)
    assert lit.light_at(behind) == approx(100 / 8**2 / pi, abs=0.05)

    sun = f'{{ {aimed((0, 0, 0), (0, -1, 1))} light = {{ type = "directional" shadows = true }} }}'
    assert studio.shoot(scene + sun, BALL_CAMERA).light_at(behind) > 0.5
    roof = box((0, 20, 10), (30, 0.2, 30))
    assert studio.shoot(scene + sun + roof, BALL_CAMERA).light_at(behind) < 0.01


def tinted(color, keys, position=(0, 0, 0)):
    """A probe that is captured inside a small glowing room, 20 metres above or below the floor."""
    height = 20 if color == RED else -20
    x, _, z = position
    walls = ""
    for axis in AXES:
        size = [0.1 if part else 2.1 for part in axis]
        walls += panel([x + axis[0], height + axis[1], z + axis[2]], size, color)
    return walls + probe(f"offset = [0 {height} 0] box_projection = false {keys}", position)


ABOVE = Camera((0, 8, 0), orthographic_height=12)


def test_probes_blend_by_priority_and_fade_outside_their_boxes(studio):
    scene = BLUE_SKY + floor("matte.material")
    scene += tinted(RED, "size = [2 50 2] blend_distance = 2")
    shot = studio.shoot(scene + tinted(GREEN, "size = [8 50 8] blend_distance = 0"), ABOVE)
    for x, color in [(0.9, RED), (2, (0.25, 0.25, 0)), (3.5, GREEN), (4.5, BLUE)]:
        assert light(shot, (x, 0, 0)) == approx(color, abs=0.03), x

    shot = studio.shoot(scene + tinted(GREEN, "size = [8 50 8] priority = 1"), ABOVE)
    assert light(shot, (0, 0, 0)) == approx(GREEN, abs=0.02)


def test_past_the_budget_the_farthest_probes_give_way_to_the_sky(studio):
    keys = "size = [1.5 50 2] blend_distance = 0"
    scene = BLUE_SKY + floor("matte.material")
    scene += "".join(tinted(RED, keys, (x, 0, 0)) for x in (5, 0, -2.5))
    shot = studio.shoot(scene, ABOVE, settings={"max_probes": 2})
    for x, color in [(0, RED), (-2.5, RED), (5, BLUE)]:
        assert light(shot, (x, 0, 0)) == approx(color, abs=0.02), x


REPAINT = """
local game = {}
function game.update()
    if cir.time.tick() == 4 then
        cir.entity.set(cir.entity.find("screen"), "mesh.tint", cir.vec4(0, 0.5, 0, 1))
        %s
    end
end
return game
"""
ASK = 'cir.entity.set(cir.entity.find("probe"), "reflection_probe.revision", 1)'


@pytest.mark.parametrize(
    "keys, screen_keys, line, color",
    [
        ("", "", "", RED),
        ("", "", ASK, GREEN),
        ("", "static = true", "", GREEN),
        ("continuous = true", "", "", GREEN),
    ],
)
def test_a_probe_is_captured_again_only_for_a_reason(studio, keys, screen_keys, line, color):
    screen = panel((0, 0, 3), (4, 4, 0.1), RED, f'name = "screen" {screen_keys}')
    scene = screen + ball() + probe(f"size = [6 6 6] {keys}")
    shot = studio.shoot(scene, BALL_CAMERA, script=REPAINT % line, frames=20)
    assert light(shot, (0, 0, 1)) == approx(color, abs=0.02)


NEW_SKY = """
local game = {}
function game.update()
    if cir.time.tick() == 4 then
        cir.entity.find("sky"):set("sky.texture", "green.hdr")
    end
end
return game
"""


def test_a_probe_waits_for_the_light_of_a_new_sky(studio):
    studio.write({"red.hdr": panorama(lambda *_: RED), "green.hdr": panorama(lambda *_: GREEN)})
    skies = '{ name = "sky" sky = "red.hdr" } { sky = "green.hdr" }'
    wall = panel((3, 0, 0), (0.1, 4, 4), (1, 1, 1), material="matte.material")
    shot = studio.shoot(skies + wall + ball() + probe(), BALL_CAMERA, script=NEW_SKY, frames=26)
    assert light(shot, mirroring((1, 0, 0))) == approx(GREEN, abs=0.02)


def test_a_scene_with_neither_maps_nor_probes_has_no_memory_for_them(studio):
    plain = studio.shoot(ball(), BALL_CAMERA).stats
    probed = studio.shoot(ball() + probe(), BALL_CAMERA).stats
    assert plain["target_bytes"] < 1e6 < probed["target_bytes"]
