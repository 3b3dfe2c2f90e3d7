"""`cirrate view` of a map puts a visitor in it, who walks or flies."""

import pytest

from harness import BLACK, UNLIT, assert_error, box_of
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
