"""A frame is drawn while the next one's ticks run, and large views are recorded by several jobs."""

import pytest
from harness import BLUE, GREEN, RED, UNLIT, assert_color, centre
from PIL import Image
from remote import serve

# Each tile has a mesh of its own, and the panes alternate in depth, so nothing is instanced.
CROWD = {
    "project.sjson": 'level = "start.level" script = "main.lua"',
    "glass.material": 'base_color = [1 1 1 0.3] alpha = "blend"',
    "start.level": """entities = [
        { name = "camera" position = [0 0 14] camera = {} }
        { rotation = [-30 20 0] light = { type = "directional" shadows = true } }
        { position = [0 0 -2] scale = [30 30 1] mesh = { model = "core/models/cube" } }
    ]""",
    "main.lua": """
        local game = {}
        local function shape(name, size)
            cir.dynamic_mesh.set(name, { positions = { 0, 0, 0, size, 0, 0, 0, size, 0 } })
        end
        local function tint() return { math.random(), math.random(), math.random(), 1 } end

        function game.init(state)
            state.tiles, state.count = {}, 0
            for i = 1, 400 do
                local x, y = i % 20 / 2 - 5, i // 20 / 2 - 5
                shape("tile" .. i, 0.6)
                state.tiles[i] = cir.spawn("", {
                    position = { x, y, i / 400 },
                    dynamic_mesh = { name = "tile" .. i, tint = tint() },
                })
                cir.spawn("", {
                    position = { x, y, 2 + i / 200 },
                    mesh = {
                        model = i % 2 == 0 and "core/models/cube" or "core/models/cone",
                        material = "glass.material",
                        tint = tint(),
                    },
                })
            end
        end

        function game.update(state)
            state.count = state.count + 1
            for _, tile in ipairs(state.tiles) do
                local at = cir.entity.position(tile)
                cir.entity.set_position(tile, { at.x + math.random() / 9, at.y, at.z })
            end
            if state.count % 2 == 0 then shape("tile210", state.count) end
        end

        function game.draw(state)
            local camera = cir.entity.find("camera")
            for _, left in ipairs({ 0, 0.5 }) do
                cir.render.world(cir.world.current(), camera, "default", {
                    area = { left, 0, 0.5, 1 },
                })
            end
            cir.canvas.text({ 0, 0, 6 }, "tick " .. state.count)
        end
        return game
    """,
}


@pytest.mark.parametrize(
    "pipeline",
    [
        ["--set", "render.msaa=true"],
        ["--render-config", "core/pipelines/deferred.render_config"],
    ],
    ids=["forward with MSAA", "deferred"],
)
def test_threads_change_neither_the_picture_nor_the_state(cirrate, project, pipeline):
    project.write(CROWD)

    def draw(workers, overlap):
        threads = ["--workers", workers, "--set", f"render.overlap={overlap}"]
        options = ["--size", "128x64", "--validate", *pipeline, *threads]
        return cirrate.draw("run", project.root, *options, frames=3)

    alone = draw(1, "true")
    assert alone.stats["command_lists"] == 1
    assert len(alone.picture.getcolors(128 * 64)) > 200

    for frame in (draw(2, "true"), draw(5, "false")):
        assert frame.stats["command_lists"] > 2
        assert frame.picture.tobytes() == alone.picture.tobytes()
        assert frame.stats["validation_errors"] == 0
        for key in ("state_hash", "draw_calls", "triangles"):
            assert frame.stats[key] == alone.stats[key]
        assert [each["name"] for each in frame.stats["passes"]] == [
            each["name"] for each in alone.stats["passes"]
        ]


# The material is first named by a tick, which loads it while the frame before is being drawn.
CUBE = {
    "project.sjson": 'level = "start.level" script = "main.lua" render_config = "a.render_config"',
    "a.render_config": f'extend = "{UNLIT}"',
    "paint.material": "base_color = [1 0 0 1]",
    "start.level": """entities = [
        { position = [0 0 3] camera = {} } { name = "cube" mesh = { model = "core/models/cube" } }
    ]""",
    "main.lua": """return { update = function(state)
        state.count = (state.count or 0) + 1
        if state.count == 3 then
            cir.entity.set(cir.entity.find("cube"), "mesh.material", "paint.material")
        end
    end }""",
}


def test_a_small_frame_stays_in_one_list(cirrate, project):
    project.write(CUBE)
    frame = cirrate.draw("run", project.root, "--size", "16x16", "--workers", 4, frames=4)
    assert frame.stats["command_lists"] == 1
    assert_color(frame.picture, centre(frame.picture), RED)


def test_content_reloads_while_frames_overlap(cirrate, project):
    project.write(CUBE)
    options = ["--headless", "--size", "16x16", "--workers", 3, "--validate"]

    def shows(color):
        call("engine.screenshot", str(project / "shot.png"))
        with Image.open(project / "shot.png") as picture:
            return picture.convert("RGB").getpixel(centre(picture)) == color

    # With a frame limit the game runs flat out, so each edit finds a frame in flight.
    with serve(cirrate, "run", project.root, *options, "--frames", 10**9) as call:
        call.game.wait_until(lambda: shows(RED), "the first colour")
        for paint, model, color in (("0 1 0", "sphere", GREEN), ("0 0 1", "cylinder", BLUE)):
            edits = {
                "paint.material": f"base_color = [{paint} 1]",
                "start.level": CUBE["start.level"].replace("models/cube", f"models/{model}"),
                "a.render_config": f'extend = "{UNLIT}" settings = {{ {model} = true }}',
            }
            project.write(edits, by_rename=True)
            call.game.wait_until(lambda color=color: shows(color), f"the {model}")
        assert call("engine.stats")["validation_errors"] == 0
