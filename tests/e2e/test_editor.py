"""The engine's side of the tools: schemas, unsaved text, the stage and raw frames.

The camera is 10 metres from the XY plane, with a field of view of 90 degrees. So a picture that is
100 pixels square shows that plane at 5 pixels a metre, with the origin at (50, 50).
"""

import base64
import io
import json
import os
import signal
import struct
from pathlib import Path

import pytest
from PIL import Image

from harness import BLUE, GREEN, RED, UNLIT, assert_color
from remote import BINARY, TEXT, WebSocket, request, serve

CAMERA = {"position": [0, 0, 10], "rotation": [0, 0, 0, 1], "fov": 90}

LEVEL = """entities = [
    { name = "wall" static = true position = [-4 0 -1] scale = 2
      mesh = { model = "core/models/cube" material = "paint.material" } }
    { unit = "post.unit" position = [4 0 -1] children = [
        { name = "flag" position = [0 4 0] scale = 2 mesh = "core/models/cube" }
        { name = "cap" tags = "overridden" }
    ] sockets = { hook = [0 1 0] } }
]"""
WALL, POST = ["entities", 0], ["entities", 1]
FLAG, CAP, HOOK = POST + ["children", 0], POST + ["children", 1], POST + ["sockets", "hook"]

FILES = {
    "project.sjson": f'level = "start.level" script = "main.lua" render_config = "{UNLIT}"'
                     ' input = "game.input"',
    "game.input": 'actions = { hop = "space" }',
    "main.lua": 'return { init = function() print("the game has started") end }',
    "start.level": LEVEL,
    "paint.material": "base_color = [1 0 0 1]",
    "post.unit": """children = [
        { name = "foot" scale = 2 mesh = "core/models/cube" }
        { name = "cap" position = [0 -4 0] scale = 2 mesh = "core/models/cube" }
    ]""",
}


class Viewer(WebSocket):
    """Asks for raw frames, and keeps them."""

    def __init__(self, remote):
        super().__init__(remote)
        self.serial = 0
        self.frames = []
        self.ask("socket.send_frames", 1000, "raw")

    def receive(self):
        opcode, payload = self.read()
        if opcode != BINARY:
            return json.loads(payload)

        magic, length = struct.unpack_from("<4sI", payload)
        assert magic == b"CIRF" and length % 4 == 0
        header = json.loads(payload[8:8 + length])
        picture = Image.frombytes("RGBA", (header["width"], header["height"]), payload[8 + length:])
        self.frames.append((header, picture.convert("RGB")))
        return {}

    def ask(self, method, *params):
        self.serial += 1
        self.write(TEXT, json.dumps(request(method, list(params), self.serial)).encode())
        while (reply := self.receive()).get("id") != self.serial:
            pass
        assert "error" not in reply, reply
        return reply["result"]

    def problems(self, path, text):
        return self.ask("content.override", path, text)["problems"]

    def picture(self):
        """The first that was drawn after the last call, which must be one that changes things."""
        while not self.frames or self.frames[-1][0]["request"] < self.serial:
            self.receive()
        return self.frames[-1][1]


@pytest.fixture
def editor(cirrate, project):
    project.write(FILES)
    with serve(cirrate, "run", project.root, "--edit", "--size", "100x100") as served:
        yield served
        served("engine.quit")
        assert served.game.wait_for_exit() == 0


def field_of(struct_type, name):
    return next(field for field in struct_type["fields"] if field["name"] == name)


def test_schemas_say_what_is_typed(cirrate, project):
    project.write(FILES)
    schema = json.loads(cirrate("schema", project.root).stdout)

    light = schema["components"]["light"]
    assert field_of(light, "type")["type"]["choices"] == ["directional", "point", "spot"]
    assert field_of(light, "color")["hint"] == "color"
    assert field_of(light, "color")["default"] == [1, 1, 1]
    assert field_of(light, "outer_angle")["hint"] == "angle"
    assert ".glb" in field_of(schema["components"]["mesh"], "model")["type"]["extensions"]
    assert "parent" not in [field["name"] for field in schema["entity"]["fields"]]

    systems = field_of(schema["resources"]["effect"]["source"], "systems")["type"]
    assert systems["kind"] == "map"
    cases = field_of(systems["element"], "controllers")["type"]["element"]["cases"]
    hints = {case["name"]: case["fields"][0].get("hint") for case in cases}
    assert (hints["size"], hints["color"], hints["velocity"]) == ("curve", "gradient", "range")

    # What these compile to is not what is typed in them.
    material_keys = schema["resources"]["material"]["source"]["fields"]
    assert [field["name"] for field in material_keys] == ["shader", "textures"]
    assert "source" not in schema["resources"]["font"]
    assert schema["resources"]["texture"]["settings"]["kind"] == "struct"
    assert field_of(schema["resources"]["animation"]["source"], "model")["required"]


def test_entities_are_found_by_where_they_are_written(editor):
    shown = editor("editor.show", "start.level")
    assert shown["bounds"] == {"min": [-5, -5, -2], "max": [5, 5, 0]}
    assert "the game has started" not in editor.game.log() + editor.game.output()
    editor("editor.camera", CAMERA)

    listed = editor("editor.entities")
    assert sorted(map(str, (each["keys"] for each in listed))) == sorted(
        map(str, [WALL, POST, FLAG, CAP, HOOK]))
    assert editor("entity.name", editor("editor.entity", CAP)) == "cap"
    assert editor("editor.entity", ["entities", 9]) is None
    assert "key path" in editor.error("editor.entity", [True])["message"]

    hit = editor("editor.pick", 30, 50)
    assert hit["keys"] == WALL and hit["normal"] == pytest.approx([0, 0, 1])
    assert hit["position"] == pytest.approx([-4, 0, 0], abs=1e-3)
    assert [editor("editor.pick", 70, y)["keys"] for y in (30, 50, 70)] == [FLAG, POST, CAP]
    assert editor("editor.pick", 50, 50) is None
    editor("editor.select", [WALL])
    assert editor("editor.pick", 30, 50, True) is None

    assert editor("editor.pick_box", 45, 60, 20, 40) == [WALL]
    assert editor("editor.pick_box", 55, 20, 80, 40) == [FLAG]
    assert editor("editor.bounds", [FLAG]) == {"min": [3, 3, -2], "max": [5, 5, 0]}
    assert editor("editor.bounds", [POST], True) == {"min": [-1, -5, -1], "max": [1, 5, 1]}

    editor("editor.pose", [{"keys": WALL, "position": [0, 0, -1]}])
    assert editor("editor.pick", 50, 50)["keys"] == WALL

    # The paths follow an edit that moves the entities down their list.
    editor("content.override", "start.level", LEVEL.replace("[", '[{ name = "new" }', 1))
    assert editor("editor.pick", 70, 30)["keys"] == ["entities", 2, "children", 0]

    # An edit of a unit holds even after a drag, and its top is the empty path.
    editor("editor.show", "post.unit")
    editor("editor.pose", [{"keys": ["children", 0], "position": [9, 9, 9]}])
    moved = FILES["post.unit"].replace("scale", "position = [-4 0 -1] scale", 1)
    editor("content.override", "post.unit", moved)
    assert editor("editor.pick", 30, 50)["keys"] == ["children", 0]
    assert editor("editor.entities")[0]["keys"] == []


def test_what_is_hidden_is_not_picked_and_follows_its_key_path(editor):
    editor("editor.show", "start.level")
    editor("editor.camera", CAMERA)
    editor("editor.hide", [POST])
    assert editor("editor.pick", 70, 30) is None
    assert editor("editor.pick", 30, 50)["keys"] == WALL

    editor("content.override", "start.level", LEVEL.replace("[", '[{ name = "new" }', 1))
    assert editor("editor.pick", 70, 30)["keys"] == ["entities", 2, "children", 0]
    assert editor("editor.pick", 30, 50) is None

    editor("editor.hide")
    assert editor("editor.pick", 30, 50)["keys"] == ["entities", 1]


def test_a_unit_that_plays_has_ground_to_land_on(editor, project):
    box = 'position = [0 1 0] mesh = "core/models/cube" collider = {} body = {}'
    project.write({"box.unit": box})
    editor("editor.show", "box.unit")
    editor("editor.play", True)
    box = editor("editor.restart")
    editor("editor.play", False)
    editor("engine.step", 90)
    assert editor("entity.position", box)[1] == pytest.approx(0.5, abs=0.05)


def test_time_passes_only_when_asked_and_a_restart_undoes_it(editor, project):
    project.write({
        "riser.unit": 'script = { class = "riser.lua" }',
        "riser.lua": """
            local Riser = cir.class("Riser")
            function Riser:update()
                local step = cir.action.pressed("hop") and 2 or 1
                local height = cir.entity.position(self.entity).y
                cir.entity.set_position(self.entity, { 0, height + step, 0 })
            end
            return Riser
        """,
    })
    riser = editor("editor.show", "riser.unit")["entity"]
    editor("engine.step", 2)
    assert editor("entity.position", riser) == [0, 2, 0]

    editor("editor.play", True)
    editor.game.wait_until(lambda: editor("entity.position", riser)[1] > 2, "a tick")
    editor("editor.play", False)
    assert editor("entity.position", editor("editor.restart")) == [0, 0, 0]


def compiler_of(game):
    children = Path(f"/proc/{game.process.pid}/task").glob("*/children")
    (child,) = [int(word) for listed in children for word in listed.read_text().split()]
    return child


def test_unsaved_text_reaches_the_picture_and_never_the_disk(editor, project):
    with Viewer(editor) as viewer:
        viewer.ask("editor.show", "start.level")
        viewer.ask("editor.camera", CAMERA)
        assert_color(viewer.picture(), (30, 50), RED)
        assert viewer.frames[-1][0]["camera"]["position"] == CAMERA["position"]

        assert viewer.problems("paint.material", "base_color = [0 1 0 1]") == []
        assert_color(viewer.picture(), (30, 50), GREEN)

        # A broken text is explained each time that it is sent, and the last good one stays.
        for _ in range(2):
            (problem,) = viewer.problems("paint.material", "\n base_colour = 1")
            assert (problem["path"], problem["line"], problem["column"]) == ("paint.material", 2, 2)
        assert_color(viewer.picture(), (30, 50), GREEN)

        # A file that is only included is judged by those that include it.
        problems = viewer.problems("core/shaders/deform.glsl", "oops oops")
        assert "core/shaders/deform.glsl" in [problem["path"] for problem in problems]
        assert viewer.ask("content.restore", "core/shaders/deform.glsl") == {"problems": []}

        # A file need neither exist nor be in use, and a new compiler is told of it.
        assert viewer.problems("new/bad.effect", "systems = {}")
        viewer.ask("content.override", "new/blue.material", "base_color = [0 0 1 1]")
        os.kill(compiler_of(editor.game), signal.SIGKILL)
        viewer.ask("content.override", "start.level", LEVEL.replace("paint.", "new/blue."))
        assert_color(viewer.picture(), (30, 50), BLUE)

        viewer.ask("content.restore", "paint.material")
        viewer.ask("content.restore", "start.level")
        viewer.ask("editor.size", 200, 100)
        assert_color(viewer.picture(), (80, 50), RED)

        # Looking draws nothing, so the next frame is that of the next change.
        count = len(viewer.frames)
        viewer.ask("editor.pick", 80, 50)
        viewer.ask("entity.count")
        viewer.ask("editor.select", [WALL])
        assert viewer.picture() != viewer.frames[count - 1][1]
        assert len(viewer.frames) == count + 1

    assert (project / "paint.material").read_text() == FILES["paint.material"]
    assert not (project / "new").exists()
    for path in ("../outside.material", "/etc/x.material", ""):
        assert "within the project" in editor.error("content.override", path, "")["message"]


def test_thumbnails_leave_the_stage_as_it_was(editor, project):
    Image.new("RGB", (8, 4), BLUE).save(project / "blue.png")
    editor("editor.show", "start.level")
    editor("editor.camera", CAMERA)

    for path, color in (("paint.material", RED), ("blue.png", BLUE)):
        png = base64.b64decode(editor("editor.thumbnail", path, 32)["png"])
        picture = Image.open(io.BytesIO(png)).convert("RGB")
        assert picture.size == (32, 32)
        assert_color(picture, (16, 16), color)

    assert "does not load" in editor.error("editor.thumbnail", "gone.unit", 32)["message"]
    assert "cannot be shown" in editor.error("editor.show", "main.lua")["message"]
    assert editor("editor.pick", 30, 50)["keys"] == WALL

    assert "no such file" in editor("editor.show", "gone.level")["problems"][0]["message"]

    # What is broken at first appears once it is mended.
    project.write({"late.unit": "mesh = {"})
    assert editor("editor.show", "late.unit")["problems"][0]["path"] == "late.unit"
    editor("content.override", "late.unit", 'mesh = "core/models/cube"')
    assert editor("editor.pick", 50, 50)["keys"] == []


def test_a_game_takes_a_tools_camera_and_text_but_has_no_stage(cirrate, project):
    project.write(FILES)
    arguments = ("run", project.root, "--headless", "--paused", "--size", "100x100")
    with serve(cirrate, *arguments) as game, Viewer(game) as viewer:
        before = game("engine.stats")["state_hash"]
        viewer.ask("editor.camera", CAMERA | {"position": [-4, 0, 10]})
        assert_color(viewer.picture(), (50, 50), RED)
        assert game("engine.stats")["state_hash"] == before

        viewer.ask("content.override", "paint.material", "base_color = [0 1 0 1]")
        assert_color(viewer.picture(), (50, 50), GREEN)
        assert "--edit" in game.error("editor.show", "start.level")["message"]
        assert game("schema.describe")["components"]["mesh"]["shorthand"] == "model"

        # A tool that goes without a word takes its camera and its texts along, and only its own.
        with Viewer(game) as other:
            other.ask("content.override", "paint.material", "base_color = [0 0 1 1]")
            other.ask("content.override", "post.unit", "")
            other.ask("editor.camera", CAMERA)
            viewer.ask("content.override", "paint.material", "base_color = [0 1 0 1]")
            assert game("entity.find", "foot") is None
        game.game.wait_until(lambda: game("entity.find", "foot"), "the unit's own text")
        while viewer.frames[-1][0]["camera"] is not None:
            viewer.receive()

        viewer.ask("editor.camera", CAMERA | {"position": [-4, 0, 10]})
        assert_color(viewer.picture(), (50, 50), GREEN)
