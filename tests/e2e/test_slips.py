"""The slips that a newcomer makes each get one message, which names the cause."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from harness import PATIENCE_SECONDS, assert_error
from PIL import Image

TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
MAIN = "layout(location = 0) out vec4 color;\nvoid main() { color = vec4(1); }\n"


def level(*meshes):
    return "entities = [\n" + "".join(f'{{ mesh = "{mesh}" }}\n' for mesh in meshes) + "]"


def only_line(log):
    lines = [line for line in log.splitlines() if ": error: " in line or ": warning: " in line]
    assert len(lines) == 1, log
    return lines[0]


def build(cirrate, project, files, status=1):
    project.write({"project.sjson": ""} | files)
    return only_line(cirrate("build", project.root, status=status).stderr)


@pytest.mark.parametrize(
    "name",
    ["Fox.import", "fox.obj.import", "Fox.fbx.import", "Fox.obj.import.txt", "Wolf.obj.import"],
)
def test_a_build_says_whose_stray_settings_are(cirrate, project, name):
    line = build(cirrate, project, {"m/Fox.obj": TRIANGLE, f"m/{name}": ""}, status=0)
    assert f"m/{name}: warning: " in line and '"Fox.obj.import"' in line


def test_settings_with_no_likely_file_are_reported_too(cirrate, project):
    files = {"a.obj": TRIANGLE, "a.obj.import": "", "gone.obj.import": ""}
    assert "or delete them" in build(cirrate, project, files, status=0)


def test_a_compile_warns_of_misnamed_settings_only_while_they_are_there(cirrate, project):
    project.write({"Fox.obj": TRIANGLE})
    assert cirrate("inspect", project / "Fox.obj").stderr == ""
    project.write({"Fox.import": ""})
    assert '"Fox.obj.import"' in only_line(cirrate("inspect", project / "Fox.obj").stderr)
    (project / "Fox.import").unlink()
    assert cirrate("inspect", project / "Fox.obj").stderr == ""


@pytest.mark.parametrize(
    "half", ["vec3 boost(vec3 c){return c", "float a = 1.0", "struct S { float a; }", "float f("]
)
def test_an_include_that_stops_short_is_blamed(cirrate, project, half):
    project.write({"common.glsl": f"// Shared.\n{half}"})
    project.write({"a.frag": f'#include "common.glsl"\n{MAIN}'})
    assert_error(cirrate("inspect", project / "a.frag", status=1).stderr, "common.glsl", 2, "ends")


def test_a_whole_include_is_not_blamed_for_the_next_line(cirrate, project):
    project.write({"b.glsl": "void f() {}", "a.frag": f'#include "b.glsl"\nfloat float;\n{MAIN}'})
    log = cirrate("inspect", project / "a.frag", status=1).stderr
    assert_error(log, "a.frag", 2)
    assert "b.glsl" not in log


def test_a_single_backslash_is_named(cirrate, project):
    line = build(cirrate, project, {"a.level": level(r"art\new\tree.obj")})
    assert r'"art\new\tree.obj"' in line and "backslash" in line and '"art/new/tree.obj"' in line


@pytest.mark.parametrize("rest", ['{name = "b"}\n]', '{ name = "b" }\n]', '{name = "b"\n]'])
def test_a_missing_brace_is_named(cirrate, project, rest):
    line = build(cirrate, project, {"a.level": 'entities = [\n{name = "a"\n' + rest})
    assert "probably missing" in line


def test_only_files_of_the_wanted_type_are_suggested(cirrate, project):
    line = build(cirrate, project, {"a.lua": "", "a.obj": TRIANGLE, "a.level": level("a")})
    assert 'did you mean "a.obj"' in line


@pytest.mark.parametrize("start", ["{root}", "../{root.name}", "C:/Users/me/game"])
def test_a_path_from_outside_to_a_file_inside_is_put_right(cirrate, project, start):
    path = start.format(root=project.root) + "/m/a.obj"
    line = build(cirrate, project, {"m/a.obj": TRIANGLE, "a.level": level(path)})
    assert 'write "m/a.obj"' in line


def test_moving_a_folder_under_a_game_gives_one_error_for_a_file(cirrate, project, desktop):
    project.write(
        {
            "project.sjson": 'level = "a.level" script = "main.lua"',
            "main.lua": 'return { update = function() print("before") end }',
            "a.level": level("m/a.obj", "m/a.obj"),
            "m/a.obj": TRIANGLE,
        }
    )
    with cirrate.start("run", project.root, "--size", "32x32", DISPLAY=desktop.name) as game:
        game.wait_for_output("before")
        (project / "m").rename(project / "moved")
        game.wait_for_error("a.level", 2)
        project.write({"main.lua": 'return { update = function() print("after") end }'})
        game.wait_for_output("after")
    assert game.log().count("m/a.obj") == 1, game.log()


def test_a_build_warns_of_a_folder_that_it_cannot_read(cirrate):
    # Root reads everything, so it builds as another user, in a folder that one can reach.
    root = Path(tempfile.mkdtemp())
    root.chmod(0o777)
    (root / "project.sjson").touch()
    (root / "locked").mkdir(mode=0)
    try:
        done = subprocess.run(
            [cirrate.program, "build", root],
            cwd=root,
            user=65534 if os.geteuid() == 0 else None,
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
            check=True,
        )
    except PermissionError:
        pytest.skip("only root can reach the program, and root can read any folder")
    finally:
        (root / "locked").chmod(0o700)
        shutil.rmtree(root)
    assert "locked: warning: cannot list the folder" in only_line(done.stderr)


def test_keys_from_other_engines_lead_to_the_right_ones(cirrate, project):
    slips = [
        ("rigidbody = {}", 'did you mean "body"?'),
        ("BoxCollider = {}", 'did you mean "collider"?'),
        ("navmesh = {}", 'did you mean "nav_mesh"?'),
        ("physics = {}", "`cirrate reference components`"),
        ("body = true", "write body = {}"),
        ("joint = { motor = true }", "(one of: off, speed, position), not true"),
    ]
    entities = "".join(f"{{ {text} }}\n" for text, _ in slips)
    project.write({"project.sjson": "", "a.level": f"entities = [\n{entities}]"})
    project.write({"a.physics_material": "static_friction = 1", "a.prop": "count = 5"})

    log = cirrate("build", project.root, status=1).stderr
    for line, (_, advice) in enumerate(slips, 2):
        assert_error(log, "a.level", line, advice)
    assert_error(log, "a.physics_material", 1, 'did you mean "friction"?')
    assert_error(log, "a.prop", 1, '"count" in prop;')


def test_a_build_refuses_solids_that_cannot_be_meant(cirrate, project):
    slips = [
        ('collider = { model = "a.obj" }', 'shape = "mesh"'),
        ('collider = { image = "a.png" }', 'shape = "height_field"'),
        ('mesh = "a.obj" collider = "height_field"', 'use "mesh"'),
        ("character = {} body = {}", "take one away"),
    ]
    allowed = [
        'collider = { shape = "box" model = "a.obj" }',
        'unit = "a.unit" collider = { size = 2 }',
        'character = {} body = "kinematic"',
    ]
    entities = "".join(f"{{ {text} }}\n" for text in [text for text, _ in slips] + allowed)
    project.write({"project.sjson": "", "a.level": f"entities = [\n{entities}]"})
    project.write({"a.obj": TRIANGLE, "a.unit": allowed[0]})
    Image.new("L", (2, 2)).save(project / "a.png")

    log = cirrate("build", project.root, status=1).stderr
    for line, (_, advice) in enumerate(slips, 2):
        assert_error(log, "a.level", line, advice)
    assert log.count(": error: ") == len(slips), log


def test_a_component_that_would_do_nothing_gets_one_warning(cirrate, project):
    text = """entities = [
        { collider = {} joint = { type = "hinge" other = "floor" } }
        { unit = "wheel.unit" }
        { camera_rig = {} }
        { vehicle = {} }
        { name = "floor" scale = [9 1 9] collider = {} nav_mesh = {} joint = { other = "part" } }
        { body = {} vehicle = {} children = [
            { name = "part" children = [{ unit = "wheel.unit" joint = {} }] }
        ] }
        { camera = {} camera_rig = {} }
    ]"""
    project.write({"project.sjson": "", "a.level": text, "wheel.unit": "wheel = {}"})
    lines = cirrate("build", project.root).stderr.splitlines()
    warnings = [line for line in lines if ": warning: " in line]

    assert len(warnings) == 4, lines
    for line, (warning, word) in enumerate(zip(warnings, ["body", "vehicle", "camera", "body"]), 2):
        assert f"a.level:{line}:" in warning and f'"{word}"' in warning
