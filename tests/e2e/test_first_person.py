"""Meshes that a camera holds in front of everything."""

import pytest
from harness import UNLIT, box_of, is_near, long_only
from studio import DEFERRED, FORWARD, LIGHT_PREPASS, REALISTIC, TOON, Camera, box, floor

SUN = "{ rotation = [-30 20 0] light = { shadows = true } }"
SIZE = (96, 64)

# The barrel reaches from 0.3 to 1.1 metres ahead. The sight has no key of its own.
WEAPON = """{
    name = "weapon" position = [0.15 -0.12 -0.7] scale = [0.1 0.1 0.8]
    mesh = { model = "core/models/cube" tint = [1 0.02 0.02] first_person = true }
    children = [ { position = [0 1.1 -0.4] scale = [1.2 1.2 0.1]
                   mesh = { model = "core/models/cube" tint = [0.02 1 0.02] } } ]
}"""


class Armed(Camera):
    def entity(self):
        return super().entity()[:-1] + f" children = [ {WEAPON} ] }}"


def is_red(color):
    return color[0] > 2 * max(color[1], color[2]) + 20


def is_green(color):
    return color[1] > 2 * max(color[0], color[2]) + 20


def wall_at(z):
    return box((0, 1, z - 2), (40, 40, 4), mesh_keys="tint = [0.3 0.3 0.6]")


def pair(studio, config, keys=""):
    """One camera sees the weapon in the open, and one sees it pushed into a wall."""
    pushed = Armed((100, 1, 0), (100, 1, -1), keys=f"area = [0.5 0 0.5 1] {keys}").entity()
    wall = box((100, 1, -2.28), (40, 40, 4), mesh_keys="tint = [0.3 0.3 0.6]")
    camera = Armed((0, 1, 0), (0, 1, -1), keys="area = [0 0 0.5 1]")
    shot = studio.shoot(SUN + wall_at(-9) + wall + pushed, camera, config, size=(192, 64))
    return shot.picture.crop((0, 0, 96, 64)), shot.picture.crop((96, 0, 192, 64))


@pytest.mark.parametrize("config", [*REALISTIC, TOON, UNLIT])
def test_a_weapon_looks_the_same_in_a_wall_as_in_the_open(studio, config):
    free, pushed = pair(studio, config)
    assert box_of(free, is_red) and box_of(pushed, is_red) == box_of(free, is_red)
    assert box_of(free, is_green) and box_of(pushed, is_green) == box_of(free, is_green)
    assert is_near(pushed.getpixel((64, 46)), free.getpixel((64, 46)), 6)


def test_a_camera_sees_only_the_shadow_of_its_own_body(studio):
    def picture(body_keys):
        wearer = Camera((0, 1, 0), (0, 0.6, -1), keys="area = [0 0 0.5 1]").entity()
        other = Camera((0, 1, 0), (0, 0.6, -1), keys="area = [0.5 0 0.5 1]")
        body = f"""{{ position = [0 0.8 -2] scale = 0.4 mesh = {{ {body_keys} }}
            children = [{{ mesh = {{ model = "core/models/cube" tint = [1 0.02 0.02] }} }}] }}"""
        sun = "{ rotation = [-90 0 0] light = { shadows = true } }"
        entities = sun + floor() + f"{{ children = [ {wearer} {body} ] }}"
        return studio.shoot(entities, other, FORWARD, size=(192, 64)).picture

    assert box_of(picture("").crop((0, 0, 96, 64)), is_red)
    worn = picture("own_body = true")
    assert box_of(worn, is_red)[0] > 96
    assert is_near(worn.getpixel((48, 37)), worn.getpixel((144, 37)))
    assert worn.getpixel((48, 37))[0] < worn.getpixel((20, 37))[0] - 30


def test_it_has_its_own_field_of_view(studio):
    usual, zoomed = pair(studio, UNLIT, "fov = 20 first_person_fov = 60")
    assert box_of(zoomed, is_red) == box_of(usual, is_red)


@pytest.mark.parametrize("config", [DEFERRED, *long_only(FORWARD, LIGHT_PREPASS)])
def test_the_worlds_lamps_and_shadows_reach_it(studio, config):
    def camera(x, column):
        return Armed((x, 1, 0), (x, 1, -1), keys=f"area = [{column / 3} 0 {1 / 3} 1]")

    roof = box((100, 3, 0), (30, 0.2, 30)) + box((200, 3, 0), (30, 0.2, 30))
    lamp = '{ position = [199 2 0] light = { type = "point" intensity = 30 range = 5 } }'
    entities = SUN + "{ sky = { intensity = 0 } }" + roof + lamp
    entities += camera(100, 1).entity() + camera(200, 2).entity()
    picture = studio.shoot(entities, camera(0, 0), config, size=(288, 64)).picture
    sunlit, shaded, lamplit = (picture.getpixel((96 * i + 70, 46))[0] for i in range(3))
    assert shaded < 20 and sunlit > 80 and lamplit > 80


def test_no_other_camera_sees_it_and_it_casts_no_shadow(studio):
    def shoot(holder):
        return studio.shoot(floor() + SUN + holder, Camera((1, 1.5, 1), (0, 0.3, 0))).picture

    assert shoot(Armed((0, 0.4, 0), (0, 0.4, -1)).entity()) == shoot("")


@pytest.mark.long
def test_effects_that_go_by_depth_leave_it_sharp_while_the_camera_moves(studio):
    script = """return { update = function()
        local camera = cir.entity.find("camera")
        cir.entity.set_position(camera, cir.entity.position(camera) + cir.vec3(0.1, 0, 0))
    end }"""
    lens = "aperture = 0.5 focus_distance = 9"
    camera = Armed((0, 1, 0), (0, 1, -1), keys=lens)
    effects = {"taa": True, "ssao": 1, "fog": 0.05, "depth_of_field": 1}

    def shoot(**options):
        return studio.shoot(SUN + wall_at(-9), camera, DEFERRED, size=SIZE, frames=12, **options)

    plain = shoot(settings={"taa": True, "ssao": 0, "depth_of_field": 0}).picture
    moving = shoot(settings=effects, script=script).picture
    left, top, right, bottom = box_of(plain, is_red)
    near = [(x, y) for x in range(left, right) for y in range(top, bottom)]
    body = [point for point in near if is_red(plain.getpixel(point))]
    assert all(is_near(moving.getpixel(point), plain.getpixel(point), 24) for point in body)
