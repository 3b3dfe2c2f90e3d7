"""`cirrate serve`, and the flags of network play. Every socket is on 127.0.0.1."""

import json
import re

import pytest
from harness import ROOT, Cirrate, Project, Running

ANY_PORT = "127.0.0.1:0"


@pytest.fixture
def game(project: Project) -> Project:
    """The manual's game, which gives each player a hero."""
    manual = (ROOT / "docs" / "network.md").read_text()
    script = re.search(r"^```lua\n-- main.lua\n(.*?)^```", manual, re.MULTILINE | re.DOTALL)[1]
    project.write({"project.sjson": 'script = "main.lua"', "main.lua": script})
    return project


def address_of(server: Running) -> str:
    found = server.wait_until(lambda: re.search(r"on port (\d+)\n", server.log()), "its port")
    return f"127.0.0.1:{found[1]}"


def test_flags_that_do_not_go_together_are_bad_usage(release: Cirrate, game: Project) -> None:
    join = ["--join", "127.0.0.1:0"]
    for flags, wording in [
        (["--host", ANY_PORT, *join], "not both"),
        (["--players", 2], "--players is for the one who has --host"),
        (["--host", ANY_PORT, "--players", 17], "16"),
        (["--host", ANY_PORT, "--paused"], "cannot have --paused"),
        ([*join, "--record", "match.play"], "give --record to that"),
        (["--password-file", "secret"], "needs --host or --join"),
    ]:
        assert wording in release("run", game.root, "--no-render", *flags, status=2).stderr


def test_a_password_file_must_hold_one(release: Cirrate, game: Project) -> None:
    game.write({"secret": "\nsesame"})
    flags = ["--host", ANY_PORT, "--password-file", game / "secret"]
    assert "the first line is empty" in release("serve", game.root, *flags, status=1).stderr


def test_the_manuals_game_is_served_behind_a_password(release: Cirrate, game: Project) -> None:
    game.write({"secret": "\ufeffopen sésame \r\n"})
    serve = ["serve", game.root, "--host", ANY_PORT, "--password-file", game / "secret"]
    ending = ["--players", 2, "--frames", 20, "--stats", game / "server.json"]

    with release.start(*serve, *ending, "--save", game / "end.save") as server:
        join = ["run", game.root, "--no-render", "--join", address_of(server)]
        assert "password" in release(*join, status=1).stderr

        # The server's last tick is this client's too.
        both = ["--set", "net.seats=2", "--stats", game / "client.json"]
        release(*join, *both, CIRRATE_PASSWORD="open sésame")
        assert server.wait_for_exit() == 0

    served = json.loads((game / "server.json").read_text())
    joined = json.loads((game / "client.json").read_text())
    assert served["tick"] == joined["tick"] == 20
    assert served["state_hash"] == joined["state_hash"]
    assert (served["net"]["role"], joined["net"]["phase"]) == ("server", "finished")

    # Alone again, player 1 leaves.
    release.simulate("run", game.root, "--load", game / "end.save", "--save", game / "alone.save")
    changes = release("diff", game / "end.save", game / "alone.save", status=1).stdout
    assert re.search(r"^state\.heroes\[1\]: .* -> \(absent\)", changes, re.MULTILINE)


def test_a_lost_server_fails_only_a_run_with_a_last_tick(release: Cirrate, game: Project) -> None:
    script = """
        local game = {}
        function game.init() cir.listen("net::lost", "lost") end
        function game.lost() print("lost"); cir.engine.quit() end
        return game"""
    game.write({"main.lua": script})

    with release.start("serve", game.root, "--host", ANY_PORT) as server:
        join = ["run", game.root, "--no-render", "--join", address_of(server)]
        with release.start(*join) as player, release.start(*join, "--frames", 10**6) as checker:
            for client in (player, checker):
                client.wait_until(lambda client=client: "joined" in client.log(), "a state")
            server.process.terminate()

            assert (player.wait_for_exit(), checker.wait_for_exit()) == (0, 1)
            assert player.output() == checker.output() == "lost\n"
            assert "error: lost the match at 127.0.0.1" in checker.log()
