"""`cirrate view` of a map puts a visitor in it, who walks or flies."""

import pytest

from harness import BLACK, BLUE, GREEN, RED, UNLIT, assert_error, box_of, is_near
from mapping import box, entity, room, world
from remote import serve

ROOM = room((-256, -256, 0), (256, 256, 128))
START = entity("info_player_start", origin=(64, -32, 24), angle=90)


def press(game, key, ticks=1):
    game("inject.key", key, True)
    game("engine.step", ticks)
    game("inject.key", key, False)
    game("engine.step", 1)


def eye_of(game):
    (camera,) = game("entity.all_with", "camera")
    return game("entity.position", camera)


def test_a_visitor_walks_from_the_start_flies_and_stays_put_at_a_save(cirrate, project):
    project.write({"a.map": world(ROOM) + START})
    with serve(cirrate, "view", project / "a.map", "--no-render", "--paused") as game:
        game("engine.step", 10)
        assert eye_of(game) == pytest.approx([2, 1.44, 1], abs=0.05)

        # The map's +Y is -Z. Its wall stops a walker, and not a flier.
        press(game, "w", 120)
        at_wall = eye_of(game)
        assert at_wall == pytest.approx([2, 1.44, -7.55], abs=0.05)

        pillar = box((-16, -16, 0), (16, 16, 64))
        project.write({"a.map": world(ROOM, pillar) + START}, by_rename=True)
        game.game.wait_until(lambda: game("physics.raycast", [0, 3, 0], [0, 1, 0]), "the pillar")
        game("engine.step", 2)
        assert eye_of(game) == pytest.approx(at_wall, abs=0.01)

        press(game, "v")
        assert eye_of(game) == pytest.approx(at_wall, abs=0.01)
        press(game, "w", 30)
        assert eye_of(game) == pytest.approx([2, 1.44, at_wall[2] - 4], abs=0.05)

        press(game, "v")
        game("engine.step", 30)
        assert eye_of(game)[1] < 0

        press(game, "f")
        assert eye_of(game) == pytest.approx([2, 1.44, 1], abs=0.05)


def test_a_map_with_no_start_is_seen_whole(cirrate, project):
    project.write({"a.map": world(box((1000, 1000, 0), (1256, 1128, 64)))})
    flags = ["--size", "64x64", "--render-config", UNLIT]
    picture = cirrate.draw("view", project / "a.map", *flags).picture

    left, top, right, bottom = box_of(picture, lambda color: color != BLACK)
    assert left > 0 and top > 0 and right < 64 and bottom < 64 and right - left > 40


def test_a_broken_map_ends_a_run_with_no_window(cirrate, project):
    project.write({"a.bsp": b"IBSP\x26\0\0\0"})
    done = cirrate("view", project / "a.bsp", "--no-render", status=1)
    assert_error(done.stderr, "a.bsp", mentions="Quake 2")
    assert done.stderr.count("error") == 1


def test_a_visitor_opens_a_door_is_teleported_and_leaves_by_an_exit(cirrate, project):
    text = (
        world(ROOM) + START
        + entity("func_door", box((0, 64, 0), (128, 80, 128)), angle=-1, speed=400)
        + entity("trigger_teleport", box((0, 192, 0), (128, 208, 128)), target="there")
        + entity("info_teleport_destination", origin=(-128, 0, 0), angle=270, targetname="there")
        + entity("trigger_changelevel", box((-192, -208, 0), (-64, -192, 128)), map="b")
    )
    second = world(ROOM) + entity("info_player_start", origin=(192, 192, 24))
    project.write({"a.map": text, "b.map": second})
    with serve(cirrate, "view", project / "a.map", "--no-render", "--paused") as game:
        press(game, "w", 85)
        x, _, z = eye_of(game)
        assert x == pytest.approx(-4, abs=0.05) and 0 < z < 4

        game("inject.key", "w", True)
        while not game("level.is_loaded", "b.map"):
            assert game("engine.step", 1) < 200
        game("inject.key", "w", False)
        game("engine.step", 10)
        assert eye_of(game) == pytest.approx([6, 1.44, -6], abs=0.1)


def test_a_visitor_walks_and_turns_in_a_window(release, project, desktop):
    project.write({
        "a.map": world(room((-256, -256, 0), (256, 256, 128), "green", north="red")) + START
        + entity("func_door", box((0, 64, 0), (128, 80, 128), "blue"), angle=-1, wait=-1),
        "textures/red.material": "base_color = [1 0 0 1] unlit = true",
        "textures/green.material": "base_color = [0 1 0 1] unlit = true",
        "textures/blue.material": "base_color = [0 0 1 1] unlit = true",
    })
    command = ["view", project / "a.map", "--size", "160x90", "--render-config", UNLIT]
    with release.start(*command, DISPLAY=desktop.name) as viewer:
        window = desktop.window_of(viewer)
        window.wait_for_color(BLUE)

        desktop.xdotool("keydown", "w")
        window.wait_for_color(RED)
        desktop.xdotool("keyup", "w")

        def has_turned():
            desktop.xdotool("mousemove_relative", 40, 0)
            return is_near(window.pixel(), GREEN)

        window.move_mouse(80, 45)
        desktop.xdotool("click", 1)
        viewer.wait_until(has_turned, "a side wall")
