"""Drawing joints. Their mechanics are tested in tests/unit/physics."""

from harness import UNLIT
from studio import Camera


def test_debug_drawing_shows_whole_joints_and_leaves_the_state_alone(studio):
    scene = """
        { position = [1 -2 0] body = {} joint = { type = "spring" other_anchor = [1 3 0] max = 5 } }
        { position = [-3 0 0] body = {} joint = { anchor = [0 3 0] broken = true } }"""
    camera = Camera((0, 0, 9), orthographic_height=8)
    plain = studio.shoot(scene, camera, UNLIT, size=(80, 80))
    drawn = studio.shoot(scene, camera, UNLIT, size=(80, 80), flags=["--set", "physics.debug=true"])

    assert plain.picture.getbbox() is None
    assert drawn.stats["state_hash"] == plain.stats["state_hash"]
    rope = drawn.picture.getbbox()
    assert all(abs(got - wanted) <= 2 for got, wanted in zip(rope, (50, 10, 50, 60)))
