"""Baked light looks as the same light does when it is drawn live."""

import pytest
from studio import NO_SKY, Camera, aimed, shape

CAMERA = Camera((0, 9, 0.01), orthographic_height=8)
POINTS = [(x, 0, z) for x in (-3, -1.5, 0, 1.5, 3) for z in (-2, 0, 2.5)]
BAKE = '{ baked_light = { quality = "low" bounces = 0 occlusion = 0 probe_spacing = 100 } }'
FLOOR = shape("plane", scale=(10, 1, 10), material="white.material", keys="static = true")

# Each has a channel to itself.
LAMPS = (
    'color = [1 0 0] type = "point" intensity = 9 range = 4.5',
    'color = [0 1 0] type = "spot" intensity = 12 inner_angle = 15 outer_angle = 60',
    "color = [0 0 1] intensity = 1.5",
)


def check_alike(studio, live, baked, tolerance):
    studio.write({"white.material": "matte = true"})
    expected = studio.shoot(FLOOR + live, CAMERA)
    actual = studio.shoot(FLOOR + BAKE + baked, CAMERA)

    assert max(expected.light_at(point) for point in POINTS) > 0.1
    for point in POINTS:
        assert actual.color_at(point) == pytest.approx(expected.color_at(point), abs=tolerance)


def test_baked_lamps_match_live_ones(studio):
    def lamps(mode):
        place = aimed((-0.5, 2.5, 0), (0.5, 0, 0.5))
        return " ".join(f'{{ {place} light = {{ {keys} mode = "{mode}" }} }}' for keys in LAMPS)

    check_alike(studio, NO_SKY + lamps("dynamic"), NO_SKY + lamps("baked"), tolerance=3)


def test_a_baked_atmosphere_matches_a_live_one(studio):
    # The sun lights the air, and no mesh.
    sun = f"{{ {aimed((3, 2, 1), (0, 0, 0))} light = {{ light_sets = [1] }} }}"
    day = "{ sky = { atmosphere = true } }" + sun
    check_alike(studio, day, day, tolerance=6)
