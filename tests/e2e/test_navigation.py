"""Drawing navigation meshes. Building and searching them are tested in tests/unit/nav."""

from harness import UNLIT
from studio import Camera


def box_of(picture, is_wanted):
    places = [
        (x, y)
        for x in range(picture.width)
        for y in range(picture.height)
        if is_wanted(*picture.getpixel((x, y))[:3])
    ]
    xs, ys = zip(*places)
    return min(xs), min(ys), max(xs), max(ys)


def assert_box_near(box, wanted, tolerance):
    assert all(abs(got - edge) <= tolerance for got, edge in zip(box, wanted)), box


def test_debug_drawing_shows_the_mesh_and_its_obstacles_and_leaves_the_state_alone(studio):
    scene = """
        { nav_mesh = { radius = 1 } }
        { position = [0 -0.5 0] scale = [12 1 12] collider = {} }
        { position = [1 1 0] scale = 2 nav_obstacle = {} }"""
    camera = Camera((0, 9, 0), orthographic_height=14)
    plain = studio.shoot(scene, camera, UNLIT, size=(140, 140))
    drawn = studio.shoot(scene, camera, UNLIT, size=(140, 140), flags=["--set", "nav.debug=true"])

    assert plain.picture.getbbox() is None
    assert drawn.stats["state_hash"] == plain.stats["state_hash"]

    # At 10 pixels a metre, the floor spans 10 to 130. The mesh keeps a radius from its edge, give
    # or take a cell of 0.2 m and the width of the line.
    assert_box_near(box_of(drawn.picture, lambda r, g, b: b > r + 40), (20, 20, 120, 120), 4)
    assert_box_near(box_of(drawn.picture, lambda r, g, b: r > b + 40), (70, 60, 90, 80), 2)
