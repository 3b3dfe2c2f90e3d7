"""What sets each of the four pipelines apart, and that they agree on the rest."""

import shutil
from itertools import combinations
from math import cos, pi, radians

import pytest
from harness import ROOT, is_near, srgb
from PIL import Image, ImageChops, ImageStat
from remote import serve
from studio import (
    DEFERRED,
    FORWARD,
    LIGHT_PREPASS,
    NO_SKY,
    REALISTIC,
    TOON,
    Camera,
    box,
    floor,
    linear,
    shape,
)

MATTE = "base_color = [0.5 0.5 0.5 1] specular = 0 reflection = 0"
FLAT = Camera((0, 0, 5), orthographic_height=2)


def difference(one, other):
    """The mean over pixels and channels, of 255."""
    return sum(ImageStat.Stat(ImageChops.difference(one, other)).mean) / 3


def row_of(shot, y):
    return [shot.picture.getpixel((x, y))[1] for x in range(shot.picture.width)]


@pytest.fixture
def gallery(tmp_path):
    copy = tmp_path / "gallery"
    shutil.copytree(ROOT / "examples" / "gallery", copy, ignore=shutil.ignore_patterns(".cirrate"))
    return copy


class Visitor:
    """Presses keys in a paused game, and looks."""

    def __init__(self, remote, folder):
        self.remote = remote
        self.path = folder / "seen.png"

    def press(self, key, ticks=1):
        self.remote("inject.key", key, True)
        self.remote("engine.step", 1)
        self.remote("inject.key", key, False)
        self.remote("engine.step", ticks)

    def look(self):
        self.remote("engine.screenshot", str(self.path))
        with Image.open(self.path) as file:
            return file.convert("RGB")

    def switch(self, key, config):
        self.press(key)
        self.remote.game.wait_until(
            lambda: self.look() and self.remote("render.config") == config, config
        )
        return self.look()


def visit(cirrate, gallery):
    return serve(cirrate, "run", gallery, "--headless", "--paused", "--size=256x144", "--validate")


def test_keys_switch_one_level_between_deferred_and_forward_which_agree(release, gallery):
    with visit(release, gallery) as remote:
        visitor = Visitor(remote, gallery.parent)
        visitor.press("tab")
        remote("lua.eval", 'cir.entity.destroy(cir.entity.find("look"))')
        deferred, forward = visitor.switch("1", DEFERRED), visitor.switch("3", FORWARD)
        assert remote("engine.stats")["validation_errors"] == 0

    assert min(ImageStat.Stat(forward).stddev) > 20
    assert difference(deferred, forward) < 1.5


@pytest.mark.long
def test_keys_switch_one_level_among_all_four_and_the_realistic_ones_agree(release, gallery):
    with visit(release, gallery) as remote:
        visitor = Visitor(remote, gallery.parent)
        visitor.press("tab")
        remote("lua.eval", 'cir.entity.destroy(cir.entity.find("look"))')

        keys = {DEFERRED: "1", LIGHT_PREPASS: "2", FORWARD: "3", TOON: "4"}
        seen = {config: visitor.switch(key, config) for config, key in keys.items()}
        assert remote("engine.stats")["validation_errors"] == 0
        assert "error" not in remote.game.log() and "warning" not in remote.game.log()

    assert min(ImageStat.Stat(seen[FORWARD]).stddev) > 20
    for one, other in combinations(REALISTIC, 2):
        assert difference(seen[one], seen[other]) < 1.5, (one, other)
    assert difference(seen[TOON], seen[FORWARD]) > 5


@pytest.mark.long
def test_each_of_the_gallerys_switches_changes_the_picture(release, gallery):
    with visit(release, gallery) as remote:
        visitor = Visitor(remote, gallery.parent)
        visitor.press("tab")
        for key in "hfborxlvct":
            before = visitor.look()
            visitor.press(key, ticks=1)
            visitor.press("z")
            pressed = visitor.look()
            assert difference(before, pressed) > 0.05, key
        assert remote("engine.stats")["validation_errors"] == 0
        assert "error" not in remote.game.log()


@pytest.mark.parametrize("config", REALISTIC)
def test_each_realistic_pipeline_gives_the_light_that_is_worked_out(studio, config):
    studio.write(
        {
            "matte.material": MATTE,
            "glow.material": "base_color = [0 0 0 1] emissive = [0.1 0.2 0.4] specular = 0",
            "unlit.material": "base_color = [0.6 0.3 0.1 1] unlit = true",
            "veil.material": MATTE + ' base_color_texture = "half.png" alpha = "dither"',
            "half.png": Image.new("RGBA", (4, 4), (255, 255, 255, 128)),
        }
    )
    scene = NO_SKY + box((-2, -0.5, 0), (4, 1, 8), "matte.material")
    scene += "{ rotation = [-30 0 0] light = { intensity = 2 } }"
    scene += '{ position = [-2 1 2] light = { type = "point" intensity = 2 range = 3 } }'
    for z, name in (-3, "glow"), (0, "unlit"), (3, "veil"):
        scene += shape("plane", (2, 0, z), (2, 1, 2), f"{name}.material")
    shot = studio.shoot(scene, Camera((0, 9, 0), orthographic_height=8), config)

    sunlit = 0.5 * 2 * cos(radians(60)) / pi
    lamplit = 0.5 * 2 * (1 - (1 / 3) ** 4) / pi
    assert shot.light_at((-2, 0, -3)) == pytest.approx(sunlit, abs=0.01)
    assert shot.light_at((-2, 0, 2)) == pytest.approx(sunlit + lamplit, abs=0.015)
    assert is_near(shot.color_at((2, 0, -3)), srgb(0.1, 0.2, 0.4))
    assert is_near(shot.color_at((2, 0, 0)), srgb(0.6, 0.3, 0.1))

    x, y = shot.pixel_of((2, 0, 3))
    veil = [linear(color[0]) for color in shot.picture.crop((x - 8, y - 8, x + 8, y + 8)).getdata()]
    assert sum(veil) / len(veil) == pytest.approx(sunlit / 2, abs=0.01)


def test_a_mirror_shows_what_stands_on_it_where_geometry_says(studio):
    studio.write(
        {
            "mirror.material": "metallic = 1 roughness = 0",
            "red.material": "base_color = [0.6 0 0 1] unlit = true",
        }
    )
    scene = NO_SKY + floor("mirror.material") + box((0, 1, 0), material="red.material")
    camera = Camera((0, 2, 5))
    shot = studio.shoot(scene, camera, DEFERRED, {"ssr": 1})

    # The image of the front face is as far below the floor as the face is above it.
    assert is_near(shot.color_at((0, -1, 0.5)), srgb(0.6, 0, 0), 8)
    for beside in (0.7, -1, 0.5), (-0.7, -1, 0.5), (0, -1.8, 0.5):
        assert is_near(shot.color_at(beside), (0, 0, 0))
    assert is_near(studio.shoot(scene, camera, DEFERRED).color_at((0, -1, 0.5)), (0, 0, 0))


def test_a_ceiling_that_is_seen_nearly_edge_on_is_mirrored_with_no_gaps(studio):
    studio.write(
        {
            "mirror.material": "metallic = 1 roughness = 0",
            "red.material": "base_color = [0.6 0 0 1] unlit = true",
        }
    )
    scene = NO_SKY + floor("mirror.material", 40) + box((0, 3, -4), (8, 0.2, 8), "red.material")
    shot = studio.shoot(scene, Camera((0, 1.6, 8), (0, 0, 0)), DEFERRED, {"ssr": 1}, (160, 160))
    for step in range(30):
        assert shot.color_at((0, -2.9, -1 - step / 5))[0] > 150, step


def test_msaa_smooths_the_edges_of_meshes_and_of_cut_outs(studio):
    ramp = Image.new("RGBA", (256, 1))
    ramp.putdata([(255, 255, 255, x) for x in range(256)])
    white = "base_color = [0.6 0.6 0.6 1] unlit = true"
    studio.write(
        {
            "ramp.png": ramp,
            "white.material": white,
            "cut.material": white + ' alpha = "mask" base_color_texture = "ramp.png"',
        }
    )
    tilt = "rotation = [0 0 10]"
    scene = NO_SKY + box((-0.5, 0, 0), (0.5, 4, 0.01), "white.material", keys=tilt)
    scene += box((0.5, 0, 0), (0.6, 4, 0.01), "cut.material", keys=tilt)

    def shades_around(shot, x):
        column, row = shot.pixel_of((x, 0, 0))
        patch = shot.picture.crop((column - 5, row - 12, column + 5, row + 12))
        return sorted({round(linear(color[0]) / 0.15) for color in patch.getdata()})

    plain = studio.shoot(scene, FLAT, FORWARD)
    assert shades_around(plain, -0.25) == shades_around(plain, 0.5) == [0, 4]

    smooth = studio.shoot(scene, FLAT, FORWARD, {"msaa": True})
    assert shades_around(smooth, -0.25) == shades_around(smooth, 0.5) == [0, 1, 2, 3, 4]


def test_toon_light_comes_in_as_many_bands_as_are_asked_for_or_from_a_ramp(studio):
    ramp = Image.new("RGB", (8, 1), (0, 0, 255))
    ramp.paste((0, 255, 0), (4, 0, 8, 1))
    studio.write({"matte.material": MATTE, "ramp.png": ramp})
    scene = NO_SKY + shape("sphere", scale=(1.9, 1.9, 1.9), material="matte.material")
    scene += "{ rotation = [0 90 0] light = { intensity = 3 } }"
    plain = {"outline": False, "fxaa": False, "toon_rim": 0, "toon_softness": 0}

    for bands in 2, 4:
        shot = studio.shoot(scene, FLAT, TOON, plain | {"toon_bands": bands})
        across = row_of(shot, 48)[5:-5]
        assert len(set(across)) == bands and across == sorted(across)

    shot = studio.shoot(scene, FLAT, TOON, plain | {"toon_ramp": "ramp.png"})
    assert shot.color_at((-0.5, 0, 0))[1] == 0 < shot.color_at((-0.5, 0, 0))[2]
    assert shot.color_at((0.8, 0, 0))[2] == 0 < shot.color_at((0.8, 0, 0))[1]


@pytest.mark.parametrize("height", [0, 5], ids=["perspective", "orthographic"])
def test_toon_inks_silhouettes_and_creases_but_no_flat_face(studio, height):
    studio.write({"white.material": "unlit = true base_color = [0.6 0.6 0.6 1]"})
    scene = floor("white.material", side=60) + box((0, 1, 0), (2, 2, 2), "white.material")
    camera = Camera((0, 4, 5), (0, 1, 0), orthographic_height=height)
    shot = studio.shoot(scene, camera, TOON, {"fxaa": False, "outline_width": 2})

    column = [shot.picture.getpixel((48, y))[0] < 80 for y in range(12, 96)]
    inked = [y + 12 for y, is_ink in enumerate(column) if is_ink]

    # The far edge of the top is a silhouette. The near one and the foot are creases.
    far, near, foot = (shot.pixel_of(point)[1] for point in ((0, 2, -1), (0, 2, 1), (0, 0, 1)))
    widths = [sum(abs(y - edge) <= 2 for y in inked) for edge in (far, near, foot)]
    assert widths == [2, 1, 1] and len(inked) == 4
