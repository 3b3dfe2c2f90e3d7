"""`cmake --install` gives a program that works from wherever it ends up."""

import re
import subprocess

from harness import ROOT, Cirrate


def test_an_installed_program_can_be_moved_and_linked_to(tmp_path, cache):
    command = ["cmake", "--install", ROOT / "build" / "release", "--prefix", tmp_path / "first"]
    subprocess.run(command, check=True, capture_output=True)
    prefix = (tmp_path / "first").rename(tmp_path / "moved here")

    core = prefix / "share" / "cirrate" / "core"
    assert not any(path.is_symlink() for path in [core, *core.rglob("*")])
    assert (prefix / "include" / "cirrate" / "engine.h").is_file()
    assert "Level editor" in (core.parent / "centre" / "index.html").read_text()
    assert "\\-\\-headless" in (prefix / "share/man/man1/cirrate.1").read_text()
    assert "--headless" in (prefix / "share/bash-completion/completions/cirrate").read_text()

    manual = prefix / "share" / "doc" / "cirrate"
    assert "MIT" in (manual / "LICENSE").read_text()
    for page in [manual / "README.md", manual / "docs" / "players.md"]:
        for link in re.findall(r"\]\(([\w./]+)[)#]", page.read_text()):
            assert (page.parent / link).exists(), link

    (tmp_path / "link").symlink_to(prefix / "bin" / "cirrate")
    installed = Cirrate(tmp_path / "link", tmp_path, cache)
    installed("new", "game")
    assert installed.draw("run", "game", "--size", "32x32").stats["triangles"] > 0

    # It must be reading its own core/, and not the one in the sources.
    (core / "pipelines" / "forward.render_config").write_text("broken = ")
    assert "moved here" in installed.draw("run", "game", "--size", "32x32", status=1).log
