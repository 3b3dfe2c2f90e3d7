"""Large text and signs, by the pixels that they give. tests/unit/ui has layout itself."""

from harness import BLACK, GREEN, RED, UNLIT, WHITE, assert_color, box_of, is_near

# Five metres away, a metre is 10 pixels of a picture that is 100 high.
CAMERA = '{ name = "camera" position = [0 0 5] camera = { fov = 90 } }'
MONO = 'font = "core/fonts/mono.ttf"'


def write_game(project, script, entities=""):
    project.write({
        "project.sjson": f'level = "start.level" script = "main.lua" render_config = "{UNLIT}"',
        "start.level": f"entities = [ {CAMERA} {entities} ]",
        "main.lua": script,
    })
    return ("run", project.root, "--size", "100x100")


def assert_box(picture, color, expected):
    box = box_of(picture, lambda pixel: is_near(pixel, color, 60))
    assert all(abs(side - wanted) <= 1 for side, wanted in zip(box, expected)), box


def test_huge_text_has_an_edge_one_pixel_wide(release, project):
    # At 2048 pixels the font's units are pixels, and the stem of its "I" starts at 201.
    run = write_game(project, """return { draw = function()
        cir.canvas.set_font("sans", 2048)
        cir.canvas.screen_text({ -151, -1200 }, "I")
    end }""")
    picture = release.draw(*run).picture

    for y in (0, 50, 99):
        assert [picture.getpixel((x, y)) for x in (0, 48, 51, 99)] == [BLACK, BLACK, WHITE, WHITE]


def test_a_sign_has_its_size_in_metres_follows_its_entity_and_may_be_hidden(release, project):
    # A full block fills its cell, which is 0.6 of an em wide and about 1.17 high.
    run = write_game(project, """return { update = function()
        cir.entity.set(cir.entity.find("late"), "sign.text", "█")
    end }""", f"""
        {{ position = [-3 3 0] sign = {{ text = "█" size = 2 color = [1 0 0] {MONO} }} }}
        {{ name = "late" position = [3 3 0] rotation = [0 0 90] scale = 2
           sign = {{ size = 1 color = [0 1 0] {MONO} }} }}
        {{ position = [0 -2 -1] scale = [8 2 2]
           mesh = {{ model = "core/models/cube" tint = [0 0 0 1] }} }}
        {{ position = [-2 -2 -0.5] sign = {{ text = "█" size = 1 }} }}
        {{ position = [0 -2 0] sign = {{ text = "█" size = 1 }} }}
        {{ position = [2 -2 -0.5] rotation = [0 90 0]
           sign = {{ text = "█" size = 1 on_top = true faces_camera = true }} }}""")
    picture = release.draw(*run).picture

    assert_box(picture, RED, (14, 8, 26, 32))
    assert_box(picture, GREEN, (68, 14, 92, 26))

    # Inside the wall, on its very face, and inside it but on top.
    assert_color(picture, (32, 68), BLACK)
    assert_color(picture, (50, 70), WHITE)
    assert_color(picture, (68, 68), WHITE)
