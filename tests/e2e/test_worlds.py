"""Units, sockets and several worlds, as a script meets them."""

import base64
import json
import struct

from harness import assert_color, assert_error, centre

PROJECT = 'script = "main.lua" render_config = "core/pipelines/unlit.render_config"'


def arm_model():
    """A shoulder 1 up, turned a quarter about Y, with a hand 2 along its -Z."""
    corners = struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0)
    uri = "data:application/octet-stream;base64," + base64.b64encode(corners).decode()
    shoulder = {"translation": [0, 1, 0], "rotation": [0, 0.5**0.5, 0, 0.5**0.5]}
    accessor = {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}
    return json.dumps(
        {
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [
                {"name": "shoulder", "mesh": 0, "children": [1]} | shoulder,
                {"name": "hand", "translation": [0, 0, -2]},
            ],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [accessor | {"min": [0, 0, 0], "max": [1, 1, 0]}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "buffers": [{"uri": uri, "byteLength": 36}],
        }
    )


def test_a_script_spawns_a_unit_and_attaches_to_a_node_of_its_model(cirrate, project):
    script = """local entity = cir.entity
    local function show(at) print(string.format("%.2f %.2f", at.x, at.y)) end
    return { init = function()
        local arm = entity.spawn("arm.unit", { position = { 10, 0, 0 }, tags = {}, camera = {} })
        entity.set_scale(arm, 2)
        local sword = entity.spawn(nil, { rotation = entity.rotation(arm), mesh = {} })
        entity.attach(sword, arm, "hand")
        show(entity.position(sword))
        print(string.format("%.2f", entity.forward(sword).x))

        entity.set(arm, "mesh.tint", { 0.5, 0.25, 0 })
        entity.set(arm, "mesh.material", nil)
        print(entity.get(arm, "mesh.tint").w, entity.get(arm, "mesh.material") == "")
    end }"""
    project.write(
        {
            "project.sjson": PROJECT,
            "main.lua": script,
            "arm.gltf": arm_model(),
            "red.material": "base_color = [1 0 0 1]",
            "arm.unit": 'mesh = { model = "arm.gltf" material = "red.material" }',
        }
    )
    output = cirrate.simulate("run", project.root).output
    assert output.split() == ["6.00", "2.00", "-1.00", "1.0", "true"]

    project.write({"main.lua": script.replace("{ 10, 0, 0 }", "{ 0 / 0, 0, 0 }")})
    assert_error(cirrate.simulate("run", project.root, status=1).log, "main.lua", 4, "finite")


def test_a_view_shows_only_its_own_world(cirrate, project):
    script = """local function fill(tint, distance)
        cir.entity.spawn("", { mesh = { model = "core/models/cube", tint = tint },
                               position = { 0, 0, -distance } })
        return cir.entity.spawn("", { camera = {} })
    end
    return {
        init = function(state)
            fill({ 1, 0, 0 }, 2)
            state.world = cir.world.create()
            local main = cir.world.use(state.world)
            state.camera = fill({ 0, 0, 1 }, 4)
            cir.world.use(main)
        end,
        draw = function(state)
            if cir.time.tick() > 2 then cir.render.world(state.world, state.camera, "default") end
        end,
    }"""
    project.write({"project.sjson": PROJECT, "main.lua": script})

    def middle(frames):
        picture = cirrate.draw("run", project.root, "--size", "32x32", frames=frames).picture
        return picture, centre(picture)

    picture, point = middle(2)
    red, green, blue = picture.getpixel(point)
    assert red > 200 and green == blue == 0
    assert_color(*middle(3), (0, 0, red))
