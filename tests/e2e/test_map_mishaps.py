"""What a newcomer does to a map: builds over the player, misspells names, and breaks off saves."""

import json

import pytest
from map_play import HALL, hall, play, start
from mapping import box, entity, room, world
from remote import serve

RADIUS = 14.4  # The player's, in map units.
LAMP = entity("light", origin=(400, 200, 64))
STONE = {"textures/stone.material": ""}
ADVICE = 'put an image or a material of that name in a folder "textures"'


def write_game(project, text, **files):
    project.write({"project.sjson": 'level = "e1.map"', "e1.map": text} | STONE | files)


def feet(remote):
    """In map units."""
    x, y, z = remote("lua.eval", "cir.player.entity():position()")
    return [x * 32, -z * 32, y * 32]


def test_a_player_comes_out_of_each_brush_that_is_saved_over_it(cirrate, project):
    # The roof and the cellar are both nearer than the side of the widest brush.
    storeys = "".join(room((-512, -256, z), (512, 256, z + 96)) for z in (-112, 0))
    rest = start(0) + LAMP + entity("light", origin=(0, 0, -64))
    edits = [
        (box((-60, -60, 0), (60, 60, 16)), [0, 0, 16]),
        (box((-60, -60, 0), (60, 60, 36)), [0, 0, 36]),
        (box((-60, -60, 0), (50, 60, 80)), [50 + RADIUS, 0, 0]),  # No room on top.
        # This seals off the west end, which has no entity, and so is no more in play than the roof.
        (box((-250, -256, 0), (300, 256, 96)), [300 + RADIUS, 0, 0]),
        (box((-60, -60, 36), (50, 60, 96)), [50 + RADIUS, 0, 0]),  # Over the head alone.
        (box((-60, -60, 0), (60, 60, 32), "clip"), [0, 0, 32]),
    ]
    write_game(project, world(storeys) + rest)
    with serve(cirrate, "run", project.root, "--no-render", "--paused") as remote:
        for count, (brush, expected) in enumerate(edits, 1):
            project.write({"e1.map": world(storeys, brush) + rest}, by_rename=True)
            remote.game.wait_until(lambda n=count: remote.game.log().count("reloading") >= n, "it")
            remote("lua.eval", "cir.player.entity():set_position({ 0, 0, 0 })")
            remote("engine.step", 20)
            assert feet(remote) == pytest.approx(expected, abs=0.1)


def test_a_player_that_starts_in_a_pillar_comes_out_beside_it(cirrate, project):
    pillar = box((-300, -100, 0), (-100, 100, 512))
    play(cirrate, project, hall(start(), LAMP, brushes=pillar), """
        seconds(0.3)
        assert(math.abs(player():position().x * 32 + 314.4) < 0.1)
        assert(math.abs(player():position().y) < 0.01)""")


def test_a_closed_model_may_be_a_room(cirrate, project):
    level = """entities = [
        { position = [0 5 0] scale = 10 collider = { shape = "mesh" model = "core/models/cube" } }
        { name = "hero" position = [0 1 0] character = {} }]"""
    lua = 'seconds(1) assert(math.abs(find("hero"):position().y) < 0.01)'
    play(cirrate, project, "", lua, level="a.level", files={"a.level": level})


@pytest.mark.parametrize("unit", ["e1.map", "yard.unit"])
def test_a_misspelt_override_is_not_silently_added(cirrate, project, unit):
    gate = entity("func_door", box((0, 0, 0), (8, 64, 64)), targetname="gate")
    write_game(project, hall(start(), gate), **{"yard.unit": 'children = [{ name = "gate" }]'})

    def log_of(child, status=0):
        project.write({"a.level": f'entities = [{{ unit = "{unit}" children = [{child}] }}]'})
        return cirrate("inspect", project / "a.level", status=status).stderr

    log = log_of('{ name = "gaet" script = { speed = 1 } }', status=1)
    assert "error" in log and 'did you mean "gate"?' in log
    log = log_of('{ name = "gaet" position = [0 1 0] }')
    assert "warning" in log and 'did you mean "gate"?' in log
    assert log_of('{ name = "gate2" } { name = "date" } { name = "gates" id = "more" }') == ""


def test_only_the_first_few_missing_textures_get_a_guess(cirrate, project):
    names = ["base/dor", "base/lava"] + [f"base/door{letter}" for letter in "abcdefghijklmnop"]
    blocks = [box((16 * i, 0, 0), (16 * i + 8, 8, 8), name) for i, name in enumerate(names)]
    write_game(project, world(HALL, *blocks) + start(), **{"textures/base/door.material": ""})

    log = cirrate("inspect", project / "e1.map").stderr
    assert '"base/dor"; did you mean "base/door"?' in log
    assert f'"base/lava"; {ADVICE}' in log
    assert log.count("did you mean") == 9


@pytest.mark.parametrize("name", ["e1.map", "a.level"])
def test_a_file_that_ends_in_nul_bytes_is_said_to_be_cut_off(cirrate, project, name):
    write_game(project, hall(start()), **{"a.level": "entities = [{ name = 'x' }]"})
    path = project / name
    path.write_bytes(path.read_bytes()[:20] + bytes(500))
    assert "interrupted save" in cirrate("inspect", path, status=1).stderr


def test_a_map_without_navigation_is_told_which_key_to_set(cirrate, project):
    play(cirrate, project, hall(start()), f"""
        local _, message = pcall(cir.nav.nearest, {{ 0, 0, 0 }})
        assert(message:find({json.dumps('"_navigation" "1"')}, 1, true), message)""")


def test_a_file_that_is_put_back_as_it_was_is_said_to_be_mended(cirrate, project):
    text = hall(start())
    write_game(project, text)
    with serve(cirrate, "run", project.root, "--no-render", "--paused") as remote:
        game = remote.game
        remote("engine.step", 1)
        project.write({"e1.map": text[:100]}, by_rename=True)
        game.wait_for_error("e1.map")
        assert "mended" not in game.log()

        project.write({"e1.map": text}, by_rename=True)
        game.wait_until(lambda: "e1.map is mended" in game.log(), "the mend")


@pytest.mark.parametrize("init, count", [
    ("", 1),
    ("assert(cir.player.start() == cir.player.start() and cir.player.entity())", 1),
    ('cir.entity.create("eye"):add("camera")', 0),
])
def test_the_player_is_there_before_the_first_tick(cirrate, project, init, count):
    script = f"return {{ init = function() {init} end }}"
    write_game(project, hall(start()), **{"main.lua": script})
    project.write({"project.sjson": 'level = "e1.map" script = "main.lua"'})
    with serve(cirrate, "run", project.root, "--no-render", "--paused") as remote:
        for _ in range(2):
            assert len(remote("entity.all_with", "player")) == count
            assert len(remote("entity.all_with", "camera")) == 1
            remote("engine.step", 1)
        assert remote.game.log().count("error") == 0


def test_the_player_waits_for_an_init_that_is_broken(cirrate, project):
    write_game(project, hall(start()), **{"main.lua": "return {"})
    project.write({"project.sjson": 'level = "e1.map" script = "main.lua"'})
    with serve(cirrate, "run", project.root, "--no-render", "--paused") as remote:
        assert not remote("entity.all_with", "player")
        project.write({"main.lua": "return {}"})
        remote.game.wait_until(lambda: remote("entity.all_with", "player"), "the player")
