"""A map's visibility and light are made beside the game, and change nothing in it."""

import json

from mapping import box, entity, room, world
from remote import Remote, serve

SMALL = ("--size", "64x36", "--render-config", "core/pipelines/classic.render_config")


def hall(half: int = 96, lamp: int = 0, quality: str = "low", **keys: int) -> str:
    walls = room((-half, -half, 0), (half, half, 128))
    pillar = box((-64, 32, 0), (-32, 64, 128))
    return (
        world(walls, pillar, **{"baked_light.quality": quality}, **keys)
        + entity("info_player_start", origin=(0, 0, 24))
        + entity("light", origin=(lamp, 0, 96))
    )


def write_game(project, text: str) -> None:
    project.write({"project.sjson": 'level = "e1.map"', "textures/stone.material": ""})
    project.write({"e1.map": text})


def bakes(call: Remote) -> dict[str, dict]:
    return {bake["name"]: bake for bake in call("resource.bakes")}


def wait_for_light(call: Remote, state: str, newer_than: int = 0) -> dict:
    def has_come() -> bool:
        light = bakes(call).get("e1.map?light")
        return light is not None and light["state"] == state and light["version"] > newer_than

    call.game.wait_until(has_come, f"{state} light")
    return bakes(call)["e1.map?light"]


def test_a_recording_outlasts_a_bake_and_replays_without_one(release, project):
    def sees_a_draft_replaced(half: int) -> bool:
        write_game(project, hall(half))
        flags = ("--headless", *SMALL, "--record", "a.play")
        with serve(release, "run", project.root, *flags) as call:
            version = wait_for_light(call, "final")["version"]
        assert "reload" not in call.game.log()
        return version == 2

    # A small hall's draft and result may both come within one frame.
    assert any(sees_a_draft_replaced(half) for half in (256, 512, 1024, 2048))
    assert "error" not in release("run", project.root, "--no-render", "--replay", "a.play").stderr


def test_an_edit_starts_a_long_bake_again_and_quitting_ends_it(release, project):
    write_game(project, hall(half=2048, quality="high"))
    with serve(release, "run", project.root, "--headless", *SMALL) as call:
        first = wait_for_light(call, "draft")
        project.write({"e1.map": hall(half=2048, quality="high", lamp=64)})
        assert wait_for_light(call, "draft", first["version"])["version"] == first["version"] + 1

    assert not list((project / ".cirrate").glob("*/.*")), "no file is left half written"


def test_moving_a_light_builds_neither_visibility_nor_navigation_again(release, project):
    def compiled() -> int:
        return json.loads(release("build", project.root, "--json").stdout)["compiled"]

    write_game(project, hall(quality="preview", _navigation=1))
    compiled()

    # The map, its light, and the list of the colliders for navigation, which comes out the same.
    project.write({"e1.map": hall(quality="preview", lamp=32, _navigation=1)})
    assert compiled() == 3

    project.write({"e1.map": hall(half=112, quality="preview", lamp=48, _navigation=1)})
    assert compiled() == 5


def test_a_picture_for_nobody_waits_for_the_final_light(release, project):
    write_game(project, hall())
    project.write({
        "project.sjson": 'level = "e1.map" script = "main.lua"',
        "main.lua": """return { draw = function()
            for _, bake in ipairs(cir.resource.bakes()) do print(bake.name, bake.state) end
        end }""",
    })
    assert release.simulate("run", project.root).output == ""

    cold = release.draw("run", project.root, *SMALL)
    assert {"e1.map?light", "e1.map?visibility", "final"} == set(cold.output.split())
    assert cold.picture == release.draw("run", project.root, *SMALL).picture


def test_inspect_bakes_nothing(cirrate, project, tmp_path):
    write_game(project, hall())
    cirrate("inspect", project / "e1.map", XDG_CACHE_HOME=str(tmp_path / "fresh"))
    assert len(list((tmp_path / "fresh/cirrate/content/blocks").iterdir())) == 1
