"""Quake 3's compiled maps look as their scripts and lightmaps say. See docs/compiled_maps.md."""

import zipfile
from pathlib import Path

import pytest
from PIL import Image

from harness import BLUE, GREEN, RED, assert_color
from ibsp import BY_VERTEX, OPENARENA, Square, ibsp

CLASSIC = "core/pipelines/classic.render_config"

# From the origin along the map's +Y, so that a unit at y = 64 is a pixel.
VIEW = ["--eye", "0,0,0", "--target", "0,0,-1", "--fov", "90", "--size", "128x128"]

GREY = (64, 64, 64)


def plain(color):
    return Image.new("RGBA" if len(color) == 4 else "RGB", (4, 4), color)


def halves(left, right):
    image = Image.new("RGBA", (16, 16), left)
    image.paste(right, (8, 0, 16, 16))
    return image


def draw(cirrate, project, *flags, frames=2):
    flags = [*VIEW, "--render-config", CLASSIC, "--validate", *flags]
    frame = cirrate.draw("view", project / "maps/a.bsp", *flags, frames=frames)
    assert frame.stats["validation_errors"] == 0, frame.log
    return frame


def test_a_texel_is_multiplied_by_four_times_its_light_and_at_most_doubled(cirrate, project):
    squares = [
        Square("textures/Grey", x=-48, lightmap=0),
        Square("textures/grey", x=-24, lightmap=1),
        Square("textures/grey", x=0, lightmap=2),
        Square("textures/grey", x=24, lightmap=BY_VERTEX, color=(32, 64, 96, 255)),
        Square("textures/absent", x=48),
        Square("textures/absent", x=48, z=24),
    ]
    project.write({
        "maps/a.bsp": ibsp(squares, lightmaps=(32, 255)),
        "maps/a/lm_0002.tga": plain((96, 96, 96)),
        "textures/grey.png": plain(GREY),
    })

    frame = draw(cirrate, project)
    assert_color(frame.picture, (16, 64), (32, 32, 32))
    assert_color(frame.picture, (40, 64), (128, 128, 128))
    assert_color(frame.picture, (64, 64), (96, 96, 96))
    assert_color(frame.picture, (88, 64), (32, 64, 96))
    assert frame.log.count("warning") == 1 and "textures/absent" in frame.log


SCRIPT = """
textures/wall { { map textures/grey.tga } }
textures/add { { map textures/grey.jpg
    blendFunc add } }
textures/filter { { map textures/half.tga
    blendFunc filter } }
textures/blend { { map textures/glass.tga
    blendFunc blend } }
textures/bars { { map textures/bars.tga
    alphaFunc GE128 } }
textures/glow {
    { map $lightmap }
    { map textures/grey.tga
      blendFunc filter }
    { map textures/grey.tga
      rgbGen const ( 1 0 0 )
      blendFunc add }
}
textures/scroll { { map textures/two.tga
    tcMod scroll 1 0 } }
textures/frames { { animMap 3 textures/two.tga textures/blue.tga } }
textures/decal { polygonOffset
    { map textures/blue.tga } }
textures/fog { surfaceparm fog
    fogparms ( 1 0 0 ) 64 }
"""


def test_stages_blend_cut_and_move(cirrate, project):
    top = ["add", "filter", "blend", "bars", "fog"]
    bottom = ["glow", "scroll", "frames", "decal"]
    squares = [Square("textures/wall", side=128)]
    squares += [Square(f"textures/{name}", 24 * i - 48, 63, 16) for i, name in enumerate(top)]
    squares += [Square(f"textures/{name}", 24 * i - 48, 63, -16) for i, name in enumerate(bottom)]
    squares[-1] = Square("textures/decal", 24, 64, -16)
    project.write({
        "maps/a.bsp": ibsp(squares, lightmaps=(45,)),
        "scripts/a.shader": SCRIPT,
        "textures/grey.tga": plain(GREY),
        "textures/half.tga": plain((128, 128, 255)),
        "textures/glass.tga": plain((192, 0, 0, 128)),
        "textures/bars.tga": halves((0, 255, 0, 255), (0, 255, 0, 0)),
        "textures/two.tga": halves((*RED, 255), (*GREEN, 255)),
        "textures/blue.tga": plain(BLUE),
    })

    # Half a second on.
    picture = draw(cirrate, project, frames=30).picture
    expected = {
        (16, 48): (128, 128, 128),
        (40, 48): (32, 32, 64),
        (64, 48): (128, 32, 32),
        (84, 48): GREEN,
        (92, 48): GREY,
        (112, 48): GREY,
        (16, 80): (109, 45, 45),
        (36, 80): GREEN,
        (44, 80): RED,
        (64, 80): BLUE,
        (88, 80): BLUE,
    }
    for point, color in expected.items():
        assert_color(picture, point, color, tolerance=10)


def test_a_sky_shows_its_box_behind_its_clouds(cirrate, project):
    sides = {"rt": RED, "lf": GREEN, "bk": (0, 0, 128), "ft": GREY, "up": BLUE, "dn": GREY}
    project.write({f"env/box_{name}.tga": plain(color) for name, color in sides.items()})
    project.write({
        "maps/a.bsp": ibsp([Square("textures/sky", side=1024)]),
        "textures/cloud.tga": plain((0, 64, 0)),
        "scripts/a.shader": """textures/sky { skyParms env/box 512 -
            { map textures/cloud.tga
              blendFunc add } }""",
    })

    picture = draw(cirrate, project, "--fov", "140").picture
    assert_color(picture, (64, 64), (0, 64, 128))
    assert_color(picture, (124, 64), (255, 64, 0))
    assert_color(picture, (4, 64), GREEN)
    assert_color(picture, (64, 4), (0, 64, 255))


def test_of_two_scripts_that_define_a_name_the_earlier_archives_holds(cirrate, project):
    project.write({"maps/a.bsp": ibsp([Square("textures/twice")])})
    for name in ("a", "z"):
        with zipfile.ZipFile(project / f"{name}.zip", "w") as archive:
            script = f"textures/twice\n{{\n{{\nmap absent_{name}.tga\n}}\n}}\n"
            archive.writestr(f"scripts/{name}.shader", script)

    for first, second in ("az", "za"):
        mounts = ["--mount", f"{first}.zip", "--mount", f"{second}.zip"]
        log = cirrate("inspect", "maps/a.bsp", *mounts, cwd=project.root).stderr
        assert f"absent_{first}" in log and f"absent_{second}" not in log


def openarena_maps():
    """Each build of each map, though a later archive may hide it from the game."""
    maps = []
    for archive in sorted(OPENARENA.glob("*.pk3")):
        with zipfile.ZipFile(archive) as files:
            maps += [(archive, name) for name in files.namelist() if name.endswith(".bsp")]
    skipped = pytest.param(None, None, marks=pytest.mark.skip(reason="OpenArena is not installed"))
    return [pytest.param(*pair, id=f"{pair[0].stem}/{pair[1]}") for pair in maps] or [skipped]


@pytest.mark.long
@pytest.mark.parametrize("archive, name", openarena_maps())
def test_each_map_of_openarena_draws(release, tmp_path, archive, name):
    with zipfile.ZipFile(archive) as files:
        path = Path(files.extract(name, tmp_path / "game"))

    flags = ["--mount", OPENARENA, "--size", "256x144", "--validate"]
    frame = release.draw("view", path, *flags)
    path.unlink()
    assert frame.stats["validation_errors"] == 0 and frame.stats["errors"] == 0, frame.log
    assert len(set(frame.picture.getdata())) > 100
