"""Entities as real maps have them: odd values, crowds and circles; and movers across saves."""

import pytest
from map_play import hall, play, start
from mapping import box, entity
from remote import serve

GATE = box((-8, -64, 0), (8, 64, 128))
UNDERFOOT = box((-300, -32, 0), (-200, 32, 64))


def test_a_speed_of_zero_or_less_is_the_default(cirrate, project):
    doors = [entity("func_door", GATE, angle=-1, spawnflags=4, targetname="gate", speed=speed)
             for speed in (0, -5, "nan")]
    push = entity("trigger_push", box((128, 0, 0), (160, 32, 8)), speed=-1e9)
    log = play(cirrate, project, hall(start(), push, *doors), """
        cir.target.activate("gate")
        put(4.5, 0, -0.5)
        seconds(0.1)
        test.check(player():position().y > 1)
        seconds(1.5)
        for _, door in ipairs(cir.target.find("gate")) do
            test.near(slid(door), { 0, 3.75, 0 })
        end""")
    assert (log.count("warning"), log.count("must be above 0")) == (3, 2)


def test_the_last_of_a_repeated_key_holds_even_if_it_is_empty(cirrate, project):
    lamp = entity("light", **{"light.mode": "both"}).replace("}", '"light.mode" ""\n}')
    play(cirrate, project, hall(start(), lamp), """
        test.equal(cir.entity.all_tagged("light")[1]:get("light.mode"), "baked")""")


def test_a_field_may_name_only_an_entity_that_the_level_gets(cirrate, project):
    text = hall(
        start(),
        entity("info_null", targetname="gone", spawnflags=256 + 512 + 1024),
        entity("info_null", targetname="sun", origin=(32, 0, 0)),
        *(entity("info_null", tags=name, **{"agent.target": name})
          for name in ("gone", "world", "sun")),
        targetname="world", _sunlight=100,
    )
    log = play(cirrate, project, text, """
        local seeker = cir.entity.all_tagged("sun")[1]
        test.equal(seeker:get("agent.target"):position(), { 1, 0, 0 })""")
    assert log.count("must be the targetname") == 2


def test_a_floor_of_doors_that_share_a_name_works_as_one(cirrate, project):
    corners = [(x, y) for x in range(0, 256, 16) for y in range(0, 160, 16)]
    tiles = [entity("func_door", box((x, y, 200), (x + 16, y + 16, 216)), angle=-1, wait=0.05,
                    targetname="floor") for x, y in corners]
    log = play(cirrate, project, hall(start(), *tiles), """
        local tiles = cir.target.find("floor")
        cir.target.activate("floor")
        test.step(7)
        test.near({ slid(tiles[1]).y, slid(tiles[160]).y }, { 0.25, 0.25 })
        test.step(10)
        test.equal(slid(tiles[160]).y, 0)""")
    assert log == ""


def test_a_crowd_of_relays_in_a_circle_is_one_error_and_then_stops(cirrate, project):
    relays = entity("trigger_relay", targetname="loop", target="loop") * 100
    text = hall(start(), entity("trigger_once", UNDERFOOT, target="loop"), relays)
    project.write({"project.sjson": 'level = "e1.map"', "e1.map": text})
    log = cirrate.simulate("run", project.root, frames=600, status=1).log
    assert log.count("error") == 1 and '"loop" in a circle' in log


def test_more_lights_may_have_names_than_styles_can_be_set(cirrate, project):
    lamps = [entity("light", targetname=f"lamp{i}") for i in range(1100)]
    assert "" == play(cirrate, project, hall(start(), *lamps), """
        cir.target.activate("lamp1099")
        test.step()
        test.equal(cir.light.style_level("lamp0"), 1)
        test.equal(cir.light.style_level("lamp1099"), 0)""")


def test_a_light_named_by_a_number_leaves_that_flicker_alone(cirrate, project):
    play(cirrate, project, hall(start(), entity("light", targetname=1, spawnflags=1)), """
        test.equal(cir.light.style_level(find("1"):get("light.style")), 0)
        test.equal(type(cir.light.style("1")), "string")""")


def test_a_name_makes_nothing_wait_in_a_quake_3_map(cirrate, project):
    text = "// Format: Quake3\n" + hall(
        start(),
        entity("trigger_teleport", UNDERFOOT, targetname="in", target="a"),
        entity("func_rotating", GATE, targetname="fan"),
        entity("func_train", box((0, 0, 256), (32, 32, 288)), target="b", targetname="train"),
        entity("path_corner", origin=(128, 0, 0), targetname="a"),
        entity("path_corner", origin=(128, 0, 256), targetname="b", target="c"),
        entity("path_corner", origin=(160, 0, 256), targetname="c"),
    )
    play(cirrate, project, text, """
        seconds(0.5)
        test.near(player():position().x, 4)
        test.near(find("train"):position().x, 5.5)
        test.check(math.abs(find("fan"):forward().x) > 0.5)""")


def test_a_player_does_not_set_off_the_next_map_from_where_the_last_was_left(cirrate, project):
    def leading_to(name, place):
        return hall(start(), entity("trigger_changelevel", place, map=name, targetname="out"))

    corner = box((128, 128, 0), (192, 192, 64))
    files = {"e2.map": leading_to("e3", GATE), "e3.map": leading_to("e1", corner)}
    play(cirrate, project, leading_to("e2", GATE), """
        put(0, 0, 0)
        test.step(10)
        test.check(cir.level.is_loaded("e2.map"))

        put(5, 0, -5)
        cir.target.activate("out")
        test.step(10)
        test.check(cir.level.is_loaded("e3.map"))""", files=files)


def works(*more, lip=8, height=64, **last_corner):
    """A door, a lift and a train, which all start at once."""
    return hall(
        start(),
        entity("trigger_once", UNDERFOOT, target="gate", delay=0.25),
        entity("func_door", GATE, angle=-1, targetname="gate", wait=-1, lip=lip, tags="door"),
        entity("func_plat", box((128, 128, 96), (192, 192, 128)), height=height, tags="lift"),
        entity("func_train", box((0, 0, 256), (32, 32, 288)), target="a", tags="train"),
        entity("path_corner", origin=(0, 0, 256), targetname="a", target="b"),
        entity("path_corner", origin=(128, 0, 256), targetname="b", **last_corner),
        *more,
    )


def places(game):
    """The heights of the door and the lift, and how far the train has gone."""
    door, lift, train = (game("entity.all_tagged", tag)[0] for tag in ("door", "lift", "train"))
    heights = [game("entity.local_position", game("entity.find_child", mover, "brushes"))[1]
               for mover in (door, lift)]
    return [*heights, game("entity.position", train)[0] - 0.5]


def write_game(project, text):
    project.write({"project.sjson": 'level = "e1.map"', "textures/stone.material": ""})
    project.write({"e1.map": text}, by_rename=True)


def test_movers_at_rest_follow_a_save_of_their_map(cirrate, project):
    write_game(project, works())
    with serve(cirrate, "run", project.root, "--no-render", "--paused") as game:
        game("engine.step", 120)
        assert places(game) == pytest.approx([3.75, -2, 4])

        corner = entity("path_corner", origin=(160, 0, 256), targetname="c")
        write_game(project, works(corner, lip=32, height=96, target="c"))
        game.game.wait_until(lambda: game("target.find", "c"), "the new corner")
        game("engine.step", 30)
        assert places(game) == pytest.approx([3, -3, 5])


@pytest.mark.parametrize("tick", [10, 40], ids=["a target waits", "all are moving"])
def test_movers_go_on_alike_after_a_rewind_or_from_a_saved_game(cirrate, project, tick):
    write_game(project, works())
    cirrate.simulate("run", project.root, "--save", "a.save", "--check-determinism", frames=tick)
    with serve(cirrate, "run", project.root, "--no-render", "--paused") as game:
        game("engine.step", 60)
        expected = places(game)
        assert 0 < expected[0] < 3.75 and 0 < expected[2] < 4

        game("engine.rewind", 60 - tick)
        game("engine.step", 60 - tick)
        assert places(game) == expected

    with serve(cirrate, "run", project.root, "--no-render", "--paused", "--load", "a.save") as game:
        game("engine.step", 60 - tick)
        assert places(game) == expected
