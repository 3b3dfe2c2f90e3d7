"""What a map's walls hide is left out, and that changes no picture."""

import json
import os
from pathlib import Path

import pytest
from harness import box_of
from mapping import box, entity, room, world
from studio import FORWARD, Camera, shape
from survey import Tally, survey_of

OPEN_ARENA = Path("/usr/share/games/openarena/baseoa")

# A hall that walls turn into a zigzag of twelve bays, each 4 metres wide, along X.
BAYS = range(12)
MIDDLES = [(4 * i + 2, 2, -4) for i in BAYS]
BAFFLES = [
    box((128 * i - 8, 64 * (i % 2), 0), (128 * i + 8, 192 + 64 * (i % 2), 128), "brick")
    for i in BAYS[1:]
]
CRATES = [
    box((128 * i + 40, y, 8), (128 * i + 56, y + 16, 24), "crate")
    for i in BAYS
    for y in range(16, 240, 32)
]

# It covers part of the first wall, whose own face is then removed.
PANEL = box((96, 16, 32), (120, 112, 96), "wood")

PROBE = "{ position = [10 2 -4] reflection_probe = { size = [30 6 10] } }"


def zigzag(**sides):
    return (
        world(room((0, 0, 0), (1536, 256, 128), **sides), *BAFFLES)
        + entity("func_detail", *CRATES, PANEL)
        + entity("info_player_start", origin=(64, 128, 64))
    )


# Two rooms along X, with a door between them at 4 metres.
DOORWAY = ((120, 32, 0), (136, 96, 128))
TWO_ROOMS = (
    world(
        room((0, 0, 0), (256, 128, 128)),
        box((120, 0, 0), (136, 32, 128)),
        box((120, 96, 0), (136, 128, 128)),
    )
    + entity("func_areaportal", box((126, 32, 0), (130, 96, 128)))
    + entity("func_door", box(*DOORWAY, "wood"), targetname="door", angle=-1, wait=0.1, speed=800)
    + entity("info_player_start", origin=(32, 64, 32))
)


def test_walls_hide_faces_and_meshes_of_maps_that_are_moved_turned_and_scaled(release, project):
    project.write({"zigzag.map": zigzag()})
    balls = "".join(shape("sphere", (x, 3, z)) for x, _, z in MIDDLES)
    entities = """
        { unit = "zigzag.map" }
        { unit = "zigzag.map" position = [0 0 40] rotation = [0 90 0] scale = [0.5 0.5 0.5] }
    """
    starts = MIDDLES + [(z / 2, 1, 40 - x / 2) for x, _, z in MIDDLES[::2]]
    with survey_of(release, project, entities + balls, "--validate") as survey:
        tally = survey.wander(starts, count=45, seed=1)
        assert tally.share_removed() > 0.3

        # From outside, from within a wall, with the near plane in one or in a detail brush.
        for eye in [(-5, 2, -4), (4, 2, -2), (3.7, 3.5, -2), (2.95, 2, -2)]:
            survey.compare(tally, eye, MIDDLES[5])
        for height in (1, 20):
            survey.remote("entity.set", survey.camera, "camera.orthographic_height", height)
            survey.compare(tally, (2, 2, -1), (20, 2, -2))
        assert not tally.differences


def test_walls_still_hide_while_the_near_plane_cuts_water(release, project):
    pool = entity("func_group", box((0, 0, 0), (120, 256, 64), "*water"))
    project.write({"zigzag.map": zigzag() + pool})
    with survey_of(release, project, '{ unit = "zigzag.map" }') as survey:
        tally = Tally()
        survey.compare(tally, (1, 2, -4), MIDDLES[5])
        assert tally.share_removed() > 0.5 and not tally.differences


def test_a_door_hides_what_is_beyond_only_while_it_is_shut(release, project):
    project.write({"door.map": TWO_ROOMS})
    lamp = '{ position = [7 1 -2] light = { type = "point" range = 2 shadows = true } }'
    entities = '{ unit = "door.map" }' + shape("sphere", (7, 2, -2)) + lamp
    with survey_of(release, project, entities, "--render-config", FORWARD, "--validate") as survey:
        survey.remote("engine.step", 2)
        survey.stand((1, 2, -2), (7, 2, -2))
        shut, whole = survey.look(True), survey.look(False)
        assert shut.stats["triangles"] < 100 < whole.stats["triangles"]
        assert (shut.stats["shadow_maps"], whole.stats["shadow_maps"]) == (0, 6)

        survey.remote("target.activate", "door")
        tally = Tally()
        lit_count = 0
        for _ in range(8):
            survey.remote("engine.step", 4)
            survey.compare(tally, (1, 2, -2), (7, 2, -2))
            lit_count += survey.look().stats["shadow_maps"] > 0
        assert not tally.differences
        assert 1 < lit_count < 8 and survey.look().stats["shadow_maps"] == 0

        survey.remote("variable.set", "debug.clusters", True)
        assert survey.look().picture != shut.picture


def test_each_view_is_culled_from_its_own_eye(studio):
    studio.write({"zigzag.map": zigzag()})
    other = Camera(MIDDLES[-1], MIDDLES[0], keys="area = [0.5 0 0.5 1]").entity()
    camera = Camera(MIDDLES[0], MIDDLES[5], keys="area = [0 0 0.5 1]")
    entities = '{ unit = "zigzag.map" }' + other + PROBE
    culled = studio.shoot(entities, camera)
    whole = studio.shoot(entities, camera, settings={"visibility": False})
    assert culled.picture == whole.picture
    assert culled.stats["triangles"] < whole.stats["triangles"] / 2


def test_a_steady_frame_allocates_nothing(release, project):
    camera = Camera(MIDDLES[0], MIDDLES[5]).entity()
    level = f'entities = [ {camera} {{ unit = "zigzag.map" }} {{ room = 100 }} {PROBE} ]'
    project.write({"zigzag.map": zigzag(), "a.level": level, "project.sjson": 'level = "a.level"'})

    # With no screenshot, since that needs a buffer to be read back through.
    stats = release.scratch / "stats.json"
    release("run", project.root, "--headless", "--size", "64x64", "--frames", 12, "--stats", stats)
    assert json.loads(stats.read_text())["heap_allocations"] == 0


def test_a_leak_is_drawn_through_walls_until_it_is_mended(studio):
    def red_line(text):
        studio.write({"zigzag.map": text})
        shot = studio.shoot('{ unit = "zigzag.map" }', Camera((24, 60, 20), (24, 0, -4)))
        return box_of(shot.picture, lambda color: color[0] > 240 and color[1] < 40)

    left, _, right, _ = red_line(zigzag(east=None))
    assert left < 26 and right > 74
    assert red_line(zigzag()) is None


def find_level(name):
    """Gives its name in a project, and the flags that put it there."""
    data = Path(os.environ.get("CIRRATE_TEST_DATA", "/nowhere")) / "maps"
    if name.startswith("maps/"):
        archives = sorted(OPEN_ARENA.glob("*.pk3"))
        if not archives:
            pytest.skip("needs OpenArena's data")
        return name, [word for archive in archives for word in ("--mount", str(archive))]
    if not data.exists():
        pytest.skip("needs CIRRATE_TEST_DATA")
    return name, ["--mount", str(data)]


# The share is of the triangles in the frustum. An open arena has little to hide: fan.map is one
# hall, and the sets that come with test2.bsp show 97% of its clusters.
@pytest.mark.long
@pytest.mark.parametrize(
    "level, least_share",
    [
        ("valve220/lq_e0m1.map", 0.8),
        ("valve220/lqdm2.map", 0.2),
        ("valve220/lqdm13.map", 0.05),
        ("standard/retrojam1_ericw.map", 0.15),
        ("quake3/fan.map", 0),
        ("quake3/kaos2.map", 0.6),
        ("quake3/oa_bases3cl.map", 0.2),
        ("quake3/oacmpdm4.map", 0.3),
        ("quake3/oacmpdm5.map", 0.2),
        ("maps/oa_dm1.bsp", 0.5),
        ("vbsp/test2.bsp", 0),
    ],
)
def test_a_full_level_looks_the_same_from_everywhere(release, project, level, least_share):
    name, flags = find_level(level)
    flags += ["--size", "160x96"]
    with survey_of(release, project, f'{{ unit = "{name}" }}', *flags) as survey:
        remote = survey.remote
        starts = remote("entity.all_with", "player_start")
        feet = [remote("entity.position", start) for start in starts]
        tally = survey.wander([(x, y + 1, z) for x, y, z in feet], count=200, seed=6)
        share_drawn = tally.drawn / tally.views / survey.count_all_triangles()
        print(f"{level}: drew {share_drawn:.0%}; of those in view, hid {tally.share_removed():.0%}")
        assert not tally.differences, "\n".join(tally.differences)
        assert share_drawn < 0.5 and tally.share_removed() >= least_share
