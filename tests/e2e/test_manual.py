"""The example game, and the files that the manual prints, work as they stand."""

import shutil

from harness import ROOT, assert_color, box_of, files_in, is_near, srgb
from studio import Camera, box

LEVEL = """entities = [
    { position = [0 0 2] camera = {} }
    { light = {} }
    { mesh = { model = "core/models/cube" material = "stripes.material" } }
]"""


def is_orange(color):
    return color[0] > color[2] + 80


def test_the_manuals_shader_and_frame_draw_what_it_says(cirrate, project):
    project.write(files_in("shaders.md") | files_in("render_config.md"))
    project.write({"project.sjson": 'level = "start.level"', "start.level": LEVEL})
    run = ("run", project.root, "--size", "64x64")
    assert box_of(cirrate.draw(*run).picture, is_orange)

    trails = cirrate.draw(*run, "--render-config", "trails.render_config", "--validate")
    assert box_of(trails.picture, is_orange) and trails.log == ""

    run += ("--render-config", "grey.render_config")
    assert box_of(cirrate.draw(*run, "--set", "render.grey=false").picture, is_orange)
    picture = cirrate.draw(*run).picture
    brightness = picture.getpixel((32, 32))[0]
    assert brightness > 100
    assert_color(picture, (32, 32), (brightness,) * 3, 0)
    assert not box_of(picture, is_orange)


def test_the_manuals_other_shaders_draw_what_it_says(studio):
    names = {"mossy": -2, "swaying": 0, "flat": 2}
    studio.write(files_in("shaders.md"))
    studio.write({f"{name}.material": f'shader = "{name}.shader"' for name in names})
    scene = "".join(box((x, 0, 0), material=f"{name}.material") for name, x in names.items())
    camera = Camera((0, 3, 6), orthographic_height=6)
    shot = studio.shoot(scene + "{ light = {} }", camera, size=(192, 192))
    assert shot.log == ""

    red, green, blue = shot.color_at((-2, 0.5, 0))
    assert green > red + 20 and green > blue + 20
    assert shot.color_at((-2, 0, 0.5))[0] > red + 20

    # The top goes right by 0.15, over the background, and the foot as far left.
    assert not is_near(shot.color_at((0.58, 0.45, 0.5)), shot.color_at((1, 0.45, 0.5)), 20)
    assert is_near(shot.color_at((0.45, -0.42, 0.5)), shot.color_at((1, -0.42, 0.5)))

    across = {shot.color_at((1.6 + i / 20, 0, 0.5)) for i in range(16)}
    assert any(is_near(color, srgb(0.5, 0.25, 0), 8) for color in across)


def test_the_example_builds_and_draws_cleanly(cirrate, tmp_path):
    game = tmp_path / "lanterns"
    shutil.copytree(ROOT / "examples" / "lanterns", game, ignore=shutil.ignore_patterns(".cirrate"))
    assert cirrate("build", game).stderr == ""
    assert cirrate("test", game).stdout.endswith("3 passed, 0 failed\n")

    frame = cirrate.draw("run", game, "--size", "320x180", "--validate", frames=10)
    assert frame.log == ""
    assert frame.stats["validation_errors"] == 0
    assert box_of(frame.picture, is_orange)

    plain = cirrate.draw("run", game, "--size", "320x180", "--set", "render.bloom=false", frames=10)
    assert frame.stats["draw_calls"] - plain.stats["draw_calls"] == 7
    assert plain.stats["state_hash"] == frame.stats["state_hash"]
