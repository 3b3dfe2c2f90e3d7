"""Every kind of file is edited, broken and mended under a game that runs in a real window.

The picture is a row of tiles, and each kind of file decides the colour of one of them.
"""

from dataclasses import dataclass
from typing import Callable

import pytest
from PIL import Image

from harness import BLACK, BLUE, GREEN, RED, WHITE

TILE_SIZE = 16


def numbers(color):
    return ", ".join(str(channel // 255) for channel in color)


def material(color):
    return f"base_color = [{numbers(color)}, 1]"


def texture(color):
    return Image.new("RGB", (4, 4), color)


def model(color):
    return f"""mtllib paints.mtl
        v -0.5 -0.5 0\nv 0.5 -0.5 0\nv 0.5 0.5 0\nv -0.5 0.5 0
        usemtl paint{numbers(color).replace(", ", "")}
        f 1 2 3 4\n""".replace("    ", "")


def import_settings(color):
    name = {RED: "red", GREEN: "green", BLUE: "blue"}[color]
    return f'materials = {{ paint100 = "{name}.material" }}'


def shader(color, stage="parameter.frag"):
    return f"""parameters = {{ paint = [{numbers(color)}] }}
        passes = [ {{ layer = "unlit" fragment = "{stage}" }} ]"""


def fragment_stage(expression, declarations=""):
    return f"""#version 450
        {declarations}
        layout(location = 0) out vec4 color;
        void main() {{ color = vec4({expression}, 1); }}"""


def stage(color):
    return fragment_stage(numbers(color))


def include(color):
    return f"const vec3 PAINT = vec3({numbers(color)});\n"


def script(color):
    return f"""local paints = require("lib.paints")
        local game = {{}}
        function game.update(state)
            state.ticks = (state.ticks or 0) + 1
            cir.entity.set(cir.entity.find("script"), "mesh.tint", {{ {numbers(color)}, 1 }})
            cir.entity.set(cir.entity.find("module"), "mesh.tint", paints.tile)
        end
        function game.draw(state)
            print(state.ticks)
        end
        return game"""


def module(color):
    return f"return {{ tile = {{ {numbers(color)}, 1 }} }}"


def level(color):
    plain = 'model = "core/models/cube" material = "white.material"'
    meshes = {
        "material": 'model = "core/models/cube" material = "tile.material"',
        "texture": 'model = "core/models/cube" material = "textured.material"',
        "model": 'model = "models/tile.obj"',
        "import": 'model = "models/remapped.obj"',
        "shader": 'model = "core/models/cube" material = "parameter.material"',
        "stage": 'model = "core/models/cube" material = "stage.material"',
        "include": 'model = "core/models/cube" material = "include.material"',
        "script": plain,
        "module": plain,
        "level": f"{plain} tint = [{numbers(color)}, 1]",
    }
    tiles = [
        f'{{ name = "{name}" position = [{index - 5} 0 0] mesh = {{ {mesh} }} }}'
        for index, (name, mesh) in enumerate(meshes.items())
    ]
    camera = "{ position = [0 0 5] camera = { orthographic_height = 1 } }"
    return "entities = [\n" + "\n".join([camera, *tiles]) + "\n]"


def render_config(color):
    """Paints the background, which shows in the last tile."""
    return f"""settings = {{ background = [{numbers(color)}] }}
        global_resources = [
            {{ name = "depth" depends_on = "back_buffer" format = "D32F"
               hint_needs_clearing = true }}
        ]
        layer_configs = {{ default = [
            {{ name = "background" resource_generator = "background" }}
            {{ name = "unlit" render_targets = "back_buffer" depth_stencil_target = "depth" }}
        ] }}
        resource_generators = {{ background = {{ modifiers = [
            {{ type = "fullscreen_pass" shader = "background.frag" outputs = ["back_buffer"] }}
        ] }} }}
        viewports = {{ default = {{ layer_config = "default" }} }}"""


@dataclass
class Kind:
    path: str
    content: Callable  # Gives the file that makes the tile a colour.
    broken: str
    line: int | None


# In the order of their tiles.
KINDS = [
    Kind("tile.material", material, "\nbase_colour = [1 1 1 1]", 2),
    Kind("textures/tile.png", texture, "not a picture", None),
    Kind("models/tile.obj", model, "", None),
    Kind("models/remapped.obj.import", import_settings, '\n\nscale = "large"', 3),
    Kind("parameter.shader", shader, "\npasses = 3", 2),
    Kind("stage.frag", stage, fragment_stage("nonsense"), 4),
    Kind("include/paint.glsl", include, "\nconst vec3 PAINT = nonsense;\n", 2),
    Kind("main.lua", script, "local game = {}\n\nreturn return", 3),
    Kind("lib/paints.lua", module, "\nreturn return", 2),
    Kind("start.level", level, "entities = [\n\n\n{ postion = [0 0 0] } ]", 4),
    Kind("game.render_config", render_config, "\nglobal_resource = []", 2),
]
KIND_OF = {kind.path: kind for kind in KINDS}

PROJECT = 'level = "start.level" script = "main.lua" render_config = "game.render_config"'

FIXED_FILES = {
    "project.sjson": PROJECT,
    "white.material": material(WHITE),
    "red.material": material(RED),
    "green.material": material(GREEN),
    "blue.material": material(BLUE),
    "textured.material": 'base_color_texture = "textures/tile.png"',
    "models/remapped.obj": model(RED),
    "models/paints.mtl": "newmtl paint100\nKd 1 0 0\nnewmtl paint010\nKd 0 1 0\n"
                         "newmtl paint001\nKd 0 0 1\n",
    "parameter.material": 'shader = "parameter.shader"',
    "parameter.frag": fragment_stage("paint", "uniform Material { vec3 paint; };"),
    "stage.material": 'shader = "stage.shader"',
    "stage.shader": shader(BLACK, "stage.frag"),
    "include.material": 'shader = "include.shader"',
    "include.shader": shader(BLACK, "include.frag"),
    "include.frag": fragment_stage("PAINT", '#include "include/paint.glsl"'),
    "background.frag": fragment_stage("background", "uniform Settings { vec3 background; };"),
}


def tile_of(kind):
    return KINDS.index(kind) * TILE_SIZE + TILE_SIZE // 2, TILE_SIZE // 2


@pytest.fixture
def play(cirrate, project, desktop):
    """Writes the game with every tile red. Calling the result starts it."""
    project.write(FIXED_FILES | {kind.path: kind.content(RED) for kind in KINDS})
    size = f"{len(KINDS) * TILE_SIZE}x{TILE_SIZE}"

    # These tests look at the game's own picture, which the HUD's errors would cover.
    flags = ("--size", size, "--set", "hud.errors=never")
    return lambda: cirrate.start("run", project.root, *flags, DISPLAY=desktop.name)


def wait_for_frames(game, count=5):
    """The script prints a line for each."""
    wanted = game.output().count("\n") + count
    game.wait_until(lambda: game.output().count("\n") >= wanted, "more frames")


def ticks_run(game):
    """As the script's state has counted them. The very last line may be only half written."""
    return int(game.output().split("\n")[-2].replace("nil", "0"))


def wait_for_all(window, color):
    for kind in KINDS:
        window.wait_for_color(color, tile_of(kind))


@pytest.mark.parametrize("by_rename", [False, True], ids=["in place", "by rename"])
def test_every_kind_of_file_is_edited_broken_and_mended(play, project, desktop, by_rename):
    with play() as game:
        window = desktop.window_of(game)
        wait_for_all(window, RED)
        assert game.log() == ""

        for kind in KINDS:
            project.write({kind.path: kind.content(GREEN)}, by_rename)
            window.wait_for_color(GREEN, tile_of(kind))

            last_good = window.picture()
            since = len(game.log())
            project.write({kind.path: kind.broken}, by_rename)
            game.wait_for_error(kind.path, kind.line, since)
            wait_for_frames(game)
            assert window.picture() == last_good, f"breaking {kind.path} changed the picture"

            project.write({kind.path: kind.content(BLUE)}, by_rename)
            window.wait_for_color(BLUE, tile_of(kind))

        wait_for_all(window, BLUE)
        assert "reloading tile.material" in game.log()

    counts = [int(line) for line in game.output().split() if line != "nil"]
    assert counts == sorted(counts), "a reload lost the script's state"


@pytest.mark.parametrize("kind", KINDS, ids=list(KIND_OF))
def test_a_file_that_is_broken_at_the_start_can_be_mended(play, project, desktop, kind):
    project.write({kind.path: kind.broken})
    with play() as game:
        window = desktop.window_of(game)
        game.wait_for_error(kind.path, kind.line)

        project.write({kind.path: kind.content(RED)})
        wait_for_all(window, RED)


@pytest.mark.parametrize(
    "missing", ["start.level", "main.lua", "game.render_config", "textures/tile.png", "stage.frag"]
)
def test_a_file_that_is_missing_at_the_start_can_be_added(play, project, desktop, missing):
    (project / missing).unlink()
    with play() as game:
        window = desktop.window_of(game)
        game.wait_until(lambda: missing in game.log(), "a word about the missing file")

        project.write({missing: KIND_OF[missing].content(RED)})
        wait_for_all(window, RED)


def test_files_in_a_new_folder_reload(play, project, desktop):
    tile = tile_of(KIND_OF["textures/tile.png"])
    with play() as game:
        window = desktop.window_of(game)
        wait_for_all(window, RED)

        project.write({"textured.material": 'base_color_texture = "new/deep/tile.png"'})
        game.wait_until(lambda: "new/deep/tile.png" in game.log(), "a warning")
        for color in (GREEN, BLUE):
            project.write({"new/deep/tile.png": texture(color)})
            window.wait_for_color(color, tile)


def test_the_project_file_reloads(play, project, desktop):
    project.write({"project.sjson": "\nlevel = ", "blue.render_config": render_config(BLUE)})
    with play() as game:
        window = desktop.window_of(game)
        game.wait_for_error("project.sjson", 2)

        project.write({"project.sjson": PROJECT})
        wait_for_all(window, RED)

        project.write({"project.sjson": PROJECT.replace("game.", "blue.") + ' name = "Renamed"'})
        window.wait_for_color(BLUE, tile_of(KIND_OF["game.render_config"]))
        assert window.title() == "Renamed" and "afresh" not in game.log()

        project.write({"green.level": level(GREEN)})
        project.write({"project.sjson": PROJECT.replace("start.", "green.")})
        window.wait_for_color(GREEN, tile_of(KIND_OF["start.level"]))
        assert "afresh" in game.log()


def test_an_error_in_a_running_script_pauses_the_game_until_it_is_mended(play, project, desktop):
    with play() as game:
        window = desktop.window_of(game)
        wait_for_all(window, RED)

        failing = script(RED).replace("cir.entity.set(", "error('oh no') cir.entity.set(", 1)
        project.write({"main.lua": failing})
        game.wait_for_error("main.lua", 5)
        game.wait_until(lambda: "paused" in game.log(), "the pause")
        wait_for_frames(game)
        paused_at = ticks_run(game)

        # Other files still reload, and no tick runs meanwhile.
        project.write({"tile.material": material(GREEN)})
        window.wait_for_color(GREEN, tile_of(KIND_OF["tile.material"]))
        wait_for_frames(game, 30)
        assert ticks_run(game) == paused_at

        project.write({"main.lua": script(BLUE)})
        window.wait_for_color(BLUE, tile_of(KIND_OF["main.lua"]))
        wait_for_frames(game)
        assert ticks_run(game) > paused_at
        assert game.log().count("oh no") == 1
