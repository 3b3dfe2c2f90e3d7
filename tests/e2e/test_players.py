"""Players, their stock units and their cameras, and the playground that shows them."""

import shutil

import pytest

from harness import ROOT, assert_color, box_of, files_in, long_only, srgb

RED, GREEN, BLUE = srgb(0.8, 0, 0), srgb(0, 0.8, 0), srgb(0, 0, 0.8)

# Each has a wall of its own colour ahead: the level's camera, and the two players.
WALLS = """entities = [
    { position = [0 50 0] camera = {} }
    { position = [0 50 -3] unit = "wall.unit" mesh = { tint = [0 0 1] } }
    { position = [0 0 -3] unit = "wall.unit" mesh = { tint = [1 0 0] } }
    { position = [0 0 6] unit = "wall.unit" mesh = { tint = [0 1 0] } }
    { position = [0 -0.5 0] scale = [20 1 20] collider = {} }
    { name = "one" unit = "core/units/first_person.unit" }
    { name = "two" unit = "core/units/first_person.unit" position = [0 0 3] rotation = [0 180 0] }
]"""

WATCHER = """local game = {}
function game.update()
    local tick = cir.time.tick()
    if cir.input.pressed("p") then
        print(("yaw %.0f"):format(cir.player.entity():get("player.yaw")))
    end
    if cir.input.pressed("q") then cir.engine.quit() end
    if WANTS_CHANGES and tick == 2 then cir.player.control(cir.entity.find("two"), 1) end
    if WANTS_CHANGES and tick == 3 then cir.entity.find("one"):destroy() end
    if WANTS_CHANGES and tick == 4 then cir.entity.find("two"):remove("player") end
end
return game"""


def copy_of(folder, tmp_path):
    cache = shutil.ignore_patterns(".cirrate")
    return shutil.copytree(ROOT / folder, tmp_path / "game", ignore=cache)


@pytest.fixture
def walls(project):
    project.write({
        "project.sjson": """level = "walls.level" script = "main.lua"
                            render_config = "core/pipelines/unlit.render_config" """,
        "walls.level": WALLS,
        "wall.unit": 'scale = [20 20 1] mesh = "core/models/cube"',
        "main.lua": WATCHER.replace("WANTS_CHANGES", "false"),
    })
    return project


def test_players_walk_look_ride_and_rewind(cirrate, tmp_path):
    game = copy_of("tests/games/players", tmp_path)
    assert cirrate("test", game).stdout.endswith("13 passed, 0 failed\n")


def test_the_screen_follows_the_players(cirrate, walls):
    walls.write({"main.lua": WATCHER.replace("WANTS_CHANGES", "true")})
    for frames, halves in enumerate([(RED, RED), (RED, GREEN), (GREEN, GREEN), (BLUE, BLUE)], 1):
        picture = cirrate.draw("run", walls.root, "--size", "64x32", frames=frames).picture
        assert_color(picture, (16, 16), halves[0])
        assert_color(picture, (48, 16), halves[1])


def test_a_rig_takes_the_mouse_until_escape(cirrate, walls, desktop):
    def move_and_read_yaw(distance):
        count = game.output().count("yaw")
        desktop.xdotool("mousemove_relative", "--", distance, 0)
        desktop.xdotool("key", "p")
        game.wait_until(lambda: game.output().count("yaw") > count, "the yaw")
        return int(game.output().split()[-1])

    with cirrate.start("run", walls.root, "--size", "200x100", DISPLAY=desktop.name) as game:
        window = desktop.window_of(game)
        window.wait_for_color(RED)
        window.move_mouse(100, 50)

        # A free mouse would leave the window after 100 counts, which are 12 degrees.
        start = move_and_read_yaw(0)
        game.wait_until(lambda: (start - move_and_read_yaw(80)) % 360 > 40, "a wide turn")

        desktop.xdotool("key", "Escape")
        freed = move_and_read_yaw(0)
        window.move_mouse(100, 50)
        assert move_and_read_yaw(-50) == freed

        desktop.xdotool("click", 1)
        game.wait_until(lambda: move_and_read_yaw(-50) != freed, "a turn")
        desktop.xdotool("key", "q")
        assert game.wait_for_exit() == 0


def test_a_yaw_that_is_set_before_the_first_tick_is_kept(cirrate, project):
    level = """entities = [
        { rotation = [0 30 0] player = { index = 0 } }
        { rotation = [0 30 0] player = { index = 1 yaw = 90 } }
        { rotation = [0 30 0] player = { index = 2 } }
    ]"""
    script = """local game = {}
    function game.init() cir.player.entity(2):set("player.yaw", -45) end
    function game.update()
        for index = 0, 2 do print(("%.0f"):format(cir.player.entity(index):get("player.yaw"))) end
    end
    return game"""
    project.write({"project.sjson": 'level = "a.level" script = "main.lua"'})
    project.write({"a.level": level, "main.lua": script})
    output = cirrate("run", project.root, "--no-render", "--frames", "3").stdout
    assert output.split()[-3:] == ["30", "90", "-45"]


def test_the_manuals_game_runs(cirrate, project):
    project.write(files_in("players.md"))
    assert cirrate.simulate("run", project.root, frames=5).log == ""


@pytest.mark.parametrize("build", ["release", *long_only("cirrate")])
def test_the_playground_passes_its_tests(request, build, tmp_path):
    cirrate = request.getfixturevalue(build)
    game = copy_of("examples/playground", tmp_path)
    assert cirrate("test", game).stdout.endswith("14 passed, 0 failed\n")


def test_the_playground_is_deterministic_and_draws_cleanly(release, tmp_path):
    game = copy_of("examples/playground", tmp_path)
    frame = release.draw("run", game, "--size", "320x180", "--validate", frames=3)
    assert frame.log == "" and frame.stats["validation_errors"] == 0
    assert box_of(frame.picture, lambda color: color[0] > color[2] + 120)  # The walker's suit.

    checked = release.simulate("run", game, "--check-determinism", frames=3)
    assert checked.log == "" and checked.stats["state_hash"] == frame.stats["state_hash"]
