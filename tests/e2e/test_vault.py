"""Vault, the showcase game. Its own tests, in examples/vault/tests, do most of the playing."""

import re
import shutil

import pytest

from harness import ROOT, long_only
from remote import serve
from test_network_looks import hosting, reaches, sees

VAULT = ROOT / "examples" / "vault"
CACHES = shutil.ignore_patterns(".cirrate", "__pycache__")
HALL = ("--level", "levels/hall.level")
YARD = ("--level", "tests/levels/yard.level")


@pytest.fixture(name="game", scope="module")
def game_fixture(tmp_path_factory):
    """One copy for all, so that it is compiled once."""
    return shutil.copytree(VAULT, tmp_path_factory.mktemp("game") / "vault", ignore=CACHES)


def holds(peer, condition):
    sees(peer, True, "lua.eval", condition)


def test_it_is_within_15_megabytes(game):
    files = [path for path in game.rglob("*") if path.is_file() and ".cirrate" not in path.parts]
    assert 1e5 < sum(path.stat().st_size for path in files) < 15e6


@pytest.mark.parametrize(
    "tests", ["tests/rules.lua", "tests/front.lua", "won by input alone", *long_only("tests/")]
)
def test_it_passes_its_own_tests(release, game, tests):
    report = release("test", game, "--filter", tests).stdout
    assert re.search(r"^[1-9]\d* passed, 0 failed$", report, re.MULTILINE), report


@pytest.mark.long
@pytest.mark.parametrize("level", ["hall", "archive", "vault", "escape"])
def test_no_level_keeps_hidden_state(release, game, level):
    flags = ("--level", f"levels/{level}.level", "--check-determinism")
    assert release.simulate("run", game, *flags, frames=120).log == ""


@pytest.mark.parametrize("level", [YARD, *long_only(HALL)])
def test_two_play_over_a_network_and_share_the_watch(release, game, level):
    with hosting(release, game, *level, "--no-render") as (host, address):
        with serve(release, "run", game, *level, "--join", address, "--no-render") as guest:
            reaches(guest, "playing")
            holds(host, "state.thieves[1] ~= nil")

            start = host("lua.eval", "cir.player.entity(1):position().x")
            guest("inject.axis", "move", 1, 1)
            holds(host, f"math.abs(cir.player.entity(1):position().x - {start}) > 0.5")
            guest("inject.axis", "move", 0, 0)

            guest("inject.action", "rewind", True)
            holds(host, "state.watch.charge < 9.7")
            guest("inject.action", "rewind", False)
            holds(guest, "state.watch.charge < 9.7 and not state.watch.is_rewinding")

            later = host("time.tick") + 30
            holds(guest, f"cir.time.tick() > {later} and state.thieves[1] ~= nil")
            assert guest("net.status")["repairs"] == 0
            assert "error" not in guest.game.log()
            guest("net.leave")
            holds(host, "state.thieves[1] == nil")
        assert "error" not in host.game.log()


@pytest.mark.long
def test_it_is_played_in_a_window_by_the_keyboard(release, game, desktop):
    with serve(release, "run", game, "--size", "320x180", DISPLAY=desktop.name) as player:
        desktop.window_of(player.game)
        player.game.wait_until(lambda: player("menu.top"), "the title menu")
        desktop.xdotool("key", "Return")
        holds(player, 'state.level == "hall" and state.thieves[0] ~= nil')
        player.game.wait_until(lambda: not player("menu.top"), "the title menu to close")
        holds(player, "cir.time.tick() > state.watch.earliest")

        x, y, z = player("lua.eval", "cir.player.entity():position()")
        distance = f"cir.player.entity():position():distance({{ {x}, {y}, {z} }})"
        desktop.xdotool("keydown", "w")
        holds(player, f"{distance} > 3")
        desktop.xdotool("keyup", "w")

        desktop.xdotool("keydown", "r")
        holds(player, f"{distance} < 1 and state.watch.rewinds == 1")
        desktop.xdotool("keyup", "r")
        assert "error" not in player.game.log()
