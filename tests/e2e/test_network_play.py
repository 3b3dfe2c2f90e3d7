"""Whole matches of random input between separate processes, over a bad network."""

import re
import shlex

import pytest
from harness import Cirrate, Project, long_only
from trial import ALL_PARTS, MAIN_PARTS, NO_PARTS, SPARE_TICKS, Peer, Trial, write_game

LONG_TICKS = 10_000


def assert_network_was_bad(client: Peer) -> None:
    for way in (client.relay.up, client.relay.down):
        assert min(way.counts[fate] for fate in ("dropped", "duplicated", "reordered")) > 0


def assert_replay_agrees(build: Cirrate, trial: Trial, served: dict) -> None:
    replay = ["run", trial.project.root, "--replay", "match.play"]
    replayed = build.simulate(*replay, frames=trial.last_tick)
    assert replayed.stats["state_hash"] == served["state_hash"]
    assert replayed.output == trial.server.game.output()


def test_a_short_match_ends_alike_everywhere(
    cirrate: Cirrate, release: Cirrate, project: Project
) -> None:
    write_game(project, MAIN_PARTS)
    with Trial(project, last_tick=SPARE_TICKS + 180) as trial:
        trial.serve(release, "--players", 3, "--record", "match.play")
        ada = trial.join(cirrate, "Ada")
        leaver = trial.join(release, "Bo")
        victim = trial.join(release, "Cy")
        for player in range(3):
            trial.play_until_told(f"played {player}")

        trial.kill(victim)
        trial.join(release, "Di")
        trial.quit(leaver)
        trial.kick("Bo")
        trial.kick("Cy")
        for event in ("played 3", "left 1", "left 2"):
            trial.play_until_told(event)
        served = trial.finish()

    assert trial.repeats > 0
    assert_network_was_bad(ada)
    assert_replay_agrees(release, trial, served)


@pytest.mark.long
@pytest.mark.parametrize("is_server_sanitised", [False, True])
def test_ten_thousand_ticks_end_alike_everywhere(
    cirrate: Cirrate, release: Cirrate, project: Project, is_server_sanitised: bool
) -> None:
    write_game(project, MAIN_PARTS if is_server_sanitised else ALL_PARTS)
    with Trial(project, LONG_TICKS) as trial:
        server_build = cirrate if is_server_sanitised else release
        trial.serve(server_build, "--players", 2, "--record", "match.play")
        ada = trial.join(release, "Ada", "--workers", 1)
        leaver = trial.join(release, "Bo", "--workers", 3)

        trial.play_to(1500)
        victim = trial.join(release, "Cy")
        trial.play_until_told("played 2")

        trial.play_to(3000)
        trial.quit(leaver)
        trial.play_until_told("left 1")

        # One who was lost gets their number back, though a lower one is free.
        trial.kill(victim)
        trial.play_until_told("left 2")
        returner = trial.join(release, "Cy")
        assert returner.remote("net.local_player") == 2

        trial.play_to(4500)
        trial.quit(returner)

        # A sanitised client slows the whole match, so it stays only for a while.
        trial.play_to(6000)
        visitor = trial.join(cirrate, "Di")
        trial.play_to(trial.server.status()["tick"] + 250)
        trial.quit(visitor)

        trial.play_to(8500)
        pair = trial.join(release, "Ed", "--set", "net.seats=2")
        second = pair.remote("net.local_player", 1)
        trial.play_until(lambda: pair.count(f"played {second}"), "input from the second seat")
        served = trial.finish()

    assert trial.repeats > 0
    assert ada.lines() == trial.server.lines()
    assert_network_was_bad(ada)
    assert_replay_agrees(release, trial, served)


@pytest.mark.parametrize("parts", [NO_PARTS, *long_only(ALL_PARTS)], ids=["bare", "scene"])
def test_a_divergence_is_found_named_and_healed(
    release: Cirrate, project: Project, parts: frozenset[str]
) -> None:
    write_game(project, parts)
    with Trial(project, last_tick=SPARE_TICKS + 60) as trial:
        trial.serve(release, "--players", 3, is_host=True)
        drifter = trial.join(release, "Ada")
        drifter.set_machine("fault_tick", 20)
        bystander = trial.join(release, "Bo")

        trial.play_until(lambda: drifter.status()["repairs"], "repair")
        trial.finish(repairs=1)

    log = drifter.game.log()
    assert re.search(r'by tick 24, .* "state.faults" is 1 here and 0 on the server;', log), log
    assert "player 1's game had drifted" in trial.server.game.log()
    assert "drifted" not in bystander.game.log()

    command = shlex.split(re.search(r"cirrate (diff .*)", log)[1])
    assert release(*command, status=1).stdout == "state.faults: 1 -> 0\n"
