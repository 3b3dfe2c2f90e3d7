"""Vault's words and sounds. Its menus are played by examples/vault/tests/front.lua."""

import re
import shutil
import subprocess

import pytest

from harness import ROOT
from remote import serve
from test_network_looks import reaches, sees

VAULT = ROOT / "examples" / "vault"
YARD = ("--level", "tests/levels/yard.level", "--no-render")


@pytest.fixture(name="game")
def game_fixture(tmp_path):
    return shutil.copytree(VAULT, tmp_path / "vault", ignore=shutil.ignore_patterns(".cirrate"))


@pytest.mark.long
def test_every_phrase_is_in_polish(release, game):
    release("extract", game)
    catalogues = [game / "locale/pl.po", game / "locale/messages.pot"]
    result = subprocess.run(["msgcmp", *catalogues], capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr


def test_every_cue_has_a_sound():
    sounds = set(re.findall(r"^    (\w+) = ", (VAULT / "front/cues.lua").read_text(), re.MULTILINE))
    scripts = "".join(path.read_text() for path in [*VAULT.rglob("*.lua"), *VAULT.rglob("*.cplus")])
    cues = set(re.findall(r'(?:send\("cue::play", |cue::play\(|\bcue = )"(\w+)"', scripts))
    assert len(cues) > 30
    assert cues <= sounds


@pytest.mark.long
def test_a_guest_at_a_keyboard_is_told_of_keys(release, game):
    with serve(release, "run", game, *YARD, "--paused") as host:
        host("engine.step", 1)
        host("lua.eval", 'state.hint, state.hint_seconds = "rewind", 600')
        host("net.host", "127.0.0.1:0")
        host("engine.resume")
        reaches(host, "playing")

        address = f"127.0.0.1:{host('net.status')['port']}"
        with serve(release, "run", game, *YARD, "--join", address) as guest:
            reaches(guest, "playing")
            sees(guest, True, "lua.eval", "state.thieves[1] ~= nil")
            sees(guest, True, "menu.is_open", "front/menus/hud.menu")
            sees(guest, "R", "menu.get", "hint_key.text")
