"""The commands' flags, outputs and exit statuses."""

import json
import re
import signal
import zipfile
from pathlib import Path

import pytest

from harness import BLACK, GREEN, RED, UNLIT, assert_color, assert_error, centre

LEVEL = """entities = [
    { name = "camera" position = [0 0 3] camera = {} }
    { name = "cube" mesh = { model = "core/models/cube" material = "cube.material" } }
]"""

COUNTING_SCRIPT = """local game = {}
function game.update()
    print("tick " .. cir.time.tick())
end
return game"""


@pytest.fixture
def game(project):
    """A red cube in the middle of a black picture."""
    project.write({
        "project.sjson": f'level = "start.level" script = "main.lua" render_config = "{UNLIT}"',
        "start.level": LEVEL,
        "cube.material": "base_color = [1 0 0 1]",
        "main.lua": "return {}",
    })
    return project


@pytest.mark.parametrize("command", ["new", "run", "view", "build", "inspect", "json"])
def test_each_command_has_help(cirrate, command):
    assert f"cirrate {command}" in cirrate(command, "--help").stdout
    assert command in cirrate("--help").stdout


@pytest.mark.parametrize(
    "arguments, mentions",
    [
        ("frobnicate", "frobnicate"),
        ("new", "DIR"),
        ("view", "FILE"),
        ("run a b", "b"),
        ("run --headles", "--headless"),
        ("run --frames", "--frames"),
        ("run --frames many", "many"),
        ("run --frames -1", "-1"),
        ("run --size 64", "64"),
        ("run --size 0x64", "0x64"),
        ("run --size 99999x64", "99999"),
        ("run --workers 0", "--workers"),
        ("run --seed 1.5", "1.5"),
        ("run --set vsync", "NAME=VALUE"),
        ("run --no-render --screenshot a.png", "--headless"),
        ("run --eye 0,0,1", "--eye"),
        ("view a.glb --eye 1,2", "1,2"),
        ("view a.glb --eye 1,2,nan", "nan"),
        ("view a.glb --eye 1,2,3 --target 1,2,3", "same point"),
        ("view a.glb --fov 180", "180"),
        ("view a.png --clip 0", "needs a model"),
    ],
)
def test_bad_usage_exits_2_and_says_why(cirrate, arguments, mentions):
    done = cirrate(*arguments.split(), status=2)
    assert mentions in done.stderr
    assert done.stdout == ""


def test_a_headless_run_gives_its_picture_and_stats(cirrate, game):
    frame = cirrate.draw("run", game.root, "--size", "96x48", "--validate", frames=3)

    assert frame.picture.size == (96, 48)
    assert_color(frame.picture, centre(frame.picture), RED)
    assert_color(frame.picture, (2, 2), BLACK)
    assert (frame.stats["frames"], frame.stats["tick"]) == (3, 3)
    assert re.fullmatch("[0-9a-f]+", frame.stats["state_hash"])
    assert frame.stats["validation_errors"] == 0
    assert frame.stats["draw_calls"] >= 1 and frame.stats["triangles"] >= 12
    assert "unlit" in [each["name"] for each in frame.stats["passes"]]
    assert all(each["gpu_ms"] >= 0 for each in frame.stats["passes"])
    assert (frame.output, frame.log) == ("", "")


@pytest.mark.parametrize("frames", [0, 1])
def test_even_the_first_picture_has_everything_loaded(cirrate, game, frames):
    frame = cirrate.draw("run", game.root, "--size", "32x32", frames=frames)
    assert_color(frame.picture, centre(frame.picture), RED)
    assert frame.stats["tick"] == frames


def test_what_the_last_tick_asks_for_is_in_the_picture(cirrate, game):
    game.write({
        "green.material": "base_color = [0 1 0 1]",
        "main.lua": """return { update = function()
            if cir.time.tick() == 2 then
                cir.entity.set(cir.entity.find("cube"), "mesh.material", "green.material")
            end
        end }""",
    })
    frame = cirrate.draw("run", game.root, "--size", "32x32", frames=2)
    assert_color(frame.picture, centre(frame.picture), GREEN)


def test_standard_output_holds_only_what_scripts_print(cirrate, game):
    game.write({"main.lua": COUNTING_SCRIPT})
    frame = cirrate.simulate("run", cwd=game.root, frames=3)
    assert frame.output == "tick 1\ntick 2\ntick 3\n"
    assert (frame.stats["draw_calls"], frame.stats["passes"]) == (0, [])


def test_an_empty_project_runs(cirrate, project):
    project.write({"project.sjson": ""})
    assert cirrate.draw("run", project.root, "--size", "32x32").log == ""


def test_a_world_with_no_camera_is_drawn_with_one_warning(cirrate, game):
    game.write({"start.level": LEVEL.replace("camera = {}", "")})
    frame = cirrate.draw("run", game.root, "--size", "32x32", frames=5)
    assert_color(frame.picture, centre(frame.picture), RED)
    assert frame.log.count("warning") == 1 and "camera" in frame.log


def test_a_folder_without_a_project_is_explained(cirrate, project):
    assert "project.sjson" in cirrate("run", project.root, "--no-render", status=1).stderr
    assert "nowhere" in cirrate("run", "nowhere", "--no-render", status=1).stderr


@pytest.mark.parametrize(
    "name, text, line, mentions",
    [
        ("project.sjson", 'name = "x"\nlevle = "start.level"', 2, '"level"'),
        ("start.level", "entities = [\n{ position = [1 2] }\n]", 2, "3"),
        ("cube.material", "\n\nbase_colour = [1 0 0 1]", 3, "base_color"),
        ("main.lua", "local game = {}\nend", 2, "end"),
        ("main.lua", "return { update = function()\nerror('oh no')\nend }", 2, "oh no"),
    ],
)
def test_a_run_with_frames_that_met_an_error_exits_1(cirrate, game, name, text, line, mentions):
    game.write({name: text})
    frame = cirrate.draw("run", game.root, "--size", "32x32", frames=3, status=1)
    assert_error(frame.log, name, line, mentions)
    assert frame.log.count("error:") == 1


def test_a_missing_texture_is_only_a_warning(cirrate, game):
    game.write({"cube.material": 'base_color_texture = "gone.png"'})
    frame = cirrate.draw("run", game.root, "--size", "32x32")
    assert re.search(r"cube\.material:1:\d+: warning: .*gone\.png", frame.log)


def test_a_script_can_quit(cirrate, game, tmp_path):
    script = "return { update = function() if cir.time.tick() == 4 then cir.engine.quit() end end }"
    game.write({"main.lua": script})
    cirrate("run", game.root, "--no-render", "--stats", "stats.json")
    assert json.loads((tmp_path / "stats.json").read_text())["tick"] == 4


def test_set_changes_a_variable_and_size_reaches_the_script(cirrate, game):
    game.write({"main.lua": """return { draw = function()
        local size = cir.window.picture_size()
        print(cir.variable.get("window.vsync"), size.x == 48, size.y == 32)
    end }"""})
    flags = ["--set", "window.vsync=false", "--size", "48x32"]
    assert cirrate.simulate("run", game.root, *flags, frames=1).output == "false\ttrue\ttrue\n"


@pytest.mark.parametrize(
    "setting, mentions", [("window.vsink=true", "window.vsync"), ("window.vsync=maybe", "maybe")]
)
def test_a_bad_setting_is_an_error(cirrate, game, setting, mentions):
    done = cirrate("run", game.root, "--no-render", "--frames", 1, "--set", setting, status=1)
    assert mentions in done.stderr


def test_level_starts_the_game_elsewhere(cirrate, game):
    game.write(
        {
            "cave.level": 'entities = [{ name = "bat" }]',
            "main.lua": 'return { init = function() print(cir.entity.find("bat") ~= nil) end }',
        }
    )
    assert cirrate.simulate("run", game.root).output == "false\n"
    assert cirrate.simulate("run", game.root, "--level", "cave.level").output == "true\n"
    assert "cove.level" in cirrate.simulate("run", game.root, "--level", "cove.level", status=1).log


def test_a_later_mount_wins(cirrate, game, tmp_path):
    (tmp_path / "mod").mkdir()
    (tmp_path / "mod" / "main.lua").write_text('print("folder") return {}')
    with zipfile.ZipFile(tmp_path / "mod.zip", "w") as archive:
        archive.writestr("main.lua", 'print("zip") return {}')

    def output(*mounts):
        return cirrate.simulate("run", game.root, *[f"--mount={name}" for name in mounts]).output

    assert output("mod", "mod.zip") == "zip\n"
    assert output("mod.zip", "mod") == "folder\n"
    assert output() == ""


@pytest.mark.parametrize("flag", ["--screenshot", "--stats"])
def test_a_result_that_cannot_be_written_is_an_error(cirrate, game, flag):
    flags = ["--headless", "--size", "32x32", "--frames", 1, flag, "no folder/result"]
    assert_error(cirrate("run", game.root, *flags, status=1).stderr, "no folder/result")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_run_cleanly_with_its_results(cirrate, game, tmp_path, number):
    game.write({"main.lua": COUNTING_SCRIPT})
    flags = ["--headless", "--size", "32x32", "--screenshot", "last.png", "--stats", "stats.json"]
    with cirrate.start("run", game.root, *flags) as running:
        running.wait_for_output("tick 3\n")
        running.process.send_signal(number)
        assert running.wait_for_exit() == 0

    last_tick = json.loads((tmp_path / "stats.json").read_text())["tick"]
    assert running.output().endswith(f"tick {last_tick}\n")
    assert (tmp_path / "last.png").read_bytes().startswith(b"\x89PNG")


def test_no_vulkan_driver_names_the_package(cirrate, game):
    hidden = {"VK_ICD_FILENAMES": "/no/driver.json", "VK_DRIVER_FILES": "/no/driver.json"}
    done = cirrate("run", game.root, "--headless", "--frames", 1, status=1, **hidden)
    assert "mesa-vulkan-drivers" in done.stderr
    cirrate.simulate("run", game.root, **hidden)


def test_no_display_suggests_headless(cirrate, game):
    assert "--headless" in cirrate("run", game.root, status=1).stderr


@pytest.mark.parametrize(
    "mode, expected", [("--no-render", set()), ("--headless", {"libvulkan"})]
)
def test_a_run_loads_only_the_libraries_that_it_uses(release, game, mode, expected):
    game.write({"main.lua": COUNTING_SCRIPT})
    with release.start("run", game.root, mode, "--size", "32x32") as running:
        running.wait_for_output("tick 2\n")
        mapped = Path(f"/proc/{running.process.pid}/maps").read_text()
    assert set(re.findall("libvulkan|libSDL|libassimp", mapped)) == expected


def test_build_counts_what_it_compiled_and_what_it_kept(cirrate, game):
    cirrate.share_nothing()
    first = json.loads(cirrate("build", game.root, "--json").stdout)
    second = json.loads(cirrate("build", game.root, "--json").stdout)
    assert first["compiled"] >= 4 and first["errors"] == 0
    assert (second["compiled"], second["cached"]) == (0, first["compiled"] + first["cached"])


def test_json_prints_sjson_as_json(cirrate, project):
    project.write({"a.sjson": "size = [1 2] // Metres.\nname: \"box\""})
    printed = cirrate("json", project / "a.sjson").stdout
    assert json.loads(printed) == {"size": [1, 2], "name": "box"}
