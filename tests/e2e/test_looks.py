"""The files that docs/looks.md prints do what it says."""

from statistics import mean

import pytest
from harness import box_of
from studio import DEFERRED, FORWARD, NO_SKY, REALISTIC, TOON, Camera, box, floor
from test_manual import files_in

SUN = '{ rotation = [-90 0 0] light = { type = "directional" shadows = true } }'


def test_the_sonar_lights_the_floor_at_its_radius(studio):
    studio.write(files_in("looks.md"))
    camera = Camera((0, 3, 0), fov=120)

    # After a tenth of a second at 50 metres a second: 3 metres down, and 4 along.
    shot = studio.shoot(floor(), camera, "game.render_config", {"sonar_speed": 50}, frames=6)
    assert shot.log == ""
    red, green, _ = shot.color_at((4, 0, 0))
    assert green > red + 40
    plain = studio.shoot(floor(), camera, DEFERRED)
    assert shot.color_at((2, 0, 0)) == plain.color_at((2, 0, 0))

    look = '{ environment = "deep.shading_environment" }'
    shot = studio.shoot(floor() + look, camera, "game.render_config", {"sonar_speed": 50}, frames=6)
    red, green, _ = shot.color_at((4, 0, 0))
    assert red > green + 20


def test_the_shimmer_bends_a_straight_edge_and_keeps_the_colours(studio):
    studio.write(files_in("looks.md") | {"lamp.material": "emissive = [0 0.5 0]"})
    scene = box((-2, 0, 0), (4, 9, 1), "lamp.material") + NO_SKY
    camera = Camera((0, 0, 4), orthographic_height=2)

    # The edge is at column 48, and a twelfth of the width is 8 pixels.
    for strength, reach in (0, (48, 48)), (1 / 12, (40, 56)):
        shot = studio.shoot(scene, camera, "shimmer.render_config", {"shimmer": strength})
        assert shot.log == ""
        edges = [sum(shot.picture.getpixel((x, y))[1] > 128 for x in range(96)) for y in range(96)]
        assert (min(edges), max(edges)) == reach
        assert shot.light_at((-0.5, 0, 0)) == pytest.approx(0.5 / 3, abs=0.02)


def test_the_burning_material_and_its_shadow_have_holes_in_every_pipeline(studio):
    studio.write(files_in("looks.md"))
    slabs = [
        box((x, 2, 0), (1.5, 0.01, 1.5), "burning.material", f"custom = [{more} 0 0 0]")
        for x, more in ((-2, -1), (0, 0.1), (2, 1))
    ]
    camera = Camera((0, 5, 5), (0, 1, 0), orthographic_height=6)

    for config in (*REALISTIC, TOON):
        settings = {"outline": False} if config == TOON else {}
        shot = studio.shoot(floor() + "".join(slabs) + SUN, camera, config, settings, (128, 128))
        assert shot.log == ""
        steps = [step / 10 for step in range(-5, 6)]
        whole, holed, gone = (
            mean(shot.light_at((x + across, 0, along)) for across in steps for along in steps)
            for x in (-2, 0, 2)
        )
        assert whole + 0.1 < holed < gone - 0.1, config
        assert box_of(shot.picture, lambda color: color[0] > color[2] + 60), config


def test_the_forward_pipeline_can_borrow_bloom(studio):
    studio.write(files_in("looks.md") | {"lamp.material": "emissive = [30 30 30]"})
    scene = box(material="lamp.material") + "{ sky = { intensity = 0 } }"
    beside = [
        studio.shoot(scene, Camera((0, 0, 4)), config).light_at((0.9, 0, 0))
        for config in (FORWARD, "glowing.render_config")
    ]
    assert beside[0] == 0 and beside[1] > 0.05
