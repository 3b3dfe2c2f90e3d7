"""`cirrate dependencies` and `cirrate rename`."""

import base64
import json
import shutil
import struct

import pytest
from harness import ROOT, assert_error, long_only
from PIL import Image

PICTURE = Image.new("RGB", (4, 4), "red")
TRIANGLE = struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0)


def gltf(image):
    """A triangle whose texture is a file of its own."""
    data = "data:application/octet-stream;base64," + base64.b64encode(TRIANGLE).decode()
    position = {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}
    return json.dumps(
        {
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
            "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
            "textures": [{"source": 0}],
            "images": [{"uri": image}],
            "accessors": [position | {"min": [0, 0, 0], "max": [1, 1, 0]}],
            "bufferViews": [{"buffer": 0, "byteLength": len(TRIANGLE)}],
            "buffers": [{"uri": data, "byteLength": len(TRIANGLE)}],
        }
    )


def glb(image):
    text = gltf(image).encode()
    text += b" " * (-len(text) % 4)
    return struct.pack("<4s3I4s", b"glTF", 2, 20 + len(text), len(text), b"JSON") + text


LEVEL = """\
// "art/wood.png" is in a comment.
entities = [
    { name = "art/wood.png" unit = "units/crate.unit" }
    { mesh = { model = "models/sign.gltf" material = "core/materials/default" } }
    { mesh = { model = "models/box.obj" } }
    { mesh = { model = "models/sealed.glb" } }
]
"""

MAIN = """\
local bat = require("enemies.bat")
local owl = require "enemies/owl"
--[==[ require("spare") ]] "spare.material" ]==]
function game.init() -- Don't load "spare.material".
    cir.entity.set(bat, "mesh.material", "skins/" .. owl .. ".material")
    print('art/wood.png', [[icons.atlas|key]], ("steps/%d.sjson"):format(1), "shop.menu")
end
"""

SHOP = """\
<menu>
  <!-- <image src="spare.png"/> -->
  <label>It's open</label><image src='art/wood.png'/>
  <button on_click="open:till.menu"/>
</menu>
"""

GAME = {
    "project.sjson": 'level = "start.level"\nscript = "main.lua"\n',
    "start.level": LEVEL,
    "main.lua": MAIN,
    "enemies/bat.lua": "return {}",
    "enemies/owl.lua": "return {}",
    "units/crate.unit": 'mesh = { material = "wood.material" }\ncplus = { file = "ai/door.cplus" }',
    "ai/door.cplus": '#include "motion.cplus"\n',
    "ai/motion.cplus": "",
    "wood.material": '\ufeff// Oak.\r\ntextures = { base_color = "art\\\\wood.png?srgb" }\r\n',
    "art/wood.png": PICTURE,
    "art/wood.png.import": "",
    "locale/pl/art/wood.png": PICTURE,
    "skins/red.material": "",
    "steps/1.sjson": "",
    "icons.atlas": 'folders = ["icons/"]',
    "icons/key.png": PICTURE,
    "shop.menu": SHOP,
    "till.menu": "<menu/>",
    "models/sign.gltf": gltf("old%20paint.png"),
    "models/old paint.png": PICTURE,
    "models/box.obj": "mtllib box.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\n",
    "models/box.mtl": "newmtl a\r\nmap_Kd -s 1 1 1 side.png\r\n",
    "models/side.png": PICTURE,
    "models/sealed.glb": glb("inner.png"),
    "models/inner.png": PICTURE,
    "tests/first.lua": 'cir.spawn("units/dummy.unit")',
    "units/dummy.unit": "",
    "spare.material": 'textures = { base_color = "spare.png" }',
    "spare.png": PICTURE,
    "spare.png.import": "",
    "README.md": "",
}


def contents(project):
    paths = (path for path in project.root.rglob("*") if ".cirrate" not in path.parts)
    return {
        str(path.relative_to(project.root)): path.read_bytes() if path.is_file() else None
        for path in paths
    }


def survey(cirrate, project, *flags, status=0):
    return json.loads(cirrate("dependencies", project.root, "--json", *flags, status=status).stdout)


def rename(cirrate, project, *arguments, status=0):
    return cirrate("rename", *arguments, "--project", project.root, status=status)


def test_the_field_of_a_map_class_is_no_path(release, project):
    unit = 'map_class = { keys = { paint = { type = "path" field = "decal.material" } } }'
    project.write({"project.sjson": "", "entities/mark.unit": unit})
    assert survey(release, project)["missing"] == []


def test_every_way_of_naming_a_file_is_followed(cirrate, project):
    project.write(GAME)
    report = survey(cirrate, project)

    uses = {
        file["path"]: {use["path"]: use["by"] for use in file["uses"]} for file in report["files"]
    }
    assert (report["missing"], report["unread"]) == ([], [])
    assert report["unused"] == ["spare.material", "spare.png"]
    assert uses["main.lua"] == {
        "enemies/bat.lua": "path",
        "enemies/owl.lua": "path",
        "skins/red.material": "pattern",
        "art/wood.png": "path",
        "icons.atlas": "path",
        "steps/1.sjson": "pattern",
        "shop.menu": "path",
    }
    assert "art/wood.png" not in uses["start.level"]
    assert "core/materials/default.material" in uses["start.level"]
    assert uses["models/sealed.glb"]["models/inner.png"] == "import"
    assert uses["art/wood.png"] == {
        "art/wood.png.import": "companion",
        "locale/pl/art/wood.png": "companion",
    }

    listed = cirrate("dependencies", "--of", "wood.material", cwd=project.root).stdout
    assert listed == "Uses:\n  art/wood.png\nUsed by:\n  units/crate.unit:1:21\n"

    log = cirrate("dependencies", "--strict", cwd=project.root, status=1).stderr
    assert "spare.png: warning: unused" in log
    cirrate("dependencies", "--strict", "--root", "spare.material", cwd=project.root)


def test_what_is_missing_fails_at_its_line_even_in_a_broken_file(cirrate, project):
    project.write(
        {
            "project.sjson": 'level = "start.level" script = "main.lua"',
            "start.level": 'entities = [ {{\n  { unit = "crat.unit" } { unit = "crat.unit" }',
            "crate.unit": 'map_class = { keys = { paint = { field = "mesh.material" } } }',
            "main.lua": 'print("position.x", "mesh.model", "shot.png") -- Mac.\rrequire("gone")',
            "sealed.glb": glb("lost.png"),
            "cut.glb": glb("lost.png")[:40],
        }
    )
    done = cirrate("dependencies", "--json", cwd=project.root, status=1)
    report = json.loads(done.stdout)

    assert_error(done.stderr, "start.level", 2, 'did you mean "crate.unit"')
    assert_error(done.stderr, "main.lua", 2, "gone.lua")
    assert {(each["user"], each["path"], each["doubtful"]) for each in report["missing"]} == {
        ("start.level", "crat.unit", False),
        ("main.lua", "shot.png", True),
        ("main.lua", "gone.lua", False),
        ("sealed.glb", "", False),
    }
    assert len(report["missing"]) == 4
    assert report["unread"] == ["cut.glb"]


def test_a_text_may_be_cut_off_anywhere(cirrate, project):
    texts = {
        "lua": MAIN,
        "menu": SHOP,
        "unit": 'a = "\\u00e9.png" /* */ "b" = """c.png""" // "',
        "mtl": "map_Kd -s 1 a.png\r\nbump\t \n",
        "atlas": 'folders = ["/" "a//"]',
    }
    cuts = {
        f"{length}.{ending}": text[:length]
        for ending, text in texts.items()
        for length in range(len(text))
    }
    project.write(cuts | {"project.sjson": ""})

    report = survey(cirrate, project, status=1)
    assert set(report["unused"]) == cuts.keys()


def test_a_rename_changes_only_the_paths(cirrate, project):
    project.write(GAME)
    before = contents(project)
    rename(cirrate, project, "art/wood.png", "oak's/a&b.png", "--dry-run")
    assert contents(project) == before

    rename(cirrate, project, "art/wood.png", "oak's/a&b.png")
    rename(cirrate, project, "enemies", "ai/flyers")
    rename(cirrate, project, "ai/door.cplus", "units/")
    rename(cirrate, project, "models/old paint.png", "new é.png")
    rename(cirrate, project, "models/side.png", "art")
    rename(cirrate, project, "skins", "looks")
    rename(cirrate, project, "icons", "art/icons")
    after = contents(project)

    def assert_edited(path, *changes, now_at=None):
        expected = before[path].decode()
        for old, new in changes:
            expected = expected.replace(old, new)
        assert after[now_at or path].decode() == expected

    assert_edited("start.level")
    assert_edited("wood.material", ("art\\\\wood", "oak's/a&b"))
    assert_edited("shop.menu", ("art/wood", "oak&apos;s/a&amp;b"))
    assert_edited(
        "main.lua",
        ("art/wood", "oak\\'s/a&b"),
        ("enemies.bat", "ai.flyers.bat"),
        ("enemies/owl", "ai/flyers/owl"),
        ("skins/", "looks/"),
    )
    assert_edited("ai/door.cplus", ("motion", "../ai/motion"), now_at="units/door.cplus")
    assert_edited("models/sign.gltf", ("old%20paint", "../new%20%C3%A9"))
    assert_edited("models/box.mtl", ("side", "../art/side"))
    assert_edited("icons.atlas", ("icons/", "art/icons/"))
    assert {"oak's/a&b.png.import", "locale/pl/oak's/a&b.png"} <= after.keys()

    report = survey(cirrate, project)
    assert (report["missing"], report["unused"]) == ([], ["spare.material", "spare.png"])


def test_a_rename_that_cannot_be_whole_changes_nothing(cirrate, project, tmp_path):
    project.write(GAME)
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside" / "far.unit").write_text('unit = "units/dummy.unit"')
    (project / "linked").symlink_to(tmp_path / "outside")

    # The picture and its settings move, and then its variant cannot.
    project.write({"locale/pl/blocked": ""})
    before = contents(project)

    for old, new, reason in [
        ("models/inner.png", "models/outer.png", "sealed.glb: error: it would lose"),
        ("skins/red.material", "skins/blue.material", "main.lua:5:42: error: it would lose"),
        ("models/box.obj", "box.obj", "share a folder"),
        ("units/dummy.unit", "dummy.unit", "far.unit:1:8: error: it would lose"),
        ("tests/first.lua", "first.lua", "where it lies"),
        ("spare.png", "spare.jpg", "extension"),
        ("spare.png", "art/wood.png", "exists already"),
        ("spare.png", "../spare.png", "outside the project"),
        ("spare.png", "linked/new/spare.png", "outside the project"),
        ("art", "art/inner", "inside itself"),
        ("spear.png", "lance.png", "has no"),
        ("art/wood.png", "blocked/new/wood.png", "cannot make the folder"),
    ]:
        assert reason in rename(cirrate, project, old, new, status=1).stderr
        assert contents(project) == before

    forced = rename(cirrate, project, "models/inner.png", "outer.png", "--force", "--json")
    assert json.loads(forced.stdout)["obstacles"][0]["path"] == "models/sealed.glb"
    assert (project / "outer.png").exists()


@pytest.mark.parametrize("name", ["door", *long_only("playground", "gallery", "lanterns")])
def test_an_example_uses_all_its_files_and_builds_once_they_have_moved(release, project, name):
    shutil.copytree(ROOT / "examples" / name, project.root, dirs_exist_ok=True)
    report = survey(release, project, "--strict")

    moved_count = 0
    for path in [file["path"] for file in report["files"] if file["own"] and not file["root"]]:
        is_fixed = any(
            use["by"] != "path" or path.endswith((".obj", ".mtl"))
            for file in report["files"]
            for use in file["uses"]
            if use["path"] == path
        )
        if not is_fixed:
            rename(release, project, path, f"moved/{path}")
            moved_count += 1

    assert moved_count > 0
    survey(release, project, "--strict")
    built = json.loads(release("build", project.root, "--json").stdout)
    assert (built["errors"], built["warnings"]) == (0, 0)
