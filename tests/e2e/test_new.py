"""`cirrate new` makes a game that works."""

import json

from harness import assert_error, box_of, is_near


def player_box(picture):
    return box_of(picture, lambda color: color[0] > 120 and color[0] > 2 * color[2] + 20)


def test_the_new_game_builds_and_draws_without_a_complaint(cirrate, tmp_path):
    assert "cirrate run" in cirrate("new", "games/first one").stdout
    game = tmp_path / "games" / "first one"

    built = cirrate("build", game, "--json")
    assert json.loads(built.stdout)["errors"] == 0 and built.stderr == ""

    frame = cirrate.draw("run", game, "--size", "160x90", "--validate")
    assert frame.stats["validation_errors"] == 0 and frame.log == ""
    assert player_box(frame.picture) is not None
    assert ".cirrate" in (game / ".gitignore").read_text()


def test_the_new_game_has_tests_that_pass_and_can_fail(cirrate, project):
    cirrate("new", project.root)
    assert cirrate("test", project.root).stdout.endswith("2 passed, 0 failed\n")

    unit = (project / "gem.unit").read_text()
    project.write({"gem.unit": unit.replace('"gem.lua"', '"gem.lua" points = 5')})
    assert_error(cirrate("test", project.root, status=1).stderr, "gems.lua", 9, "got 5, wanted 1")


def test_the_language_server_is_given_the_api(cirrate, project):
    cirrate("new", project.root)
    (types,) = json.loads((project / ".luarc.json").read_text())["workspace.library"]
    assert (project / types / "cirrate.lua").read_text() == cirrate("reference", "lua").stdout
    assert (project / types / "cirrate.cplus").read_text() == cirrate("reference", "cplus").stdout
    stubs = "".join(path.read_text() for path in (project / types).iterdir())
    assert "---@class cir.api.entity\ncir.entity = {}" in stubs
    assert "---@field scale? cir.VectorLike|number" in stubs and "---@class State\n" in stubs
    assert "function test.near(" in (project / types / "test.lua").read_text()


def is_primary_button(color):
    return is_near(color, (0x24, 0x67, 0xC9))


def test_the_keyboard_moves_the_player_and_quits(release, desktop):
    release("new", "game")
    with release.start("run", "game", "--size", "160x90", DISPLAY=desktop.name) as game:
        window = desktop.window_of(game)
        left, *_ = game.wait_until(lambda: player_box(window.picture()), "the player")

        desktop.xdotool("keydown", "a")
        game.wait_until(lambda: (player_box(window.picture()) or [left])[0] < left - 15, "a move")
        desktop.xdotool("keyup", "a", "key", "Escape")
        game.wait_until(lambda: box_of(window.picture(), is_primary_button), "the pause menu")
        desktop.xdotool("key", "Up", "Return", "Tab", "Return", check=False)  # Quit, and confirm.
        assert game.wait_for_exit() == 0


def test_only_a_new_or_empty_folder_is_used(cirrate, project):
    cirrate("new", project.root)
    project.write({"main.lua": "-- A year's work."})

    refused = cirrate("new", project.root, status=1)
    assert_error(refused.stderr, project.root.name, None, "not empty")
    assert_error(cirrate("new", project / "main.lua", status=1).stderr, "main.lua", None, "file")
    assert (project / "main.lua").read_text() == "-- A year's work."
