"""Zip and pk3 archives: their order, their letter case, and what a project mounts."""

import json
import zipfile
from pathlib import Path

from harness import assert_error


def pack(path: Path, files: dict[str, str]) -> Path:
    path.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def saying(word: str) -> str:
    return f'print("{word}") return {{}}'


def said(cirrate, project, *flags) -> str:
    return cirrate("run", project.root, "--no-render", "--frames", 1, *flags).stdout.strip()


def test_paths_in_an_archive_match_in_any_case(cirrate, project, tmp_path):
    project.write({"project.sjson": 'script = "Lua/Game/main.lua" level = "lua/START.level"'})
    files = {"LUA/game/Main.LUA": saying("found"), "lua/start.level": "entities = []"}
    for name in ("mod.zip", "mod.PK3"):
        assert said(cirrate, project, "--mount", pack(tmp_path / name, files)) == "found"


def test_an_exact_spelling_wins_within_an_archive(cirrate, project, tmp_path):
    mod = pack(tmp_path / "mod.zip", {name: saying(name) for name in ("a.lua", "A.lua")})
    for name in ("a.lua", "A.lua"):
        project.write({"project.sjson": f'script = "{name}"'})
        assert said(cirrate, project, "--mount", mod) == name


def test_a_folders_pk3s_lie_beneath_it_and_the_last_by_name_wins(cirrate, project, tmp_path):
    project.write({"project.sjson": 'script = "main.lua"', "main.lua": saying("project")})
    base = tmp_path / "base"
    for name in ("pak0.pk3", "Pak2.pk3", "pak1.pk3", "zzz.zip"):
        pack(base / name, {"main.lua": saying(name)})
    assert said(cirrate, project, "--mount", base) == "Pak2.pk3"

    (base / "main.lua").write_text(saying("loose"))
    assert said(cirrate, project, "--mount", base) == "loose"


def test_a_projects_mounts_lie_beneath_its_own_files(cirrate, project, tmp_path):
    pack(tmp_path / "first.zip", {"main.lua": saying("first")})
    pack(tmp_path / "base/pak0.pk3", {"main.lua": saying("second")})
    mounts = json.dumps(["../first.zip", str(tmp_path / "base")])
    project.write({"project.sjson": f'script = "main.lua" mounts = {mounts}'})
    assert said(cirrate, project) == "second"

    pack(project / "own.pk3", {"main.lua": saying("own")})
    assert said(cirrate, project) == "own"

    project.write({"project.sjson": '\nmounts = ["absent"]'})
    assert_error(cirrate("build", project.root, status=1).stderr, "project.sjson", 2, "mount")


def test_a_build_takes_from_pk3s_only_what_is_named(cirrate, project):
    project.write({"project.sjson": ""})
    pack(project / "pak0.pk3", {"broken.level": "\n{"})
    assert cirrate("build", project.root).stderr == ""

    project.write({"project.sjson": 'level = "broken.level"'})
    assert_error(cirrate("build", project.root, status=1).stderr, "pak0.pk3/broken.level", 2)


def test_inspect_finds_a_file_that_only_a_mount_has(cirrate, tmp_path):
    pack(tmp_path / "base/pak0.pk3", {"Levels/A.level": 'entities = [{ name = "crate" }]'})
    done = cirrate("inspect", "levels/a.level", "--mount", "base", "--json", cwd=tmp_path)
    assert json.loads(done.stdout)["data"]["entities"][0]["name"] == "crate"


def test_a_damaged_archive_is_an_error(cirrate, project):
    project.write({"project.sjson": 'script = "main.lua"'})
    path = pack(project / "pak0.pk3", {"main.lua": saying("whole") + "\n-- padding" * 50})
    whole = path.read_bytes()

    path.write_bytes(whole[: len(whole) // 2])
    assert_error(cirrate("build", project.root, status=1).stderr, "pak0.pk3", mentions="damaged")

    data_start = whole.index(b"main.lua") + len("main.lua")
    for start in (0, data_start):
        end = start + 8
        path.write_bytes(whole[:start] + b"\xff" * 8 + whole[end:])
        log = cirrate("build", project.root, status=1).stderr
        assert_error(log, "pak0.pk3/main.lua", mentions="zip")


def test_a_changed_byte_in_a_stored_file_is_an_error(cirrate, project):
    project.write({"project.sjson": 'script = "main.lua"'})
    path = project / "pak0.pk3"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_STORED) as archive:
        archive.writestr("main.lua", saying("whole"))
    assert said(cirrate, project) == "whole"

    path.write_bytes(path.read_bytes().replace(b"whole", b"whale"))
    log = cirrate("build", project.root, status=1).stderr
    assert_error(log, "pak0.pk3/main.lua", mentions="checksum")
