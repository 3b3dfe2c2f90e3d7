"""What each player of a match sees: their own view of a game that knows no network, and menus."""

import shutil
from contextlib import contextmanager

import pytest
from PIL import Image

from harness import ROOT, UNLIT, assert_color, box_of, long_only, srgb
from remote import serve

PAUSE, NETWORK = "core/menus/pause.menu", "core/menus/network.menu"
QUICK = ("--set", "net.menus=always", "--no-render")

GAME = {
    "project.sjson": 'script = "main.lua"',
    "main.lua": f"""return {{ update = function()
        if cir.input.pressed("p") then cir.menu.open("{PAUSE}") end
        if cir.input.pressed("o", 1) then cir.menu.open_for("own", 1) end
        if cir.input.pressed("a") then cir.menu.open("all") end
    end }}""",
}


def sees(peer, expected, method, *arguments):
    peer.game.wait_until(
        lambda: peer(method, *arguments) == expected, f"{method}{arguments} to give {expected!r}"
    )


def reaches(peer, phase):
    peer.game.wait_until(lambda: peer("net.status")["phase"] == phase, f"the phase {phase}")


def taps(peer, key):
    peer("inject.key", key, True)
    peer("inject.key", key, False)


@contextmanager
def hosting(cirrate, folder, *options):
    with serve(cirrate, "run", folder, "--host", "127.0.0.1:0", *options) as host:
        reaches(host, "playing")
        yield host, f"127.0.0.1:{host('net.status')['port']}"


def test_a_player_joins_chats_and_is_removed_through_the_ready_menu(release, project):
    project.write(GAME)
    with (
        hosting(release, project.root, *QUICK) as (host, address),
        serve(release, "run", project.root, *QUICK) as guest,
    ):
        guest("menu.open", NETWORK)
        guest("menu.click", "join")
        sees(guest, "Type the address of the host.", "menu.get", "status.text")
        guest("menu.submit", "name", " Ada ")
        guest("menu.submit", "address", address)
        reaches(guest, "playing")

        sees(guest, "line", "menu.focused")
        guest("menu.submit", "line", "^ghello")
        sees(host, "Ada: ^ghello", "menu.get", "recent_lines.text")
        taps(guest, "f2")
        sees(guest, "", "menu.top")

        # A menu for one player opens at one machine, and stops the game at none.
        taps(host, "p")
        sees(host, PAUSE, "menu.top")
        taps(guest, "o")
        sees(guest, "own", "menu.top")
        assert (guest("menu.is_open", PAUSE), host("menu.top")) == (False, PAUSE)
        host("menu.close")
        taps(host, "a")
        sees(guest, "all", "menu.top")

        taps(host, "f2")
        sees(host, 2, "menu.get", "players.rows")
        host("menu.submit", "players", 1)
        sees(host, True, "menu.get", "kick.visible")
        host("menu.click", "kick")
        reaches(guest, "lost")
        guest.game.wait_until(
            lambda: guest("menu.get", "notice.text").startswith("Not connected: "), "the notice"
        )


def picture_of(peer, path):
    peer("engine.screenshot", str(path))
    return Image.open(path).convert("RGB")


def test_each_machine_fills_its_screen_with_its_own_players_view(release, project, tmp_path):
    project.write({
        "project.sjson": f'level = "walls.level" render_config = "{UNLIT}"',
        "wall.unit": 'scale = [40 40 1] mesh = "core/models/cube"',
        "walls.level": """entities = [
            { position = [0 0 -3] unit = "wall.unit" mesh = { tint = [1 0 0] } }
            { position = [0 0 6] unit = "wall.unit" mesh = { tint = [0 1 0] } }
            { position = [0 -0.5 0] scale = [20 1 20] collider = {} }
            { player_start = "core/units/first_person.unit" }
            { player_start = "core/units/first_person.unit"
              position = [0 0 3] rotation = [0 180 0] }
        ]""",
    })
    options = ("--headless", "--size", "64x32")
    with (
        hosting(release, project.root, *options) as (host, address),
        serve(release, "run", project.root, "--join", address, *options) as guest,
    ):
        for peer, color in ((host, srgb(0.8, 0, 0)), (guest, srgb(0, 0.8, 0))):
            sees(peer, True, "lua.eval", "cir.player.camera(1) ~= nil")
            picture = picture_of(peer, tmp_path / "view.png")
            assert_color(picture, (8, 16), color)
            assert_color(picture, (56, 16), color)


def depth_of(peer, player):
    return peer("lua.eval", f"cir.player.entity({player}):position().z")


@pytest.mark.parametrize("mode", ["--no-render", *long_only("--headless")])
def test_two_play_the_playground(release, tmp_path, mode):
    ignored = shutil.ignore_patterns(".cirrate")
    game = shutil.copytree(ROOT / "examples/playground", tmp_path / "game", ignore=ignored)
    options = (mode, "--size", "320x180")
    with hosting(release, game, *options) as (host, address):
        with serve(release, "run", game, "--join", address, *options) as guest:
            reaches(guest, "playing")
            sees(host, True, "lua.eval", "cir.player.entity(1) ~= nil")
            assert guest("net.local_player") == 1
            taps(host, "h")  # The help would cover a small picture.

            # Both start at Z = 13. Each moves its own hero, and the other sees that.
            guest("inject.key", "w", True)
            host.game.wait_until(lambda: depth_of(host, 1) < 12, "the guest to walk")
            guest("inject.key", "w", False)
            assert depth_of(host, 0) == pytest.approx(13, abs=0.01)
            host("inject.key", "s", True)
            guest.game.wait_until(lambda: depth_of(guest, 0) > 14, "the host to walk")
            host("inject.key", "s", False)

            for name, peer in (("host", host), ("guest", guest)) if mode == "--headless" else ():
                middle = picture_of(peer, tmp_path / f"{name}.png").crop((120, 80, 170, 150))
                assert box_of(middle, lambda color: color[0] > color[2] + 120), f"the {name}'s suit"

            assert guest("net.status")["repairs"] == 0
            assert "error" not in guest.game.log()
            guest("net.leave")
            sees(host, True, "lua.eval", "cir.player.entity(1) == nil")
        assert "error" not in host.game.log()
