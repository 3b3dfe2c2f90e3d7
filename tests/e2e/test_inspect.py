"""What the system tools ask of a running game: seeking, entities, scopes and the frame."""

import random

import pytest

from remote import serve

GAME = {
    "project.sjson": 'level = "a.level" script = "a.lua"',
    "a.level": """entities = [
        { name = "crate" position = [1 2 3] rotation = [0 90 0] tags = ["heavy"]
          children = [{ name = "lamp" light = { intensity = 5 } }] }
        { name = "wall" static = true mesh = "core/models/cube.shape" }
        { name = "eye" position = [0 0 5] camera = {} }
    ]""",
    "a.lua": """local game = {}
        function game.init(state) state.sum, state.held = 0, 0 print("hello <b>\\xff") end
        function game.update(state)
            state.sum = state.sum + math.random(1000)
            if cir.input.held("w") then state.held = state.held + 1 end
        end
        return game""",
}
PAUSED = ["--no-render", "--paused"]


def hash_of(call):
    return call("engine.stats")["state_hash"]


def play(call, ticks, chance):
    """Gives the hash after each tick, of uneven input."""
    hashes = {}
    for _ in range(ticks):
        if chance.random() < 0.2:
            call("inject.key", "w", chance.random() < 0.5)
        tick = call("engine.step", 1)
        hashes[tick] = hash_of(call)
    return hashes


def test_seeking_finds_every_tick_as_it_was(cirrate, project, tmp_path):
    project.write(GAME)
    chance = random.Random(3)
    recording = tmp_path / "a.play"
    with serve(cirrate, "run", project.root, *PAUSED, "--record", recording) as call:
        crate = call("entity.find", "crate")
        hashes = {0: hash_of(call)} | play(call, 100, chance)
        call("inspect.set", crate, "position", [7, 0, 0])
        hashes |= {100: hash_of(call)} | play(call, 50, chance)

        # No tick has followed this write, so only the seek can keep it.
        call("inspect.set", crate, "position", [8, 0, 0])
        hashes[150] = hash_of(call)
        for tick in [0, 150, 63, 64, 65, 99, 100, 101, 149, 150, *chance.sample(range(151), 20)]:
            status = call("timeline.seek", tick)
            assert (status["tick"], status["first"], status["last"]) == (tick, 0, 150)
            assert hash_of(call) == hashes[tick], tick
        assert "holds only ticks 0 to 150" in call.error("timeline.seek", 151)["message"]

        # Looking keeps the future. Changing the past, or playing it anew, does not.
        call("timeline.seek", 80)
        call("lua.eval", "state.sum")
        assert call("timeline.seek", 90)["last"] == 150
        call("lua.eval", "state.sum = -1")
        assert call("timeline.status")["last"] == 90
        assert call("timeline.seek", 40)["last"] == 90
        call("timeline.seek", 90)
        assert call("timeline.values", "state.sum")["values"][0]["value"] == "-1"

        call("timeline.seek", 30)
        hashes |= play(call, 10, chance)
        for tick in [10, 35, 40]:
            assert call("timeline.seek", tick)["last"] == 40
            assert hash_of(call) == hashes[tick]

        changes = call("timeline.compare", 39)["values"]
        assert {"path": "time.tick", "value": "40", "other": "39"} in changes
        assert "crate[1].position" not in [change["path"] for change in changes]
        assert hash_of(call) == hashes[40]
        call("engine.quit")
        call.game.wait_for_exit()

    # It fails at the first tick whose hash differs.
    cirrate("run", project.root, "--no-render", "--replay", recording)


def test_a_save_made_in_the_past_holds_no_future(cirrate, project, tmp_path):
    project.write(GAME | {"project.sjson": GAME["project.sjson"] + " rewind_reach = 100"})
    with serve(cirrate, "run", project.root, *PAUSED) as call:
        call("engine.step", 20)
        early = hash_of(call)
        call("engine.step", 130)
        call("timeline.seek", 70)
        call("engine.save", str(tmp_path / "past.save"))
        call("engine.load", str(tmp_path / "past.save"))
        assert call("timeline.seek", 20)["last"] == 70
        assert hash_of(call) == early


def test_entities_variables_names_and_the_log(cirrate, project):
    project.write(GAME)
    with serve(cirrate, "run", project.root, *PAUSED) as call:
        listed = call("inspect.entities")
        crate, lamp, wall, _ = (row["entity"] for row in listed["entities"])
        assert listed["entities"][1] == {
            "entity": lamp, "parent": crate, "name": "lamp", "world": 0, "components": ["light"]
        }
        call("engine.step", 1)
        assert call("inspect.entities", listed["version"]) == {"version": listed["version"]}

        seen = call("inspect.entity", crate)
        assert seen["rotation"] == pytest.approx([0, 90, 0], abs=0.05) and seen["tags"] == ["heavy"]
        call("inspect.set", crate, "rotation", [0, 180, 0])
        assert call("entity.forward", crate) == pytest.approx([0, 0, 1], abs=1e-5)
        assert call("inspect.entity", lamp)["defaults"]["light"]["intensity"] != 5
        call("inspect.set", lamp, "light.color", [1, 0, 0])
        assert call("inspect.entity", lamp)["components"]["light"]["color"][:3] == [1, 0, 0]
        for entity, field, value, words in [
            (lamp, "light.intensity", -1, "intensity"),
            (lamp, "light.intensity", None, "must be a number"),
            (lamp, "light.colour", 1, "did you mean"),
            (lamp, "", 1, "must name a component"),
            (wall, "position", [1, 1, 1], "static"),
        ]:
            assert words in call.error("inspect.set", entity, field, value)["message"]

        # Every component can be read, whatever its fields are made of.
        for name in call("schema.describe")["components"]:
            entity = call("entity.create", name)
            reply = call.send({"jsonrpc": "2.0", "id": 1, "method": "entity.add",
                               "params": [entity, name]})
            assert (name in call("inspect.entity", entity)["components"]) == ("result" in reply)

        call("entity.destroy", crate)
        assert call("inspect.entity", lamp) is None
        assert "entities" in call("inspect.entities", listed["version"])

        variables = {each["name"]: each for each in call("inspect.variables")}
        assert variables["hud.errors"]["choices"] == ["auto", "always", "never"]
        assert [variables["rewind.seconds"][key] for key in ["value", "max"]] == [60, 86400]

        digits = call("inspect.id", "a.level")["hash"]
        assert digits == cirrate("id", "a.level").stdout.strip()
        for form in [digits, digits[2:], str(int(digits, 16))]:
            assert call("inspect.id", form)["name"] == "a.level"
        assert call("inspect.id", "0x1234")["name"] is None

        assert "hello <b>" in [line["text"][:9] for line in call("inspect.log")]
        assert "does not draw" in call.error("inspect.frame")["message"]


def test_scopes_are_given_once_and_the_frame_is_the_one_drawn(cirrate, project):
    project.write(GAME)
    with serve(cirrate, "run", project.root, "--headless", "--paused", "--size", "64x32") as call:
        assert call("profiler.take") is None
        call("profiler.start")
        for ticks in [3, 2]:
            call("engine.step", ticks)
            taken = call("profiler.take")
            assert [scope[:2] for scope in taken["scopes"]].count(["game.update", "main"]) == ticks
            assert taken["counts"]["entities"] == 4
        call("profiler.stop")
        assert call("profiler.take") is None

        frame = call("inspect.frame")
        assert frame["size"] == [64, 32] and frame["config"] == call("render.config")
        drawing = [each for each in frame["passes"] if each["status"] == "runs"]
        assert any("back_buffer" in each["writes"] for each in drawing)
        assert all(each["path"].endswith(".render_config") and each["line"] for each in drawing)

        wall = call("entity.find", "wall")
        assert call("inspect.locate", wall) == [32, 16]
        assert (call("inspect.pick", [32, 16]), call("inspect.pick", [2, 2])) == (wall, None)
        call("entity.set_static", wall, False)
        call("entity.set_position", wall, [2, 1, 0])
        x, y = call("inspect.locate", wall)
        assert x > 36 and y < 14 and call("inspect.pick", [x, y]) == wall
        call("entity.set_position", wall, [0, 0, 9])
        assert call("inspect.locate", wall) is None
