"""What goes wrong with one peer, or on its way, must cost the others nothing."""

import random
import shutil
import signal

import pytest
from harness import Cirrate, Project, long_only
from relay import MOST_DATAGRAM_BYTES, Damage
from trial import NO_PARTS, SPARE_TICKS, Peer, Trial, write_game

SHORT_TICKS = SPARE_TICKS + 120
DAMAGED_DATAGRAMS = 10


@pytest.fixture
def game(project: Project) -> Project:
    write_game(project, NO_PARTS)
    return project


def garble(datagram: bytes, chance: random.Random) -> list[bytes]:
    altered = bytearray(datagram)
    altered[chance.randrange(len(altered))] ^= 1 << chance.randrange(8)
    cut = datagram[: chance.randrange(len(datagram))]
    return [bytes(altered), cut, datagram[:4] + chance.randbytes(len(datagram))]


def inflate(datagram: bytes, chance: random.Random) -> list[bytes]:
    sizes = (1500, 4096, 4097, MOST_DATAGRAM_BYTES)
    return [datagram + chance.randbytes(size - len(datagram)) for size in sizes]


def flood(datagram: bytes, _: random.Random) -> list[bytes]:
    return [datagram] * 300


def make_replayer() -> Damage:
    heard: list[bytes] = []

    def replay(datagram: bytes, _: random.Random) -> list[bytes]:
        heard.append(datagram)
        return heard[-100:]

    return replay


def suffer(trial: Trial, victim: Peer, up: Damage, down: Damage) -> None:
    """Until enough has been damaged, or for a while if that has made the victim fall silent."""
    relay = victim.relay
    goal = relay.up.counts["damaged"] + DAMAGED_DATAGRAMS
    last_tick = trial.server.status()["tick"] + 30
    relay.up.damage, relay.down.damage = up, down
    trial.play_until(
        lambda: relay.up.counts["damaged"] >= goal or trial.server.status()["tick"] > last_tick,
        "damage",
    )


def test_a_refusal_says_why_and_the_match_goes_on(release: Cirrate, game: Project) -> None:
    edited = Project(shutil.copytree(game.root, game.root.with_name("edited")))
    edited.write({"scene.level": 'entities = [{ name = "extra" }]'})

    with Trial(game, SHORT_TICKS) as trial:
        room = ["--players", 1, "--set", "net.max_players=16"]
        trial.serve(release, *room, CIRRATE_PASSWORD="sesame")
        trial.join(release, "Crowd", "--set", "net.seats=16", CIRRATE_PASSWORD="sesame")

        for content, password, wording in [
            (game, "barley", "the password is wrong"),
            (edited, "sesame", '"scene.level" is not the same as the server\'s'),
            (game, "sesame", "the server is full: it has 16 of 16 players"),
        ]:
            join = ["run", content.root, "--no-render", "--join", trial.open_relay().address]
            patience = ["--set", "net.timeout=60"]
            assert wording in release(*join, *patience, status=1, CIRRATE_PASSWORD=password).stderr
        trial.play_until_told("played 15")
        trial.finish()


@pytest.mark.parametrize("victims", [1, *long_only(8)])
def test_bad_packets_cost_one_peer_at_most(
    cirrate: Cirrate, release: Cirrate, game: Project, victims: int
) -> None:
    with Trial(game, victims * SHORT_TICKS) as trial:
        trial.serve(cirrate, "--players", 2)
        trial.join(release, "Bystander")

        for number in range(victims):
            victim = trial.join(cirrate if number % 2 else release, "Victim")
            trial.forget(victim)

            # A network may repeat what it likes, so that costs nobody anything.
            suffer(trial, victim, make_replayer(), make_replayer())
            suffer(trial, victim, flood, flood)
            assert victim.status()["role"] == "client", victim.game.log()

            suffer(trial, victim, inflate, inflate)
            suffer(trial, victim, garble, garble)
            trial.quit(victim)
            trial.kick("Victim")
            assert victim.relay.up.counts["damaged"] > 0
        trial.finish()

    assert trial.server.count("left 0") == 0


@pytest.mark.long
def test_a_frozen_client_stalls_nobody_and_catches_up(release: Cirrate, game: Project) -> None:
    with Trial(game, SPARE_TICKS + 180) as trial:
        trial.serve(release, "--players", 2)
        trial.join(release, "Ada")
        sleeper = trial.join(release, "Bo")
        trial.play_until_told("played 1")

        trial.forget(sleeper)
        sleeper.game.process.send_signal(signal.SIGSTOP)
        trial.play_to(trial.server.status()["tick"] + 90)
        sleeper.game.process.send_signal(signal.SIGCONT)

        trial.clients.append(sleeper)
        trial.finish()

    assert trial.server.count("left 1") == 0


@pytest.mark.long
def test_a_killed_server_ends_in_an_event(cirrate: Cirrate, game: Project) -> None:
    with Trial(game, 100_000) as trial:
        trial.serve(cirrate, "--players", 2, is_host=True)
        client = trial.join(cirrate, "Ada")
        trial.play_until(lambda: client.count("played 1"), "input")

        trial.kill(trial.server)
        client.game.wait_for_output("lost: ")
        assert client.status()["phase"] == "lost"

        # Alone, its seat is player 0 again, and the game goes on.
        client.game.wait_until(lambda: client.count("left 1"), "a tick of its own")
        assert client.remote("net.local_player") == 0
