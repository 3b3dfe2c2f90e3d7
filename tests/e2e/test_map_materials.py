"""What the standard material has for maps: faces of sky, blends, decals and moving textures."""

import pytest
from harness import is_near, srgb
from PIL import Image
from studio import CLASSIC, LIT, NO_SKY, Camera, box

FLAT = Camera((0, 0, 5), orthographic_height=4)
RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def image_of(*rows):
    image = Image.new("RGBA", (len(rows[0]), len(rows)))
    image.putdata([(*color, 255)[:4] for row in rows for color in row])
    return image


def card(x, y, material, z=0, side=1):
    return box((x, y, z - 0.005), (side, side, 0.01), f"{material}.material")


@pytest.mark.parametrize("config", LIT)
def test_blends_decals_and_faces_of_sky(studio, config):
    studio.write(
        {
            "wall.material": "unlit = true base_color = [0.2 0.2 0.2]",
            "add.material": 'unlit = true alpha = "add" base_color = [0.4 0 0 0.5]',
            "multiply.material": 'alpha = "multiply" base_color = [1 0.5 0]',
            "decal.material": "unlit = true decal = true base_color = [0 0.5 0]",
            "glass.material": 'unlit = true alpha = "blend" base_color = [1 0 0 0.5]',
            "sky.material": "sky = true",
        }
    )
    sky = "{ sky = { zenith = [0 0 0.5] horizon = [0 0 0.5] ground = [0 0 0.5] } }"
    cards = card(-1, 1, "add", 1) + card(1, 1, "multiply", 1) + card(-1, -1, "decal", -0.001)
    cards += card(1, -1, "sky", 2) + card(1, -1, "glass", 1)
    shot = studio.shoot(sky + card(0, 0, "wall", side=5) + cards, FLAT, config)

    assert is_near(shot.color_at((-1, 1, 0)), srgb(0.4, 0.2, 0.2))
    assert is_near(shot.color_at((1, 1, 0)), srgb(0.2, 0.1, 0))
    assert is_near(shot.color_at((-1, -1, 0)), srgb(0, 0.5, 0))
    assert is_near(shot.color_at((1, -1, 0)), srgb(0, 0, 0.5))


def test_a_face_of_sky_casts_no_shadow_and_has_the_fog_of_the_sky(studio):
    studio.write({"sky.material": "sky = true", "matte.material": "matte = true"})
    sun = '{ rotation = [-90 0 0] light = { type = "directional" intensity = 1.5 shadows = true } }'
    ground = box((0, -0.5, 0), (8, 1, 8), "matte.material")
    roof = box((0, 3, 0), (40, 0.1, 40), "sky.material")
    camera, fog = Camera((0, 1, 4), (0, 1, 0)), {"fog": 0.02, "fog_sky": 0.5}

    bare = studio.shoot(sun + ground, camera, settings=fog)
    roofed = studio.shoot(sun + ground + roof, camera, settings=fog)
    for point in (0, 0, 0), (0, 3, -2):
        assert is_near(roofed.color_at(point), bare.color_at(point), 1)


def test_clouds_lie_on_a_dome_whatever_the_shape_of_the_face(studio):
    clear = (0, 0, 0, 0)
    studio.write(
        {
            "back.png": image_of([RED]),
            "front.png": image_of([GREEN] * 8 + [clear] * 8),
            "sky.material": """sky = true double_sided = true cloud_scale = 0.5
                base_color_texture = "back.png" second_texture = "front.png" """,
        }
    )
    camera = Camera((0, 0, 0), (0, 0, -1), fov=90)
    near = studio.shoot(box((0, 0, 0), (2, 2, 2), "sky.material"), camera, CLASSIC)
    far = studio.shoot(box((3, 1, 0), (50, 9, 20), "sky.material"), camera, CLASSIC)

    # The front layer's coordinate is half of the direction's X.
    for shot in near, far:
        assert is_near(shot.color_at((0.6, 0.1, -1)), GREEN)
        assert is_near(shot.color_at((-0.6, 0.1, -1)), RED)


def test_a_box_of_six_images_is_seen_from_inside(studio):
    # Each is red at its top left, and elsewhere as green as its place in this list.
    sides = ("front", "right", "top", "back", "left", "bottom")
    for index, side in enumerate(sides):
        rest = (0, 40 * (index + 1), 0)
        studio.write({f"{side}.png": image_of(*[[RED] * 4 + [rest] * 4] * 4, *[[rest] * 8] * 4)})
    images = " ".join(f'sky_{side} = "{side}.png"' for side in sides)
    studio.write({"sky.material": f"sky = true double_sided = true {images}"})

    top_lefts = (-0.25, 0.25, -1), (1, 0.25, -0.25), (-0.25, 1, 0.25)
    top_lefts += (0.25, 0.25, 1), (-1, 0.25, 0.25), (-0.25, -1, -0.25)
    for first, corner in (0, (1, 1, -1)), (3, (-1, -1, 1)):
        camera = Camera((0, 0, 0), corner, fov=150)
        shot = studio.shoot(box((0, 0, 0), (9, 9, 9), "sky.material"), camera, CLASSIC)
        for index in range(first, first + 3):
            opposite = [-value if abs(value) < 1 else value for value in top_lefts[index]]
            assert is_near(shot.color_at(top_lefts[index]), RED)
            assert is_near(shot.color_at(opposite), (0, 40 * (index + 1), 0))


def test_textures_scroll_ripple_flip_and_mix(studio):
    def material(keys, image="halves.png"):
        texture = f'{{ image = "{image}" filter = "nearest" }}'
        return f"unlit = true base_color_texture = {texture} {keys}"

    studio.write(
        {
            "halves.png": image_of([RED] * 8 + [GREEN] * 8),
            "book.png": image_of(*[[color] * 4 for color in (RED, GREEN, BLUE) for _ in range(4)]),
            "blue.png": image_of([BLUE]),
            "still.material": material(""),
            "scroll.material": material("scroll = [5 0]"),
            "warp.material": material("warp = 0.5 warp_speed = 0"),
            "book.material": material("frames = 3 frame_rate = 25", "book.png"),
            "mixed.material": material('second_texture = "blue.png"'),
        }
    )
    cards = card(-1, 1, "still") + card(0, 1, "scroll") + card(1, 1, "warp") + card(-1, -1, "book")
    cards += box((1, -1, 0), (1, 1, 0.01), "mixed.material", "tint = [1 1 1 0.25]")

    # A tenth of a second: half a repeat, and the third frame.
    shot = studio.shoot(NO_SKY + cards, FLAT, CLASSIC, frames=6)
    assert is_near(shot.color_at((-1.25, 1, 0)), RED)
    assert is_near(shot.color_at((-0.25, 1, 0)), GREEN)
    assert is_near(shot.color_at((-1, -1.4, 0)), BLUE)
    assert is_near(shot.color_at((-1, -0.6, 0)), BLUE)
    assert is_near(shot.color_at((0.75, -1, 0)), srgb(0.75, 0, 0.25))

    # The ripple is widest half way down, and nothing at the top.
    assert is_near(shot.color_at((0.75, 1, 0)), GREEN)
    assert is_near(shot.color_at((0.75, 1.46, 0)), RED)


def test_a_matte_surface_is_as_bright_from_where_it_would_gleam(studio):
    studio.write({"matte.material": "matte = true roughness = 0.2 base_color = [0.5 0.5 0.5]"})
    sun = '{ light = { type = "directional" intensity = 3.1416 } }'
    shot = studio.shoot(NO_SKY + sun + card(0, 0, "matte"), FLAT, CLASSIC)
    assert is_near(shot.color_at((0, 0, 0)), srgb(0.5, 0.5, 0.5), 1)
