"""What we ship works on a minimal system that has only graphics drivers added."""

import json
import os
import re
import shutil

import pytest
from debian_root import fresh_root, run
from harness import ROOT
from PIL import Image

pytestmark = [
    pytest.mark.long,
    pytest.mark.skipif(os.geteuid() != 0, reason="debootstrap and chroot need root"),
]

DRAW = "--headless --frames 30 --size 320x180 --screenshot"
CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"


@pytest.fixture
def root(tmp_path):
    yield fresh_root(tmp_path / "root")
    shutil.rmtree(tmp_path / "root")


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    run(["cpack", "--config", ROOT / "build" / "release" / "CPackConfig.cmake", "-B", folder])
    return folder


def picture_at(path):
    with Image.open(path) as file:
        picture = file.convert("RGB")
    assert len(set(picture.getdata())) > 200, f"{path} is nearly blank"
    return picture


def assert_makes_runs_and_packs(root, cirrate):
    assert json.loads(root.as_user(f"{cirrate} doctor --json").stdout)["missing"] == 0
    root.as_user(f"""
        {cirrate} new game
        {cirrate} run game {DRAW} run.png
        {cirrate} test game
        {cirrate} pack game -o bundle
        bundle/play {DRAW} play.png
    """)
    home = root / "home/user"
    assert picture_at(home / "run.png").tobytes() == picture_at(home / "play.png").tobytes()
    assert any("sdl2" in path.name.lower() for path in (home / "bundle/licences").iterdir())


def test_the_packed_vault_runs(root, release, desktop, tmp_path):
    shutil.copytree(ROOT / "examples" / "vault", tmp_path / "vault")
    release("pack", "vault", "-o", root / "opt/vault")
    assert not list(root.folder.glob("usr/lib/*/libSDL2*"))

    done = root.as_user(f"/opt/vault/play {DRAW} title.png --audio-out title.wav")
    assert done.stderr == ""
    picture_at(root / "home/user/title.png")
    assert any((root / "home/user/title.wav").read_bytes()[100:])

    in_window = "/opt/vault/play --frames 30 --size 320x180 --screenshot window.png"
    assert "error" not in root.as_user(in_window, DISPLAY=desktop.name).stderr
    picture_at(root / "home/user/window.png")


def test_the_deb_makes_runs_and_packs_a_game_and_leaves_nothing_behind(root, packages):
    shutil.copy(*packages.glob("*.deb"), root / "tmp/cirrate.deb")
    root.install("/tmp/cirrate.deb")
    assert_makes_runs_and_packs(root, "cirrate")
    assert (root / "usr/share/man/man1/cirrate.1").is_file()

    root.as_user(f"cirrate run /usr/share/doc/cirrate/examples/gallery {DRAW} gallery.png")
    picture_at(root / "home/user/gallery.png")

    assert root.as_root("dpkg --purge cirrate >&2\nfind /usr -iname '*cirrate*'").stdout == ""


def test_the_tarball_works_wherever_it_is_unpacked(root, packages):
    shutil.copy(*packages.glob("*.tar.gz"), root / "tmp/cirrate.tar.gz")
    root.as_user("tar -xf /tmp/cirrate.tar.gz\nmv cirrate-* 'my engine'")
    root.install(*(root / "home/user/my engine/packages.txt").read_text().split())
    assert_makes_runs_and_packs(root, "'my engine/bin/cirrate'")


def test_the_readmes_commands_work_in_a_clone(root):
    """On the last commit. It builds everything twice and runs the short tests, so it is slow."""
    commands = re.findall(r"^\./dev \w+", (ROOT / "README.md").read_text(), re.MULTILINE)
    assert commands[:2] == ["./dev run", "./dev test"]

    run(["git", "clone", "--quiet", "--bare", "--no-local", ROOT, root / "srv/cirrate.git"])
    root.install("git")
    root.as_root("git clone --quiet file:///srv/cirrate.git")

    root.as_root(f"cd cirrate\n{commands[0]}")
    picture_at(root / "root/cirrate/build/vault.png")

    # npm trusts whom this machine trusts, as it must behind a proxy.
    shutil.copy(CERTIFICATES, root / "srv/trusted.crt")
    root.as_root(f"cd cirrate\n{commands[1]}", NODE_EXTRA_CA_CERTS="/srv/trusted.crt")
