"""What a match tells its players: their own score, a silent server, and no false warning."""

import signal

from harness import UNLIT
from remote import serve

GAME = {
    "project.sjson": 'script = "main.lua"',
    "main.lua": "return { init = function(state) state.scores = { [0] = 10, [1] = 11 } end }",
    "hud.menu": """<menu><label id="score" text="Player {who}: {score}"
        who="{player.number}" score="{state.scores[player]}"/></menu>""",
}


def test_player_is_this_machines_own_until_the_match_is_left(release, project):
    project.write(GAME)
    game = ("run", project.root, "--no-render")
    with serve(release, *game, "--host", "127.0.0.1:0") as host, serve(release, *game) as guest:

        def sees(text):
            guest.game.wait_until(lambda: guest("menu.get", "score.text") == text, repr(text))

        host("menu.show", "hud.menu")
        guest("menu.show", "hud.menu")
        sees("Player 1: 10")

        guest("net.join", f"127.0.0.1:{host('net.status')['port']}")
        sees("Player 2: 11")
        assert host("menu.get", "score.text") == "Player 1: 10"

        guest("net.leave")
        sees("Player 1: 10")


def test_a_client_says_that_its_server_is_silent_for_as_long_as_it_is(release, project):
    project.write(GAME)
    game = ("run", project.root, "--no-render", "--set", "net.timeout=120")
    with serve(release, *game, "--host", "127.0.0.1:0") as host:
        address = f"127.0.0.1:{host('net.status')['port']}"
        with serve(release, *game, "--join", address, "--set", "net.menus=always") as guest:

            def is_told():
                return guest("menu.get", "notice.text") == "Waiting for the server…"

            guest.game.wait_until(lambda: guest("net.status")["tick"] > 10, "the match")
            host.game.process.send_signal(signal.SIGSTOP)
            try:
                guest.game.wait_until(is_told, "the notice")
            finally:
                host.game.process.send_signal(signal.SIGCONT)
            guest.game.wait_until(lambda: not is_told(), "the notice to go")
            assert guest("net.status")["phase"] == "playing"


def test_a_camera_is_not_missed_until_the_first_tick_has_had_its_chance(release, project, tmp_path):
    project.write({
        "project.sjson": f'level = "cube.level" render_config = "{UNLIT}"',
        "cube.level": 'entities = [{ mesh = "core/models/cube" }]',
    })
    with serve(release, "run", project.root, "--headless", "--size", "16x16", "--paused") as game:
        game("engine.screenshot", str(tmp_path / "before.png"))
        assert "no camera" not in game.game.log()

        game("engine.step", 1)
        game("engine.screenshot", str(tmp_path / "after.png"))
        assert "the world has no camera" in game.game.log()
