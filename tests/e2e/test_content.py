"""`build`, `inspect` and the cache, through the two real programs."""

import json
import os
import pty
import random
import signal
import subprocess
import zipfile
from pathlib import Path

import pytest
from harness import PATIENCE_SECONDS, assert_error
from PIL import Image


def noise(seed, side=256):
    return Image.frombytes("RGB", (side, side), random.Random(seed).randbytes(side * side * 3))


def build(cirrate, *arguments, **options):
    return json.loads(cirrate("build", *arguments, "--json", **options).stdout)


def children_of(process):
    lists = Path(f"/proc/{process.pid}/task").glob("*/children")
    return [int(word) for path in lists for word in path.read_text().split()]


def start_build(cirrate, project, **streams):
    command = [cirrate.program, "build", project.root, "--json"]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.Popen(command, env=cirrate.environment | {"TERM": "xterm"}, **streams)


def wait_for_first_result(process, project):
    while process.poll() is None and not any((project / ".cirrate/records").glob("[!.]*")):
        pass


@pytest.fixture
def cirrate(cirrate):
    return cirrate.share_nothing()


@pytest.fixture
def pictures(project):
    project.write({"project.sjson": ""} | {f"art/{i}.png": noise(i) for i in range(24)})
    return project


def test_paths_in_diagnostics_open_from_the_working_folder(cirrate, project):
    project.write({"project.sjson": "", "levels/a.level": "\nentitys = []"})

    outside = cirrate("build", project.root.name, status=1, cwd=project.root.parent)
    assert outside.stderr.startswith(f"{project.root.name}/levels/a.level:2:1: error: ")
    inside = cirrate("build", status=1, cwd=project.root)
    assert inside.stderr.startswith("levels/a.level:2:1: error: ")


def test_a_later_mount_wins_whether_folder_or_zip(cirrate, project, tmp_path):
    project.write({"project.sjson": "", "a.level": "{"})
    for name, text in (("good.zip", "entities = []"), ("bad.zip", "\n\nentities = 1")):
        with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("a.level", text)
    folder = tmp_path / "folder"
    folder.mkdir()
    (folder / "a.level").write_text("")

    def mounted(*mounts, status):
        flags = [f"--mount={mount}" for mount in mounts]
        return cirrate("build", project.root, *flags, status=status).stderr

    assert_error(mounted(status=1), "a.level", 1)
    assert mounted("bad.zip", "good.zip", status=0) == ""
    assert mounted("bad.zip", "folder", status=0) == ""
    assert_error(mounted("folder", "good.zip", "bad.zip", status=1), "bad.zip/a.level", 3)

    (tmp_path / "junk.zip").write_text("not a zip")
    assert_error(mounted("junk.zip", status=1), "junk.zip", mentions="zip")
    assert_error(mounted("absent", status=1), "absent", mentions="mount")


def test_a_cache_that_cannot_be_made_falls_back_to_the_users(cirrate, project, tmp_path):
    project.write({"project.sjson": "", ".cirrate": "a file is in the way"})
    user = str(tmp_path / "user")

    assert build(cirrate, project.root, XDG_CACHE_HOME=user)["compiled"] > 0
    assert build(cirrate, project.root, XDG_CACHE_HOME=user)["compiled"] == 0
    assert (tmp_path / "user/cirrate").is_dir()


def test_a_moved_project_keeps_its_cache(cirrate, project, tmp_path):
    project.write({"project.sjson": "", "a.png": noise(1, 8)})
    build(cirrate, project.root)
    assert build(cirrate, project.root.rename(tmp_path / "moved"))["compiled"] == 0


def test_inspect_writes_nothing_beside_the_file(cirrate, project):
    project.write({"a.png": noise(1, 8)})

    assert json.loads(cirrate("inspect", project / "a.png", "--json").stdout)["width"] == 8
    assert "width: 8\n" in cirrate("inspect", project / "a.png").stdout
    assert os.listdir(project.root) == ["a.png"]
    assert_error(cirrate("inspect", project / "b.png", status=1).stderr, "b.png")


def test_a_killed_build_leaves_a_usable_cache_and_no_compiler(cirrate, pictures):
    with start_build(cirrate, pictures) as process:
        wait_for_first_result(process, pictures)
        process.kill()
        # The compiler shares this pipe, so its end means that the compiler has gone too.
        process.communicate(timeout=PATIENCE_SECONDS)

    counts = build(cirrate, pictures.root)
    assert counts["errors"] == 0 and counts["cached"] > 0
    assert build(cirrate, pictures.root)["compiled"] == 0


def test_a_build_outlasts_a_killed_compiler(cirrate, pictures):
    with start_build(cirrate, pictures) as process:
        wait_for_first_result(process, pictures)
        (compiler,) = children_of(process)
        os.kill(compiler, signal.SIGKILL)
        output, log = process.communicate(timeout=PATIENCE_SECONDS)

    assert (process.returncode, log) == (0, b"")
    counts = json.loads(output)
    assert build(cirrate, pictures.root)["cached"] == counts["compiled"] + counts["cached"]


def test_two_builds_share_one_cache(cirrate, pictures):
    with start_build(cirrate, pictures) as first, start_build(cirrate, pictures) as second:
        for process in (first, second):
            assert process.communicate(timeout=PATIENCE_SECONDS)[1] == b""
            assert process.returncode == 0
    assert build(cirrate, pictures.root)["compiled"] == 0


def test_progress_shows_on_a_terminal_and_is_erased(cirrate, project):
    project.write({"project.sjson": ""})
    ours, theirs = pty.openpty()
    shown = b""
    with start_build(cirrate, project, stderr=theirs), open(ours, "rb", buffering=0) as terminal:
        os.close(theirs)
        try:
            while more := terminal.read(4096):
                shown += more
        except OSError:
            pass  # This is how Linux says that the other side has closed.

    assert b"compiling project.sjson" in shown and shown.endswith(b"\r\x1b[K")
