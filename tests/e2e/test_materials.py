"""What the standard material's features, and a surface of one's own, do to a picture."""

import random
from math import pi

import pytest
from harness import BLACK, BLUE, GREEN, RED, UNLIT, WHITE, is_near, srgb
from PIL import Image
from studio import NO_SKY, REALISTIC, Camera, aimed, box, linear, shape

# Sees x and y from -4 to 4, at 16 pixels to the metre.
FRONT = Camera((0, 0, 10), orthographic_height=8)
SIZE = (128, 128)

# Looks down at 45 degrees, so a point sunk by a metre is seen where one a metre nearer would be.
SLANT = Camera((0, 8, 8), orthographic_height=8)


def image(*rows):
    picture = Image.new("RGB", (len(rows[0]), len(rows)))
    picture.putdata([color for row in rows for color in row])
    return picture


def grey(value):
    return image([(value,) * 3])


def tile(x, y, material, width=1.5, z=0):
    return box((x, y, z), (width, 1.5, 0.1), f"{material}.material")


def custom(name, body, extend="passes", keys="", start="plain_surface"):
    """The three files of a material whose surface is changed by `body`."""
    include = '#include "core/shaders/standard.glsl"' if extend == "standard" else ""
    return {
        f"{name}.material": f'shader = "{name}.shader"',
        f"{name}.shader": f'extend = "core/shaders/{extend}.shader" surface = "{name}.glsl" {keys}',
        f"{name}.glsl": f"""{include}
            Surface material_surface() {{ Surface surface = {start}(); {body} return surface; }}""",
    }


def colors_around(shot, point, reach=8):
    x, y = shot.pixel_of(point)
    return list(shot.picture.crop((x - reach, y - reach, x + reach, y + reach)).getdata())


def assert_shows(shot, point, expected, tolerance=3):
    color = shot.color_at(point)
    assert is_near(color, expected, tolerance), f"{point} is {color}, not {expected}"


def test_projection_detail_and_dither(studio):
    quarters = 'base_color_texture = { image = "quarters.png" filter = "nearest" }'
    detail = 'base_color = [0.5 0.5 0.5] detail_color_texture = "dark.png"'
    studio.write({
        "quarters.png": image([RED] * 4 + [GREEN] * 4, *[[RED] * 4 + [GREEN] * 4] * 3,
                              *[[BLUE] * 4 + [WHITE] * 4] * 4),
        "dark.png": grey(64),
        "box.material": f'mapping = "box" {quarters}',
        "triplanar.material": f'mapping = "triplanar" {quarters}',
        "near.material": f"{detail} detail_distance = 20",
        "far.material": f"{detail} detail_distance = 5",
        "dither.material": 'alpha = "dither" base_color = [1 1 1 0.25]',
    })
    tiles = tile(0, 2.5, "box", 7) + tile(0, 0.5, "triplanar", 5)
    tiles += tile(-3, -2, "near") + tile(0, -2, "far") + tile(3, -2, "dither")
    shot = studio.shoot(tiles, FRONT, UNLIT, size=SIZE)

    # One upright image to the metre, however the cube is scaled.
    for x in (-2, 0, 1):
        for y in (0, 2):
            assert_shows(shot, (x + 0.25, y + 0.75, 0), RED)
            assert_shows(shot, (x + 0.75, y + 0.75, 0), GREEN)
            assert_shows(shot, (x + 0.25, y + 0.25, 0), BLUE)

    # A detail texel of a quarter halves the colour, but not beyond the material's distance.
    assert_shows(shot, (-3, -2, 0), srgb(0.25, 0.25, 0.25))
    assert_shows(shot, (0, -2, 0), srgb(0.5, 0.5, 0.5))

    colors = colors_around(shot, (3, -2, 0))
    assert set(colors) == {BLACK, WHITE}
    assert colors.count(WHITE) / len(colors) == pytest.approx(0.25, abs=0.04)


def test_dither_moves_only_with_the_phase_of_temporal_antialiasing(studio):
    studio.write({
        "half.material": 'alpha = "dither" base_color = [1 1 1 0.5]',
        "phased.render_config": f'extend = "{UNLIT}" settings = {{ jitter_phase = 4 }}',
    })
    first, later, phased = (
        colors_around(studio.shoot(tile(0, 0, "half"), FRONT, config, size=SIZE, frames=frames),
                      (0, 0, 0))
        for config, frames in ((UNLIT, 2), (UNLIT, 3), ("phased.render_config", 2))
    )
    assert first == later

    # Half-way round the cycle, the other half of the pixels is drawn.
    assert sum(left != right for left, right in zip(first, phased)) > 0.95 * len(first)


def test_a_surface_of_ones_own_moves_discards_and_extends(studio):
    hook = 'deform = "slide.glsl" parameters = { bounds_margin = 9 }'
    studio.write(
        custom("slid", "surface.base_color = vec3(1, 0, 0);", keys=hook)
        | custom("holed", "if (surface.world_position.x > 0.0) discard;",
                 keys='parameters = { alpha = "mask" }')
        | custom("swapped", "surface.base_color = surface.base_color.grb;", "standard",
                 "parameters = { base_color = [1 0 0 1] }", "standard_surface")
        | {"slide.glsl": "void material_vertex(inout vec3 p, inout vec3 n) { p.x -= 6.0; }"}
    )

    # The first is out of sight until its vertices move.
    tiles = tile(8, 2, "slid") + tile(0, 0, "holed") + tile(0, -2, "swapped")
    shot = studio.shoot(tiles, FRONT, UNLIT, size=SIZE)
    assert_shows(shot, (-1, 2, 0), RED)
    assert_shows(shot, (-0.4, 0, 0), WHITE)
    assert_shows(shot, (0.4, 0, 0), BLACK)
    assert_shows(shot, (0, -2, 0), GREEN)


def test_a_distant_mesh_draws_with_the_other_variant(studio):
    files = custom("told", "surface.base_color = vec3(!is_distant, 0, is_distant);",
                   keys="parameters = { detail_distance = 15 }")
    constant = "layout(constant_id = 3) const bool is_distant = false;"
    studio.write(files | {"told.glsl": constant + files["told.glsl"]})
    shot = studio.shoot(tile(-2, 0, "told") + tile(2, 0, "told", z=-10), FRONT, UNLIT, size=SIZE)
    assert_shows(shot, (-2, 0, 0), RED)
    assert_shows(shot, (2, 0, 0), BLUE)


def test_parallax_and_displacement_sink_a_texture_alike(studio):
    sunk = """base_color_texture = { image = "halves.png" wrap = "clamp" filter = "nearest" }
              height_texture = "half.png" height_scale = 2"""
    studio.write({
        "halves.png": image(*[[RED] * 8] * 4, *[[GREEN] * 8] * 4),
        "half.png": grey(128),
        **{f"{relief}.material": f'{sunk} relief = "{relief}"'
           for relief in ("bump", "parallax", "displacement")},
    })
    strips = "".join(shape("plane", (x, 0, 0), (2, 1, 6), f"{relief}.material")
                     for x, relief in ((-2.5, "bump"), (0, "parallax"), (2.5, "displacement")))
    shot = studio.shoot(strips, SLANT, UNLIT, size=SIZE)

    # The colours meet at z = 0, and half of the scale is a metre.
    for x, depth in ((-2.5, 0), (0, 1), (2.5, 1)):
        assert_shows(shot, (x, -depth, -0.2), RED)
        assert_shows(shot, (x, -depth, 0.2), GREEN)

    # Only displacement moves the outline.
    assert_shows(shot, (0, 0, -2.6), RED)
    assert_shows(shot, (0, -1, 2.6), BLACK)
    assert_shows(shot, (2.5, 0, -2.6), BLACK)
    assert_shows(shot, (2.5, -1, 2.6), GREEN)


def test_displaced_neighbours_leave_no_crack(studio):
    noise = Image.frombytes("L", (64, 64), random.Random(1).randbytes(64 * 64))
    studio.write({
        "noise.png": noise,
        "rough.material": """relief = "displacement" mapping = "box" double_sided = true
                             height_texture = "noise.png" height_scale = 0.3""",
    })

    # Perspective gives each square its own levels.
    squares = "".join(shape("plane", (x, 0, z), material="rough.material")
                      for x in range(-4, 5) for z in range(-5, 3))
    shot = studio.shoot(squares, Camera((0, 2, 1.2), fov=50), UNLIT, size=SIZE)
    assert set(shot.picture.getdata()) == {WHITE}


@pytest.mark.parametrize("config", REALISTIC)
def test_masks_and_glass_under_a_sun(studio, config):
    paint = "roughness = 0.7 base_color = [0.4 0.4 0.4 {}]"
    black = "roughness = 0.4 base_color = [0 0 0 {}]"
    materials = {
        "paint": paint.format(1),
        "solid_glass": paint.format(1) + ' alpha = "blend"',
        "shiny": black.format(1),
        "dull": black.format(1) + ' specular_texture = "black.png"',
        "glass": black.format(0.2) + ' alpha = "blend"',
        "nothing": black.format(0) + ' alpha = "blend"',
        "tilted": 'specular = 0 detail_normal_texture = "tilt.png"',
        "matte": "specular = 0",
    }
    studio.write({f"{name}.material": text for name, text in materials.items()})
    studio.write({"black.png": grey(0), "tilt.png": image([(238, 128, 191)])})
    places = {name: (i % 4 * 2 - 3, i // 4 * 2, 0) for i, name in enumerate(materials)}
    tiles = "".join(tile(x, y, name) for name, (x, y, _) in places.items())

    sun = f"{{ {aimed((0, 0, 5), (0, 0, 0))} light = {{ intensity = 1.5 }} }}"
    shot = studio.shoot(tiles + sun + NO_SKY, FRONT, config, size=SIZE)
    light = {name: shot.light_at(place) for name, place in places.items()}

    # Head on, GGX gives reflectance / (4 pi roughness^4) for each lux.
    assert light["shiny"] == pytest.approx(1.5 * 0.04 / (4 * pi * 0.4**4), rel=0.1)
    assert light["glass"] == pytest.approx(light["shiny"], rel=0.05)
    assert light["dull"] == light["nothing"] == 0
    assert light["solid_glass"] == pytest.approx(light["paint"], rel=0.02)

    # The detail map tilts the normal by 60 degrees.
    assert light["tilted"] == pytest.approx(light["matte"] / 2, rel=0.08)


@pytest.mark.parametrize("config", REALISTIC)
def test_leaves_and_mirrors_with_the_sun_behind_them(studio, config):
    mirror = "metallic = 1 roughness = 0"
    studio.write({
        "leaf.material": "double_sided = true translucency = 0.5 occlusion_strength = 1 "
                         'occlusion_texture = "black.png"',
        "card.material": 'double_sided = true occlusion_texture = "black.png"',
        "mirror.material": mirror,
        "masked.material": f'{mirror} reflection_texture = "black.png"',
        "black.png": grey(0),
    })

    # The planes face away from the camera, so it sees their backs.
    scene = "".join(shape("plane", (x, 2, 0), (2, 1, 2), material, keys="rotation = [-90 0 0]")
                    for x, material in ((-2, "leaf.material"), (2, "card.material")))
    scene += tile(-2, -2, "mirror") + tile(2, -2, "masked")
    scene += f"{{ {aimed((0, 0, -5), (0, 0, 0))} light = {{ intensity = 3.1416 }} }}"
    shot = studio.shoot(scene, FRONT, config, size=SIZE)

    assert shot.light_at((-2, 2, 0)) == pytest.approx(0.5, rel=0.08)
    assert shot.light_at((2, 2, 0)) < 0.01
    assert shot.light_at((-2, -2, 0)) > 0.1
    assert shot.light_at((2, -2, 0)) < 0.01


@pytest.mark.parametrize("config", REALISTIC)
def test_transparent_surfaces_are_sorted_and_take_lamps_and_shadows(studio, config):
    glowing = 'base_color = [0 0 0 0.5] alpha = "blend" emissive = '
    studio.write({
        "paint.material": "specular = 0",
        "blend.material": 'specular = 0 base_color = [1 1 1 0.5] alpha = "blend"',
        "dither.material": 'specular = 0 base_color = [1 1 1 0.5] alpha = "dither"',
        "red.material": glowing + "[0.8 0 0]",
        "green.material": glowing + "[0 0.8 0]",
        "bulb.material": "base_color = [0 0 0] emissive = [0 0.1 0.2] emissive_strength = 3",
    })

    # A lamp 100 metres off gives each tile 1 lux, and a bar out of sight shades the lower row.
    lamp = 'type = "spot" intensity = 10000 range = 400 inner_angle = 6 outer_angle = 8'
    scene = f"{{ position = [0 0 100] light = {{ {lamp} shadows = true }} }}" + NO_SKY
    scene += box((0, 0, 20), (8, 1.5, 0.1))
    for x, name in (-2, "paint"), (0, "blend"), (2, "dither"):
        for y in 0, 2:
            scene += box((x, y, 0), (1.5, 1.5, 0.01), f"{name}.material", "cast_shadows = false")
    scene += tile(-2, -3, "red", z=1) + tile(-2, -3, "green")
    scene += tile(0, -3, "red") + tile(0, -3, "green", z=1) + tile(2, -3, "bulb")
    shot = studio.shoot(scene, FRONT, config, size=SIZE)

    def mean_light(x, y):
        return sum(linear(color[0]) for color in colors_around(shot, (x, y, 0))) / 16**2

    assert mean_light(-2, 2) == pytest.approx(1 / pi, rel=0.06)
    assert [mean_light(0, 2), mean_light(2, 2)] == pytest.approx([0.5 / pi] * 2, rel=0.1)
    assert max(mean_light(x, 0) for x in (-2, 0, 2)) < 0.005

    # The nearer pane hides half of the other. Black glass has a highlight, which is in blue too.
    for x, expected in (-2, [0.4, 0.2]), (0, [0.2, 0.4]):
        red, green, blue = map(linear, shot.color_at((x, -3, 0)))
        assert [red - blue, green - blue] == pytest.approx(expected, abs=0.02)
    red, green, blue = map(linear, shot.color_at((2, -3, 0)))
    assert [green - red, blue - red] == pytest.approx([0.3, 0.6], abs=0.02)


def test_a_small_curved_surface_is_roughened_and_a_flat_one_is_not(studio):
    studio.write({
        "shown.shader": """extend = "core/shaders/standard.shader"
                           passes = [{ layer = "unlit" fragment = "shown.frag" }]""",
        "shown.frag": """#include "core/shaders/pass.glsl"
                         out vec4 color;
                         void main() { color = vec4(pass_surface().roughness); }""",
        "on.material": 'shader = "shown.shader" roughness = 0.1',
        "off.material": 'shader = "shown.shader" roughness = 0.1 specular_antialiasing = false',
    })
    scene = tile(0, 2, "on") + shape("sphere", (-2, 0, 0), material="on.material")
    scene += shape("sphere", (2, 0, 0), material="off.material")
    shot = studio.shoot(scene, FRONT, UNLIT, size=SIZE)

    # At a radius of 8 pixels, the normal turns by an eighth in each direction.
    widened = (0.1**4 + 0.16 * 2 / 8**2) ** 0.25
    assert shot.light_at((-2, 0, 0)) == pytest.approx(widened, rel=0.1)
    assert shot.light_at((2, 0, 0)) == pytest.approx(0.1, rel=0.05)
    assert shot.light_at((0, 2, 0)) == pytest.approx(0.1, rel=0.05)


@pytest.mark.parametrize("config", REALISTIC)
def test_a_surface_of_nans_harms_only_its_own_pixels(studio, config):
    body = """float bad = uintBitsToFloat(vertex_uvs.x < 0.5 ? 0x7fc00000u : 0x7f800000u);
              surface.world_normal = surface.base_color = surface.emission = vec3(bad);
              surface.alpha = surface.roughness = surface.metallic = surface.occlusion = bad;"""
    studio.write(custom("bad", body) | {
        "bad_glass.material": 'shader = "bad.shader" alpha = "blend"',
        "wall.material": "base_color = [0 0 0] emissive = [0 0.5 0]",
    })
    scene = box((0, 0, -1), (9, 9, 1), "wall.material") + tile(-2, 0, "bad")
    shot = studio.shoot(scene + tile(2, 0, "bad_glass") + NO_SKY, FRONT, config, size=SIZE)

    # Each counts as 0: black, and for the glass, clear.
    for x in (-2.4, -1.6):
        assert max(shot.color_at((x, 0, 0))) < 60
    for x in (-3.2, 0, 1.6, 2.4):
        assert_shows(shot, (x, 0, 0), srgb(0, 0.5, 0), 8)
