"""The canvas's shapes in the world, by the pixels that they span."""

import pytest
from harness import BLACK, RED, UNLIT, WHITE, assert_color, box_of, is_near

# In the plane z = 0, a metre is 10 pixels of a picture that is 100 high.
LEVEL = """entities = [
    { position = [0 0 5] camera = { fov = 90 } }
    { name = "other" camera = { fov = 90 far = 5 } }
]"""


def draw(cirrate, project, calls):
    project.write(
        {
            "project.sjson": f'level = "a.level" script = "a.lua" render_config = "{UNLIT}"',
            "a.level": LEVEL,
            "a.lua": f"local canvas = cir.canvas\nreturn {{ draw = function() {calls} end }}",
        }
    )
    return cirrate.draw("run", project.root, "--size", "100x100").picture


def span_of(picture, wanted):
    return box_of(picture, lambda color: is_near(color, wanted, 60))


def near(*pixels):
    """A line covers one pixel on each side."""
    return pytest.approx(pixels, abs=2)


def test_a_circle_faces_its_normal_and_an_arrow_has_a_head_at_its_point(cirrate, project):
    calls = """canvas.circle({ -3, 3, 0 }, 1, { 1, 0, 0, 1 }, 0, false, { 0, 0, 1 })
        canvas.arrow({ -4, 0, 0 }, { 4, 0, 0 })"""
    picture = draw(cirrate, project, calls)

    assert span_of(picture, RED) == near(10, 10, 30, 30)
    assert_color(picture, (20, 20), BLACK)
    assert span_of(picture.crop((0, 0, 50, 100)), WHITE) == near(10, 50, 50, 50)
    _, top, right, bottom = span_of(picture, WHITE)
    assert top < 48 and bottom > 52 and (right,) == near(90)


def test_a_sphere_spans_its_tangents(cirrate, project):
    # They are 50 * 2 / sqrt(5 * 5 - 2 * 2) = 21.8 pixels from the centre.
    picture = draw(cirrate, project, "canvas.sphere({ 0, 0, 0 }, 2)")
    assert span_of(picture, WHITE) == near(28, 28, 72, 72)


def test_an_axis_is_red_along_x_and_green_along_y(cirrate, project):
    picture = draw(cirrate, project, "canvas.axis({ 0, 0, 0 }, nil, 3)")

    # The head of Z, which points at the camera, hides where they start.
    _, _, red_tip, _ = box_of(picture, lambda color: color[0] > 2 * max(color[1:]))
    _, green_tip, _, _ = box_of(picture, lambda color: color[1] > 2 * max(color[::2]))
    assert (red_tip, green_tip) == near(80, 20)


def test_a_frustum_reaches_its_cameras_far_plane(cirrate, project):
    # That is 15 by 10 metres, and at ten metres a metre is 5 pixels.
    calls = "canvas.frustum(cir.entity.find('other'), nil, 0, false, 1.5)"
    assert span_of(draw(cirrate, project, calls), WHITE) == near(12.5, 25, 87.5, 75)
