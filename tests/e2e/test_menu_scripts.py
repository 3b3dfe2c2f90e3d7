"""Menus in a game: its own tests, the socket, a replay, and a menu on a surface."""

import shutil

import pytest

from harness import ROOT
from remote import serve


@pytest.fixture
def game(tmp_path):
    cache = shutil.ignore_patterns(".cirrate")
    return shutil.copytree(ROOT / "tests/games/menus", tmp_path / "game", ignore=cache)


def test_a_games_own_tests_drive_its_menus(cirrate, game):
    assert cirrate("test", game).stdout.endswith("6 passed, 0 failed\n")


def test_a_replay_repeats_what_was_chosen_over_the_socket(cirrate, game, tmp_path):
    recording = tmp_path / "shop.play"
    with serve(cirrate, "run", game, "--no-render", "--paused", "--record", recording) as call:
        call("inject.key", "escape", True)
        call("engine.step", 2)
        assert call("menu.top") == "shop.menu"
        first_row = call("menu.inspect", "wares")["children"][0]
        assert [widget["text"] for widget in first_row["children"]] == ["1. sword", "Buy"]

        call("menu.click", "buy[0]")
        call("engine.step", 2)
        assert call("menu.get", "gold.text") == "Gold: 2"
        call("engine.quit")
        call.game.process.wait()

    # A replay fails unless each tick's hash is the recorded one.
    with serve(cirrate, "run", game, "--no-render", "--paused", "--replay", recording) as call:
        call("engine.step", 4)
        assert call("menu.get", "gold.text") == "Gold: 2"
        assert call("menu.top") == ""


def test_a_surface_is_drawn_where_it_is_pointed_at(release, game):
    """The game's own test clicks at the same three pixels."""
    picture = release.draw("run", game, "--size", "320x180", frames=2).picture
    red, green, blue = picture.getpixel((150, 80))[:3]
    assert red > 2 * max(green, blue)
    for beside in [(170, 80), (150, 100)]:
        red, green, blue = picture.getpixel(beside)[:3]
        assert blue > 2 * max(red, green)
