"""What menus put on the screen: boxes, nine-slices, images and bars, scaled and mirrored."""

import re

import pytest
from harness import ROOT, assert_color, box_of, long_only
from PIL import Image

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
ORANGE, BLACK, WHITE = (255, 136, 0), (0, 0, 0), (255, 255, 255)

# Two pixels to a point.
HUD = """<menu style="hud.style" design_size="100 60" background="#000" pixel_art="true">
  <panel anchor="top_left" width="50" height="20" background_image="frame.png" slice="2"/>
  <image anchor="top_right" source="arrow.png" width="20" mirrors="true"/>
  <image anchor="right" source="lamp.atlas|lamp" width="10"/>
  <progress anchor="bottom_left" width="80" height="10" radius="0" value="1" max="4"
            background="#fff" class="bar"/>
  <label anchor="center" text="H" color="#f0f" font_size="12"/>
</menu>"""


def two_halves(left, right):
    image = Image.new("RGB", (4, 2), left)
    image.paste(right, (2, 0, 4, 2))
    return image


def frame():
    image = Image.new("RGB", (6, 6), RED)
    image.paste(BLUE, (2, 2, 4, 4))
    return image


@pytest.mark.parametrize("language", ["en", *long_only("pseudo_rtl")])
def test_a_hud_is_drawn_to_scale(release, project, language):
    project.write(
        {
            "project.sjson": 'script = "main.lua"',
            "main.lua": 'return { init = function() cir.menu.show("hud.menu") end }',
            "hud.menu": HUD,
            "hud.style": '".bar::fill" = { background = "#f80" radius = 0 }',
            "frame.png": frame(),
            "arrow.png": two_halves(RED, GREEN),
            "lamp.png": two_halves(RED, BLUE),
            "lamp.atlas": 'sprites = { lamp = { image = "lamp.png" grid = [2 2] fps = 60'
            ' play = "once" } }',
        }
    )
    setting = f"locale.language={language}"
    shot = release.draw("run", project.root, "--size", "200x120", "--set", setting, frames=5)
    picture = shot.picture
    if language == "pseudo_rtl":
        picture = picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT)

    expected = [
        *((3, 20, RED), (5, 20, BLUE), (97, 20, RED)),  # The frame's border keeps its two points.
        *((165, 18, RED), (195, 18, GREEN), (195, 22, BLACK)),  # An image keeps its shape.
        (190, 60, BLUE),  # The animation has reached its last frame.
        *((38, 110, ORANGE), (42, 110, WHITE), (162, 110, BLACK)),  # The bar is a quarter full.
    ]
    for x, y, color in expected:
        assert_color(picture, (x, y), color)

    left, top, right, bottom = box_of(picture, lambda color: color == (255, 0, 255))
    assert abs((left + right) / 2 - 100) <= 4 and 45 < top < bottom < 80


def test_a_menu_that_pauses_a_game_with_no_window_is_not_left_half_faded(release, project):
    project.write(
        {
            "project.sjson": 'script = "main.lua"',
            "main.lua": 'return { init = function() cir.menu.open("a.menu") end }',
            "a.menu": '<menu style="a.style" pause="true" background="#f00" transition="9"/>',
            "a.style": '"menu:hidden" = { opacity = 0 }',
        }
    )
    shot = release.draw("run", project.root, "--size", "16x16", frames=2)
    assert_color(shot.picture, (8, 8), RED)


def test_the_manuals_examples_compile(release, project):
    blocks = re.findall(r"```\w*\n(.*?)```", (ROOT / "docs" / "menus.md").read_text(), re.DOTALL)
    shop, labels, style, transitions = blocks[:4]
    project.write(
        {
            "project.sjson": "",
            "shop.menu": shop,
            "labels.menu": f"<menu>{labels}</menu>",
            "shop.style": style,
            "colors.style": transitions,
        }
    )
    assert "warning" not in release("build", project.root).stderr
