"""`show` puts any target of a render_config on the screen."""

import pytest
from frames import CONFIG, FRONT, PAINTS, SHADERS, config, copy, draw, fill, fragment, shoot, target
from harness import BLACK, BLUE, GREEN, MAGENTA, RED, WHITE, assert_color, is_near, srgb
from PIL import Image
from remote import serve
from studio import DEFERRED, Camera, box, floor

MIDDLE = (16, 16)
LEFT = (4, 16)
RIGHT = (28, 16)

MESHES = """{ name = "unlit" render_targets = "scene" depth_stencil_target = "depth"
              stencil = { reference = 51 pass = "replace" } }"""

# `early` is dead before `late` is born, so the two share memory. Nothing uses the rest.
FRAME = config(
    [
        target("scene"),
        target("depth", "D24S8"),
        target("early"),
        target("between"),
        target("late"),
        target("bright"),
        target("numbers", "R32UI"),
        target("single", "R8"),
        target("samples", keys="samples = 4"),
        target("levels", keys='mips = "all"'),
        target("faces", keys='shape = "cube" width = 4 height = 4'),
        target("wide", keys="width = 8 height = 2"),
        target("either", keys='if = "flip"'),
        target("either", "R8", 'if = "!flip"'),
        target("sometimes", keys='if = "flip"'),
        '{ name = "bytes" type = "buffer" size = 4 }',
    ],
    [
        fill("early", "1 0 0 1"),
        copy("early", "between"),
        draw("invert.frag", "late", 'inputs = { source = "between" }'),
        copy("late"),
        draw("bright.frag", "bright"),
        draw("numbers.frag", "numbers"),
        fill("single", "0.2 0 0 0"),
        fill("samples", "0 0.5 0 1"),
        fill("levels", "1 0 0 1"),
        fill("levels:2", "0 0 1 1"),
        fill("faces:0:4", "0 1 0 1"),
        fill("wide", "1 1 1 1"),
        fill("either", "1 0 0 1"),
        fill("sometimes", "0 0 1 1", 'if = "flip"'),
        fill("scene", "0 1 0 1"),
        draw("count.frag", "count", 'blend = "add"'),
    ],
    layers=MESHES,
    kept=[target("count", "R32F")],
    settings="flip = false",
)

FILES = {
    CONFIG: FRAME,
    "invert.frag": fragment("1.0 - texture(source, uv)", "uniform sampler2D source;"),
    "bright.frag": fragment("uv.x < 0.75 ? vec4(2, 1, 4, 0.25) : vec4(uintBitsToFloat(~0u))"),
    "numbers.frag": fragment("uint(uv.x * 4.0)", kind="uint"),
    "count.frag": fragment("vec4(1.0)"),
    "project.sjson": f'level = "start.level" render_config = "{CONFIG}"',
    # Its front covers the left half of the view, 7.5 m away.
    "start.level": f"""entities = [
        {FRONT.entity()} {box((-1, 0, 0), (2, 4, 1), "red.material")} ]""",
}


class Game:
    def __init__(self, remote, path):
        self.remote = remote
        self.path = path

    def show(self, words):
        self.remote("console.answer", f"show {words}")
        self.remote("engine.screenshot", str(self.path))
        with Image.open(self.path) as file:
            return file.convert("RGB")

    def complete(self, line):
        return self.remote("console.complete", line).split()


@pytest.fixture
def game(cirrate, studio, tmp_path):
    studio.write(SHADERS | PAINTS | FILES)
    flags = ("--headless", "--paused", "--validate", "--size", "32x32")
    with serve(cirrate, "run", studio.project.root, *flags) as remote:
        yield Game(remote, tmp_path / "shown.png")
        assert remote("engine.stats")["validation_errors"] == 0, remote.game.log()


def is_striped(picture, y):
    row = {picture.getpixel((x, y)) for x in range(picture.width)}
    return len(row) == 2 and all(0 < red == green == blue < 80 for red, green, blue in row)


def test_every_kind_of_target_shows_what_it_holds(game):
    cyan = (0, 255, 255)
    assert_color(game.show("off"), MIDDLE, cyan)
    assert_color(game.show("early"), MIDDLE, RED)

    assert_color(game.show("scene"), LEFT, GREEN)
    picture = game.show("scene after unlit")
    assert_color(picture, LEFT, RED)
    assert_color(picture, RIGHT, BLACK)

    picture = game.show("bright")
    assert_color(picture, LEFT, WHITE)
    assert_color(picture, RIGHT, MAGENTA)
    assert_color(game.show("bright 0 4"), LEFT, srgb(0.5, 0.25, 1))
    assert_color(game.show("bright a"), LEFT, srgb(0.25) * 3)
    assert_color(game.show("bright g 2 0"), LEFT, srgb(0.5) * 3)
    assert_color(game.show("single"), MIDDLE, srgb(0.2) * 3)
    assert_color(game.show("samples"), MIDDLE, srgb(0, 0.5, 0))

    picture = game.show("depth")
    assert_color(picture, LEFT, srgb(7.5 / 32) * 3)
    assert_color(picture, RIGHT, WHITE)
    assert_color(game.show("depth 7 9"), LEFT, srgb(0.25) * 3)
    picture = game.show("depth stencil 0 255")
    assert_color(picture, LEFT, srgb(0.2) * 3)
    assert_color(picture, RIGHT, BLACK)

    hues = [game.show("numbers").getpixel((x, 16)) for x in (4, 12, 20, 28)]
    assert hues[0] == BLACK
    assert not any(is_near(a, b, 40) for i, a in enumerate(hues) for b in hues[:i])
    assert_color(game.show("numbers 0 4"), RIGHT, srgb(0.75) * 3)

    assert_color(game.show("levels"), MIDDLE, RED)
    assert_color(game.show("levels:2"), MIDDLE, BLUE)
    assert_color(game.show("faces:0:4"), MIDDLE, GREEN)
    assert_color(game.show("faces:0:3"), MIDDLE, BLACK)

    # 8x2 keeps its shape, so it fills rows 12 to 19.
    picture = game.show("wide")
    assert [y for y in range(32) if picture.getpixel((0, y)) == WHITE] == list(range(12, 20))
    assert is_striped(picture, 0)

    assert is_striped(game.show("sometimes"), 16)
    assert_color(game.show("either"), MIDDLE, WHITE)
    game.remote("console.answer", "set render.flip true")
    assert_color(game.show("either"), MIDDLE, RED)
    assert_color(game.show("sometimes"), MIDDLE, BLUE)
    assert_color(game.show("off"), MIDDLE, cyan)


def test_a_history_goes_on_while_other_targets_are_shown(game):
    for words in ("count", "early", "off", "late"):
        game.show(words)

    # Each frame adds 1. A history that had started again would hold only the last one or two.
    assert_color(game.show("count 3 4"), MIDDLE, WHITE)


def test_the_console_lists_completes_and_refuses(cirrate, project):
    project.write(SHADERS | PAINTS | FILES)
    with serve(cirrate, "run", project.root, "--no-render", "--paused") as remote:
        game = Game(remote, None)
        assert game.complete("show e") == ["early", "either"]
        assert game.complete("show b") == ["between", "bright"]
        assert game.complete("show depth s") == ["stencil"]
        assert game.complete("show depth after ") == ["post", "unlit"]

        listing = [line.split() for line in remote("console.answer", "show").splitlines()]
        assert ["faces", "R16G16B16A16", "4x4,", "6", "layers"] in listing

        remote("console.answer", "show depth 1 2")
        for words, mention in [
            ("erly", 'did you mean "early"'),
            ("bytes", "is a buffer"),
            ("back_buffer", "show off"),
            ("faces:0:6", '6 "layers"'),
            ("early:1", '1 "mips"'),
            ("early stencil", "D24S8"),
            ("early after pots", 'did you mean "post"'),
            ("early 1", '"1"'),
            ("early 1 1", "LOW HIGH"),
            ("early:x", '"early:x"'),
        ]:
            assert mention in remote.error("console.answer", f"show {words}")["message"]
        assert remote("variable.get", "debug.show") == "depth 1 2"


def test_the_variable_shows_a_target_of_a_built_in_pipeline(studio):
    scene = floor() + box((0, 0.5, 0), material="red.material") + "{ light = {} }"
    studio.write(PAINTS)
    flags = ["--set", "debug.show=depth 0 10"]
    shot = studio.shoot(scene, Camera((0, 0.5, 5), (0, 0.5, 0)), DEFERRED, flags=flags)
    assert shot.light_at((0, 0.5, 0.5)) == pytest.approx(0.45, abs=0.01)


def test_an_unknown_target_is_an_error_and_leaves_the_picture(studio):
    text = config([target("scene")], [fill("scene", "0 0 1 1"), copy("scene")])
    shot = shoot(studio, text, flags=["--set", "debug.show=scenes"], status=1)
    assert 'has no target "scenes" to show; did you mean "scene"?' in shot.log
    assert_color(shot.picture, MIDDLE, BLUE)


def test_the_screens_canvas_stays_on_top_of_a_shown_target(studio):
    canvas = '{ type = "canvas" part = "screen" output = "back_buffer" }'
    text = config([target("scene")], [fill("scene", "0 0 1 1"), copy("scene"), canvas])
    script = "return { draw = function() cir.canvas.rectangle({0, 0}, {8, 32}, {1, 0, 0, 1}) end }"
    shot = shoot(studio, text, script=script, flags=["--set", "debug.show=scene b"])
    assert_color(shot.picture, LEFT, RED)
    assert_color(shot.picture, RIGHT, WHITE)


def test_a_monitor_keeps_its_own_picture(studio):
    resources = [target("scene"), target("depth", "D24S8")]
    text = config(resources, [fill("back_buffer", "0 1 0 1")], MESHES)
    files = {
        "screen.png": Image.new("RGB", (8, 8)),
        "screen.material": 'base_color_texture = "screen.png"',
    }
    scene = box(material="screen.material")
    scene += '{ position = [0 0 20] rotation = [0 180 0] camera = { texture = "screen.png" } }'
    shot = shoot(studio, text, scene, files, flags=["--set", "debug.show=scene"])
    assert_color(shot.picture, MIDDLE, GREEN)
    assert_color(shot.picture, LEFT, BLACK)
