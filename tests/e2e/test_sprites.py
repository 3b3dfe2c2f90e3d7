"""Sprites, boxes, layers, planes and surfaces, by the pixels that they give."""

import re
from collections.abc import Sequence

import pytest
from harness import (BLACK, BLUE, GREEN, RED, ROOT, UNLIT, WHITE, Cirrate, Frame, Project,
                     assert_color, box_of, is_near, srgb)
from PIL import Image
from remote import serve

Color = tuple[int, ...]

# Five metres away, a metre is 10 pixels of a picture that is 100 high. The cube's face is there.
LEVEL = """entities = [
    { name = "camera" position = [0 0 5] camera = { fov = 90 } }
    { position = [0 0 -1] scale = [2 2 2] mesh = { model = "core/models/cube" %s } }
]"""

ATLAS = """filter = "nearest"
sprites = {
    quarters = "quarters.png"
    cells = { image = "quarters.png" grid = [1 1] fps = 2 }
    standing = { image = "quarters.png" pivot = [0 1] }
    frame = { image = "frame.png" border = [1 1 1 1] }
}"""

LAYERED = """global_resources = [ { name = "depth" format = "D32F" } ]
layer_configs = { default = [
    { name = "back" resource_generator = "back" }
    { name = "unlit" render_targets = "back_buffer" depth_stencil_target = "depth" }
    { name = "world" resource_generator = "world" } ] }
resource_generators = {
    back = { modifiers = [ { type = "canvas" layer = "back" output = "back_buffer" } ] }
    world = { modifiers = [
        { type = "canvas" part = "world" output = "back_buffer" depth_stencil_target = "depth" } ] }
}
viewports = { default = { layer_config = "default" } }"""


def write_image(project: Project, name: str, width: int, colors: Sequence[Color]) -> None:
    image = Image.new("RGBA", (width, len(colors) // width))
    image.putdata([(*color, 255)[:4] for color in colors])
    image.save(project.root / name)


def shoot(program: Cirrate, project: Project, draw: str, keys: str = "", frames: int = 1) -> Frame:
    """One frame is enough, since the first picture waits for its images."""
    project.write({
        "project.sjson": f'script = "main.lua" {keys}',
        "main.lua": f"local canvas = cir.canvas\nreturn {{ draw = function()\n{draw}\nend }}",
        "a.atlas": ATLAS,
    })
    write_image(project, "quarters.png", 2, [RED, GREEN, BLUE, WHITE])
    write_image(project, "frame.png", 3, [RED, GREEN, RED, GREEN, BLUE, GREEN, RED, GREEN, RED])

    frame = program.draw("run", project.root, "--size", "100x100", "--validate", frames=frames)
    assert (frame.stats["errors"], frame.stats["validation_errors"]) == (0, 0), frame.log
    return frame


def quarters_at(picture: Image.Image, left: int, top: int) -> list[Color]:
    """The corners of a square of 10 pixels, row by row."""
    return [picture.getpixel((left + x, top + y)) for y in (0, 9) for x in (0, 9)]


def colors_in(picture: Image.Image, box: tuple[int, int, int, int]) -> set[Color]:
    return set(picture.crop(box).getdata())


def box_of_color(picture: Image.Image, wanted: Color) -> tuple[int, int, int, int]:
    return box_of(picture, lambda color: is_near(color, wanted, 30))


def test_sprites_and_boxes_are_placed_and_blended(release: Cirrate, project: Project) -> None:
    write_image(project, "fringe.png", 2, [RED, (0, 255, 0, 0)])
    write_image(project, "stripes.png", 64, [WHITE, BLACK, BLACK, BLACK] * 16 * 64)
    write_image(project, "long.png", 1100, [RED] * 550 + [BLUE] * 550)
    picture = shoot(release, project, """
        local quarters = "a.atlas|quarters"
        canvas.sprite(quarters, { 0, 0 }, { scale = 5 })
        canvas.sprite(quarters, { 10, 0 }, { size = { 10, 0 }, flip_x = true })
        canvas.sprite(quarters, { 25, 5 }, { scale = 5, centered = true, rotation = math.pi / 2 })
        canvas.sprite("a.atlas|standing", { 40, 10 }, { scale = 5, flip_x = true })
        canvas.sprite("a.atlas|cells", { 40, 0 }, { scale = 10, time = 1.2 })
        canvas.sprite("quarters.png", { 50, 0 }, { scale = 10, area = { 1, 0, 1, 1 } })
        canvas.sprite("long.png", { 60, 0 }, { size = { 10, 10 } })
        canvas.sprite("a.atlas|frame", { 0, 20 }, { size = { 15, 5 }, scale = 2 })
        canvas.sprite("fringe.png", { 40, 20 }, { scale = 10 })
        canvas.sprite("stripes.png", { 70, 20 }, { size = { 16, 16 } })

        canvas.rounded_box({ 0, 40 }, { 30, 20 },
                           { color = { 0, 0, 1, 1 }, radius = 8, border_width = 2 })
        canvas.rounded_box({ 40, 40 }, { 10, 20 },
                           { color = { 1, 0, 0, 1 }, bottom_color = { 0, 1, 0, 1 } })
        canvas.push()
        canvas.set_tint({ 1, 0, 1, 0.5 })
        canvas.set_additive(true)
        canvas.disc({ 15, 50 }, 3, { 1, 1, 0, 1 })
        canvas.pop()

        canvas.translate({ 0.3, 70.3 })
        canvas.scale(3.37)
        canvas.tiles("a.atlas|cells", { 0, 0 }, { columns = 4, cells = { 4, 4, 4, 0, 4, 4, 4, 1 } })
        canvas.rotate(0.4)
        canvas.sprite("a.atlas|frame", { 15, -6 }, { size = { 6, 6 }, color = { 0, 0, 0.5, 1 } })
        """, f'render_config = "{UNLIT}"').picture

    assert quarters_at(picture, 0, 0) == [RED, GREEN, BLUE, WHITE]
    assert colors_in(picture, (0, 0, 5, 5)) == {RED}
    assert quarters_at(picture, 10, 0) == [GREEN, RED, WHITE, BLUE]
    assert quarters_at(picture, 20, 0) == [BLUE, RED, WHITE, GREEN]
    assert quarters_at(picture, 30, 0) == [GREEN, RED, WHITE, BLUE]
    assert colors_in(picture, (40, 0, 50, 10)) == {BLUE}
    assert colors_in(picture, (50, 0, 60, 10)) == {GREEN}, "its neighbours must not bleed in"
    assert quarters_at(picture, 60, 0) == [RED, BLUE, RED, BLUE]

    across = [picture.getpixel((x, 21)) for x in range(31)]
    assert across == [RED] * 2 + [GREEN] * 26 + [RED] * 2 + [BLACK]
    assert colors_in(picture, (2, 22, 28, 28)) == {BLUE}

    # The green of the clear texel never shows, and a smaller level averages the stripes.
    fringe = colors_in(picture, (40, 20, 60, 30))
    assert len(fringe) > 8 and {color[1] for color in fringe} == {0}
    stripes = colors_in(picture, (70, 20, 86, 36))
    assert all(is_near(color, srgb(0.25, 0.25, 0.25), 3) for color in stripes)

    assert [picture.getpixel((15, y)) for y in range(39, 43)] == [BLACK, WHITE, WHITE, BLUE]
    assert picture.getpixel((1, 41)) == BLACK and picture.getpixel((3, 43)) != BLACK
    assert_color(picture, (45, 44), srgb(0.775, 0.225, 0))
    assert_color(picture, (15, 50), srgb(0.5, 0, 1))

    # Tiles meet with no seam at a fractional scale, and a turned sprite is even within.
    assert colors_in(picture, (0, 70, 10, 77)) == {WHITE}
    assert [picture.getpixel((12, y)) for y in (72, 75)] == [BLACK, RED]
    turned = colors_in(picture, (56, 80, 64, 88))
    assert len(turned) == 1 and is_near(turned.pop(), srgb(0, 0, 0.5), 2)


def test_stretched_pixel_art_has_no_seams(release: Cirrate, project: Project) -> None:
    """Each edge between two texels crosses the middle of a pixel."""
    write_image(project, "plain.png", 8, [(100, 100, 100)] * 64)
    frame = shoot(release, project, """
        canvas.set_pixelated(true)
        canvas.sprite("plain.png", { 0, 0 }, { size = { 100, 100 } })""")
    assert all(is_near(color, (100, 100, 100), 2)
               for color in colors_in(frame.picture, (0, 0, 100, 100)))


def test_layers_planes_and_surfaces_get_their_own(release: Cirrate, project: Project) -> None:
    project.write({
        "start.level": LEVEL % 'material = "screen.material"',
        "screen.material": 'base_color_texture = "screen.view_texture"',
        "screen.view_texture": "width = 20 height = 20",
        "layered.render_config": LAYERED,
    })
    picture = shoot(release, project, """
        canvas.set_surface("screen.view_texture")
        canvas.sprite("a.atlas|quarters", { 0, 0 }, { scale = 10 })
        canvas.set_layer("back")
        canvas.rectangle({ 30, 42 }, { 40, 4 }, { 1, 1, 0, 1 })
        canvas.set_layer("unclaimed")
        canvas.rectangle({ 30, 54 }, { 40, 2 }, { 0, 1, 1, 1 })

        canvas.set_plane({ 0, 4, -5 }, { pixels_per_metre = 10 })
        canvas.rectangle({ 0, 0 }, { 8, 80 }, { 1, 0, 1, 1 })
        canvas.set_plane({ -4, 4, 0 }, { faces_camera = true, pixels_per_metre = 10 })
        canvas.translate({ 0, 10 })
        canvas.sprite("a.atlas|quarters", { 0, 0 }, { scale = 5 })
        """, 'level = "start.level" render_config = "layered.render_config"').picture

    yellow, cyan, magenta = (255, 255, 0), (0, 255, 255), (255, 0, 255)
    on_cube = [picture.getpixel((x, y)) for y in (44, 57) for x in (44, 56)]
    assert on_cube == [RED, GREEN, BLUE, WHITE]
    assert picture.getpixel((35, 44)) == yellow
    assert colors_in(picture, (30, 54, 70, 56)) == {cyan}

    # At ten metres a metre is 5 pixels, and the cube hides the middle of the plane.
    assert box_of_color(picture, magenta) == (50, 30, 54, 70)
    assert picture.getpixel((52, 47)) == GREEN
    assert quarters_at(picture, 10, 20) == [RED, GREEN, BLUE, WHITE]


@pytest.mark.long
def test_a_surface_that_is_left_alone_is_cleared(cirrate: Cirrate, project: Project) -> None:
    project.write({"screen.view_texture": "width = 8 height = 8"})
    draw = """
        canvas.rectangle({ 0, 0 }, { 100, 100 }, { 0, 0, 1, 1 })
        canvas.sprite("screen.view_texture", { 0, 0 })
        canvas.set_surface("screen.view_texture")
        if cir.time.tick() < 4 then
            canvas.rectangle({ 0, 0 }, { 4, 8 }, { 1, 0, 0, 0.5 })
        end"""
    keys = f'render_config = "{UNLIT}"'

    picture = shoot(cirrate, project, draw, keys, frames=3).picture
    assert_color(picture, (2, 2), srgb(0.5, 0, 0.5))
    assert_color(picture, (6, 2), BLUE)
    assert_color(shoot(cirrate, project, draw, keys, frames=6).picture, (2, 2), BLUE)


@pytest.mark.long
def test_the_manuals_examples_draw_cleanly(release: Cirrate, project: Project) -> None:
    manual = (ROOT / "docs/sprites.md").read_text()
    game, plane, surface = re.findall(r"```lua\n(.*?)```", manual, re.DOTALL)
    project.write({
        "game.atlas": re.findall(r"```\n(// game.atlas.*?)```", manual, re.DOTALL)[0],
        "terminal.view_texture": "width = 64",
    })
    (project.root / "art/icons").mkdir(parents=True)
    for name in ("heart.png", "art/icons/key.png", *re.findall(r'"(art/\w+\.png)"', manual)):
        write_image(project, name, 96, [GREEN] * 96 * 32)

    picture = shoot(release, project, f"""
        local game, head = {{}}, {{ 0, 0, 0 }}
        local state = {{ scroll = 0, x = 90, running = 1, health = 1 }}
        {game} game.draw(state) {plane} {surface}""").picture
    assert_color(picture, (10, 90), GREEN)


@pytest.mark.long
def test_an_edited_image_reaches_the_screen(release: Cirrate, project: Project) -> None:
    shoot(release, project, """
        canvas.sprite("a.atlas|quarters", { 0, 0 }, { scale = 5 })
        if canvas.sprite_size("a.atlas|quarters").x == 4 then print("widened") end""")
    path = release.new_folder() / "view.png"

    with serve(release, "run", project.root, "--headless", "--size", "32x16") as remote:
        remote("engine.screenshot", str(path))
        write_image(project, "quarters.png", 4, [BLUE, BLUE, BLUE, RED] * 2)
        remote.game.wait_for_output("widened")
        remote("engine.screenshot", str(path))

    with Image.open(path) as picture:
        assert quarters_at(picture.convert("RGB"), 10, 0) == [BLUE, RED, BLUE, RED]
