"""A map's textures are drawn as its editor shows them."""

import pytest
from PIL import Image

from harness import UNLIT, assert_color
from mapping import box, world

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


@pytest.mark.parametrize("name, top_left", [("sign", RED), ("{sign", WHITE)])
def test_an_image_stands_upright_and_only_a_fence_has_holes(release, tmp_path, name, top_left):
    (tmp_path / "textures").mkdir()
    Image.new("RGB", (8, 8), WHITE).save(tmp_path / "textures" / "wall.png")
    sign = Image.new("RGBA", (64, 64), BLUE)
    sign.paste((*RED, 0), (0, 0, 32, 32))
    sign.paste((*GREEN, 255), (32, 0, 64, 32))
    sign.save(tmp_path / "textures" / f"{name}.png")

    # The sign is two metres square, and is seen from the south.
    path = tmp_path / "sign.map"
    behind = box((-256, 64, -256), (256, 80, 256), "wall")
    path.write_text(world(box((0, 0, 0), (64, 1, 64), name), behind))
    flags = ["--render-config", UNLIT, "--size", "64x64", "--eye", "1,1,2", "--target", "1,1,0"]
    picture = release.draw("view", path, *flags).picture

    assert_color(picture, (22, 22), top_left, tolerance=8)
    assert_color(picture, (42, 22), GREEN, tolerance=8)
    assert_color(picture, (22, 42), BLUE, tolerance=8)
