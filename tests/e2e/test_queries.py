"""Physics queries from Lua, the socket and the console, picking, and debug drawing."""

import json

from PIL import Image

from harness import UNLIT, box_of, files_in
from remote import serve
from studio import Camera

GAME = {
    "project.sjson": 'level = "start.level" script = "main.lua"',
    "start.level": """entities = [
        { name = "eye" position = [0 10 0] rotation = [-90 0 0] camera = { fov = 90 } }
        { name = "floor" position = [0 -0.5 0] scale = [40 1 40] collider = {} }
        { name = "glass" position = [0 2 0] collider = { groups = "player" } }
    ]""",
    "main.lua": """return { update = function(state)
        if cir.input.mouse_pressed("left") then
            state.picked = cir.physics.pick(cir.entity.find("eye"), cir.input.mouse_point())
            print(state.picked.position)
        end
    end }""",
}

SCRIPTS = """
local UP, DOWN = { 0, 9, 0 }, { 0, -9, 0 }

test.case("a hit is a table, and a miss is nil", function()
    local glass = cir.entity.find("glass")
    test.near(cir.physics.raycast(UP, DOWN), {
        entity = glass, collider = glass, position = { 0, 2.5, 0 }, normal = { 0, 1, 0 },
        face_normal = { 0, 1, 0 }, distance = 6.5, fraction = 6.5 / 18, depth = 0,
    })
    test.equal(cir.physics.raycast(UP, { 0, 20, 0 }), nil)
    test.equal(cir.physics.raycast_all(UP, { 0, 20, 0 }), {})
    test.equal(#cir.physics.raycast_all(UP, DOWN), 2)
end)

test.case("filters", function()
    local glass, floor = cir.entity.find("glass"), cir.entity.find("floor")
    test.equal(cir.physics.raycast(UP, DOWN, { groups = "melee ballistics" }).entity, floor)
    test.equal(cir.physics.raycast(UP, DOWN, { groups = { "melee", "decals" } }).entity, floor)
    local glass = cir.entity.find("glass")
    test.equal(cir.physics.raycast(UP, DOWN, { groups = { "player", "melee" } }).entity, glass)
    test.equal(cir.physics.raycast(UP, DOWN, { ignore = glass }).entity, floor)
    test.equal(cir.physics.raycast(UP, DOWN, { ignore = { glass, floor } }), nil)
    test.equal(cir.physics.raycast(UP, DOWN, { world = cir.world.create() }), nil)
end)

test.case("shapes", function()
    test.near(cir.physics.sweep({ radius = 0.5 }, UP, DOWN).distance, 6)
    local lying = cir.rotation.from_angles(0, 0, math.pi / 2)
    local pill = { shape = "capsule", radius = 0.25, height = 4, rotation = lying }
    test.near(cir.physics.sweep_all(pill, UP, DOWN)[2].distance, 8.75)
    test.near(cir.physics.overlap({ shape = "box", size = 1 }, { 0, 0.25, 0 })[1].depth, 0.25)
end)

test.case("slips are explained", function()
    local function refuses(filter, text)
        test.fails(function() cir.physics.raycast(UP, DOWN, filter) end, text)
    end
    refuses({ group = "melee" }, 'did you mean "groups"')
    refuses({ groups = "mele" }, 'did you mean "melee"')
    refuses({ ignore = "glass" }, '"ignore" must be an entity')
    refuses({ cir.entity.find("glass") }, "a table with named fields")
    refuses("melee", "a table with named fields")
    test.fails(function() cir.physics.sweep({ shape = "bx" }, UP, DOWN) end, 'did you mean "box"')
    test.fails(function() cir.physics.sweep({}, UP, DOWN) end, '"radius" must be above 0')
end)
"""


def test_scripts_give_and_get_tables(cirrate, project):
    project.write(GAME | {"tests/queries.lua": SCRIPTS})
    assert cirrate("test", project.root).stdout.endswith("4 passed, 0 failed\n")


def test_the_socket_and_the_console_give_and_get_objects(cirrate, project):
    project.write(GAME)
    with serve(cirrate, "run", project.root, "--no-render", "--paused") as call:
        glass = call("entity.find", "glass")
        before = call("engine.stats")["state_hash"]
        path = [0, 9, 0], [0, -9, 0]

        hit = call("physics.raycast", *path)
        assert (hit["entity"], hit["position"], hit["distance"]) == (glass, [0, 2.5, 0], 6.5)
        assert call("physics.raycast", *path, {"ignore": [glass]})["distance"] == 9
        assert call("physics.raycast", *path, {"world": None, "ignore": glass})["distance"] == 9
        assert call("physics.raycast", [50, 9, 0], [50, -9, 0]) is None
        hits = call("physics.sweep_all", {"shape": "box", "size": 2}, *path)
        assert [hit["distance"] for hit in hits] == [5.5, 8]
        assert '"groups"' in call.error("physics.raycast", *path, {"group": ""})["message"]
        assert "an object" in call.error("physics.raycast", *path, 3)["message"]

        answer = call("console.run", 'physics.raycast 0,9,0 0,-9,0 { groups = "melee" }')
        assert json.loads(answer)["distance"] == 9
        assert call("engine.stats")["state_hash"] == before

        methods = {method["name"]: method for method in call("rpc.discover")["methods"]}
        assert "normal" in methods["physics.raycast"]["result"]["schema"]["properties"]


def test_a_pick_replays_at_another_window_size(cirrate, project):
    project.write(GAME)
    recording = project / "click.recording"
    run = ("run", project.root, "--no-render")
    with serve(cirrate, *run, "--paused", "--size", "400x200", "--record", recording) as call:
        call("inject.mouse_position", [350, 50])
        call("inject.mouse_button", "left", True)
        call("engine.step", 2)
        x, _, z = call("lua.eval", "return state.picked.position")
        assert abs(x - 15) < 1e-3 and abs(z + 5) < 1e-3
        call("engine.quit")
        call.game.wait_for_exit()
        printed = call.game.output()

    assert printed and cirrate(*run, "--size", "90x300", "--replay", recording).stdout == printed


def test_the_manuals_cooked_shapes_build_and_run(cirrate, project):
    files = files_in("physics.md")
    hills = Image.new("L", (4, 4), 255)
    rock = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
    project.write({name: files[name] for name in ("valley.level", "hills.shape")})
    project.write({"hills.png": hills, "rock.obj": rock})
    project.write({"project.sjson": 'level = "valley.level"'})
    assert cirrate("build", project.root).stderr == ""
    assert cirrate.simulate("run", project.root).log == ""


def test_debug_drawing_outlines_colliders_and_leaves_the_state_alone(studio):
    scene = """
        { position = [-2 0 0] scale = 2 collider = { shape = "mesh" model = "core/models/cube" } }
        { position = [2 0 0] scale = 2 collider = "sphere" body = { asleep = true } }"""
    camera = Camera((0, 0, 9), orthographic_height=8)
    plain = studio.shoot(scene, camera, UNLIT, size=(80, 80))
    drawn = studio.shoot(scene, camera, UNLIT, size=(80, 80), flags=["--set", "physics.debug=true"])

    assert plain.picture.getbbox() is None
    assert drawn.stats["state_hash"] == plain.stats["state_hash"]
    static = box_of(drawn.picture, lambda color: color[1] > color[2] + 40)
    asleep = box_of(drawn.picture, lambda color: color[2] > color[1] + 40)
    assert all(abs(got - wanted) <= 1 for got, wanted in zip(static, (10, 30, 30, 50)))
    assert all(abs(got - wanted) <= 1 for got, wanted in zip(asleep, (50, 30, 70, 50)))
