"""`cirrate view` frames, lights and reloads a file that is in no project."""

import pytest
from PIL import Image

from harness import (
    BLACK, BLUE, CASES, GREEN, RED, UNLIT, WHITE, assert_color, assert_error, box_of, centre,
)


def box_model(size=(1, 1, 1), middle=(0, 0, 0)):
    """An OBJ box, with its faces wound outwards."""
    corners = [
        [middle[axis] + size[axis] * ((index >> axis & 1) - 0.5) for axis in range(3)]
        for index in range(8)
    ]
    faces = ["5 6 8 7", "2 1 3 4", "6 2 4 8", "1 5 7 3", "7 8 4 3", "1 2 6 5"]
    lines = [f"v {x} {y} {z}" for x, y, z in corners] + [f"f {face}" for face in faces]
    return "\n".join(lines) + "\n"


def quartered(width, height):
    """Red and green above blue and a mid grey."""
    picture = Image.new("RGB", (width, height), (128, 128, 128))
    picture.paste(RED, (0, 0, width // 2, height // 2))
    picture.paste(GREEN, (width // 2, 0, width, height // 2))
    picture.paste(BLUE, (0, height // 2, width // 2, height))
    return picture


def outline(picture):
    return box_of(picture, lambda color: color != BLACK)


@pytest.mark.parametrize(
    "size, middle, window",
    [
        ((0.001, 0.001, 0.001), (0, 0, 0), "64x64"),
        ((8000, 3000, 5000), (0, 0, 0), "64x64"),
        ((1, 2, 1), (500, -40, 70), "64x64"),
        ((10, 1, 1), (0, 0, 0), "48x96"),
        ((1, 10, 1), (0, 0, 0), "96x48"),
    ],
)
def test_a_model_of_any_size_fills_the_picture(release, project, size, middle, window):
    project.write({"box.obj": box_model(size, middle)})
    flags = ["--size", window, "--render-config", UNLIT]
    picture = release.draw("view", project / "box.obj", *flags).picture

    left, top, right, bottom = outline(picture)
    assert 0 < left and right < picture.width and 0 < top and bottom < picture.height
    assert max((right - left) / picture.width, (bottom - top) / picture.height) > 0.6
    assert picture.getpixel(centre(picture)) != BLACK


@pytest.mark.parametrize(
    "eye, fov, width",
    [
        ("0,0,2.5", 90, 25),  # The face is 2 m off, where the picture is 4 m wide.
        ("0,2.5,0", 90, 25),
        ("0,0,-2.5", 53.13, 50),
        ("100.5,0,0", 1.1459, 50),
    ],
)
def test_eye_target_and_fov_set_the_camera_exactly(release, project, eye, fov, width):
    project.write({"box.obj": box_model()})
    flags = ["--eye", eye, "--target", "0,0,0", "--fov", fov, "--render-config", UNLIT]
    picture = release.draw("view", project / "box.obj", "--size", "100x100", *flags).picture

    margin = (100 - width) / 2
    assert outline(picture) == pytest.approx((margin, margin, 100 - margin, 100 - margin), abs=1)


def test_a_vast_model_is_not_cut_off_close_to_the_eye(release, project):
    project.write({"ground.obj": box_model((10000, 1, 10000), (0, -0.5, 0))})
    flags = ["--eye", "0,0.2,0", "--target", "0,0.2,-1", "--render-config", UNLIT]
    picture = release.draw("view", project / "ground.obj", "--size", "64x64", *flags).picture
    assert outline(picture) == (0, 32, 64, 64)


def test_a_model_is_lit_from_above_and_seen_from_above(cirrate, project):
    project.write({"box.obj": box_model()})
    frame = cirrate.draw("view", project / "box.obj", "--size", "100x100", "--validate")

    assert frame.stats["validation_errors"] == 0 and frame.log == ""
    assert 100 < min(frame.picture.getpixel((50, 50))) and frame.picture.getpixel((50, 50)) != WHITE
    assert frame.picture.getpixel((2, 2)) != BLACK


def test_a_texture_is_shown_as_it_is(cirrate, project):
    project.write({"wide picture.png": quartered(64, 32)})
    picture = cirrate.draw("view", project / "wide picture.png", "--size", "64x64").picture

    assert outline(picture) == (0, 16, 64, 48)
    assert_color(picture, (16, 24), RED)
    assert_color(picture, (48, 24), GREEN)
    assert_color(picture, (16, 40), BLUE)
    assert_color(picture, (48, 40), (128, 128, 128))


def test_a_material_finds_its_textures_from_its_project(cirrate, project):
    project.write({
        "project.sjson": "",
        "textures/green.png": Image.new("RGB", (4, 4), GREEN),
        "materials/moss.material": 'base_color_texture = "textures/green.png"',
    })
    flags = ["--size", "64x64", "--render-config", UNLIT]
    frame = cirrate.draw("view", "moss.material", *flags, cwd=project / "materials")

    assert_color(frame.picture, centre(frame.picture), GREEN)
    left, top, _, _ = outline(frame.picture)
    assert frame.picture.getpixel((left + 2, top + 2)) == BLACK, "a sphere has no corners"


def test_nothing_is_written_beside_the_file(release, project):
    files = {"box.obj": box_model(), "flat.png": quartered(4, 4), "plain.material": ""}
    project.write(files)
    for name in files:
        release.draw("view", project / name, "--size", "16x16")
    assert sorted(path.name for path in project.root.iterdir()) == sorted(files)


def test_a_render_config_may_be_a_file_of_the_users(cirrate, project, tmp_path):
    project.write({"box.obj": box_model()})
    (tmp_path / "blue.frag").write_text("""#version 450
        layout(location = 0) out vec4 color;
        void main() { color = vec4(0, 0, 1, 1); }""")
    (tmp_path / "blue.render_config").write_text("""
        layer_configs = { default = [ { name = "paint" resource_generator = "paint" } ] }
        resource_generators = { paint = { modifiers = [
            { type = "fullscreen_pass" shader = "blue.frag" outputs = ["back_buffer"] }
        ] } }
        viewports = { default = { layer_config = "default" } }""")

    flags = ["--size", "16x16", "--render-config", "blue.render_config"]
    assert_color(cirrate.draw("view", project / "box.obj", *flags).picture, (8, 8), BLUE)


@pytest.mark.parametrize("name, text", [("gone.glb", None), ("notes.txt", "Hi."), ("a.png", "?")])
def test_a_file_that_cannot_be_shown_exits_1(cirrate, project, name, text):
    if text is not None:
        project.write({name: text})
    done = cirrate("view", project / name, "--headless", status=1)
    assert_error(done.stderr, name)


def test_a_clip_that_the_model_lacks_is_an_error(cirrate):
    model = CASES / "gltf_cubicspline" / "throw.gltf"
    done = cirrate("view", model, "--headless", "--clip", 7, status=1)
    assert_error(done.stderr, model.name, mentions="7")


def test_the_mouse_and_keys_move_the_camera_and_edits_show(release, project, desktop):
    project.write({"flat.png": quartered(32, 32)})
    command = ["view", project / "flat.png", "--size", "200x100"]
    with release.start(*command, DISPLAY=desktop.name) as viewer:
        window = desktop.window_of(viewer)

        def wait_for_outline(is_wanted, what):
            viewer.wait_until(lambda: (box := outline(window.picture())) and is_wanted(*box), what)

        def frame_again():
            desktop.xdotool("key", "f")
            wait_for_outline(lambda *box: box == (50, 0, 150, 100), "the first framing")

        frame_again()

        # The drag below starts here. A tick sums its motion, so this must be in an earlier one.
        window.move_mouse(10, 50)
        desktop.xdotool("click", "--repeat", 3, 5)
        wait_for_outline(lambda left, top, right, bottom: top > 15, "zooming out")

        frame_again()
        desktop.xdotool("keydown", "s")
        wait_for_outline(lambda left, top, right, bottom: top > 15, "flying back")
        desktop.xdotool("keyup", "s")

        # Dragging turns the picture edge on, by 0.006 radians a pixel. The turn must start within
        # a tick that the button is held in, so the button is let go only afterwards.
        frame_again()
        desktop.xdotool("mousedown", 1, "mousemove_relative", 180, 0)
        wait_for_outline(lambda left, top, right, bottom: right - left < 80, "orbiting")
        desktop.xdotool("mouseup", 1)

        frame_again()
        window.resize(100, 200)
        wait_for_outline(lambda *box: box == (0, 50, 100, 150), "a framing for the new shape")

        project.write({"flat.png": Image.new("RGB", (64, 32), GREEN)})
        wait_for_outline(lambda *box: box == (0, 75, 100, 125), "the edited picture")
        window.wait_for_color(GREEN)

        desktop.xdotool("key", "Escape", check=False)
        assert viewer.wait_for_exit() == 0


SLIDING = CASES / "gltf_cubicspline" / "throw.gltf"


def is_lit(color):
    return sum(color) > 60


def test_a_clip_of_an_animation_file_is_held_or_played(release, project):
    for path in SLIDING.parent.iterdir():
        project.write({path.name: path.read_bytes()})
    project.write({"own.animation": f'model = "{SLIDING.name}"'})

    def shown(name, *flags, frames=1):
        flags = [*flags, "--size", "64x64", "--render-config", UNLIT]
        return box_of(release.draw("view", project / name, *flags, frames=frames).picture, is_lit)

    held = shown(SLIDING.name, "--clip", 0, "--time", 0.5, frames=5)
    assert held != shown(SLIDING.name, "--clip", 0)
    assert held == shown("own.animation", "--clip", 0, "--time", 0.5)
    assert held == shown(SLIDING.name, "--play", frames=31)


@pytest.mark.long
def test_keys_play_pause_and_scrub_a_clip(release, desktop):
    command = ["view", SLIDING, "--size", "200x120", "--render-config", UNLIT]
    with release.start(*command, DISPLAY=desktop.name) as viewer:
        window = desktop.window_of(viewer)

        def wait_for_bar(is_wanted, what):
            def length():
                bar = box_of(window.picture().crop((0, 95, 200, 96)), is_lit)
                return 0 if bar is None else bar[2]

            viewer.wait_until(lambda: is_wanted(length()), what)

        caption = (0, 98, 200, 120)
        viewer.wait_until(lambda: box_of(window.picture().crop(caption), is_lit), "a hint")
        desktop.xdotool("key", "space")
        wait_for_bar(lambda length: length > 20, "playing")

        desktop.xdotool("keydown", "Right")
        wait_for_bar(lambda length: length == 200, "scrubbing to the end")
        desktop.xdotool("keyup", "Right", "key", "period", "key", "comma")
        wait_for_bar(lambda length: 150 < length < 200, "a step back")

        desktop.xdotool("key", "Down")
        wait_for_bar(lambda length: length == 0, "no clip")
        desktop.xdotool("key", "Escape", check=False)
        assert viewer.wait_for_exit() == 0
