"""Post effects and shading environments. Most scenes are unlit cards of a known radiance."""

import re
from math import exp

import pytest
from harness import ROOT, assert_color, assert_error, files_in, is_near, long_only, srgb
from PIL import Image
from studio import DEFERRED, FORWARD, LIGHT_PREPASS, NO_SKY, Camera, box, floor, linear, vector

FILES = {
    "card.material": "unlit = true",
    "glass.material": 'unlit = true alpha = "blend"',
}

# In a picture 96 high, a metre is 12 pixels.
FLAT = Camera((0, 0, 10), orthographic_height=8)


def card(light, position=(0, 0, 0), size=(1, 1), material="card.material", keys=""):
    color = light if isinstance(light, tuple) else (light,) * 3
    return box(position, (*size, 0.001), material, f"tint = {vector(color)}", keys)


def backdrop(light):
    return card(light, (0, 0, -1), (100, 100))


def shoot(studio, entities, look="", camera=FLAT, sky=NO_SKY, **options):
    """Draws with the forward pipeline, which starts soonest, if that has all the effects."""
    needs_deferred = re.search("taa|bloom|adaptation|aperture", look + camera.keys)
    config = options.pop("config", DEFERRED if needs_deferred else FORWARD)

    studio.write(FILES | {"look.shading_environment": look})
    entities += sky + '{ environment = "look.shading_environment" }'
    return studio.shoot(entities, camera, config, **options)


def on_tick(body):
    """A script that runs `body` in each tick, with `tick` counting from 1."""
    return f"""
        return {{ update = function(state)
            state.tick = (state.tick or 0) + 1
            local tick = state.tick
            {body}
        end }}"""


def row_of(shot, y):
    return [linear(shot.picture.getpixel((x, y))[1]) for x in range(shot.picture.width)]


@pytest.mark.parametrize("curve, grey", [("agx", 0.214), ("aces", 0.18)])
def test_a_film_curve_keeps_mid_grey_and_bleaches_bright_colours(studio, curve, grey):
    lights = (0, 0.02, 0.18, 1, 4, (200, 4, 4))
    cards = "".join(card(light, (i - 3, 0, 0)) for i, light in enumerate(lights))
    shot = shoot(studio, cards, f'tone_mapper = "{curve}"')

    greys = [shot.light_at((i - 3, 0, 0)) for i in range(5)]
    assert greys[0] == 0 and greys == sorted(set(greys)) and greys[4] < 0.99
    assert greys[2] == pytest.approx(grey, abs=0.01)
    assert min(shot.color_at((2, 0, 0))) > 230


def test_dither_shows_what_lies_between_two_values_and_keeps_exact_ones(studio):
    cards = card(linear(100), (-2, 0, 0), (4, 8)) + card(linear(100.3), (2, 0, 0), (4, 8))
    green = shoot(studio, cards, "dither = true").picture.getchannel(1)

    assert set(green.crop((0, 0, 48, 96)).getdata()) <= {99, 100, 101}
    for left, mean in (0, 100), (48, 100.3):
        values = green.crop((left, 0, left + 48, 96)).getdata()
        assert sum(values) / len(values) == pytest.approx(mean, abs=0.15)


def test_grading_follows_its_formulas(studio):
    look = """grading = 1 grading_contrast = 2 grading_saturation = 0 grading_lift = [0.2 0 0]
              grading_gain = [1 0.5 1] grading_gamma = [1 1 2]"""
    shot = shoot(studio, card((0.09, 0.36, 0.18)), look)

    # Contrast doubles the stops from 0.18, and no saturation leaves the luminance.
    shown = srgb(0.2126 * 0.045 + 0.7152 * 0.72 + 0.0722 * 0.18)[0] / 255
    expected = [255 * value for value in (0.2 + 0.8 * shown, 0.5 * shown, shown**0.5)]
    assert_color(shot.picture, (48, 48), expected, 2)
    assert_color(shot.picture, (4, 4), (51, 0, 0), 2)


def test_white_balance_whitens_a_lamp_and_a_vignette_dims_the_corners(studio):
    # A black body at 3000 K has these proportions.
    look = "grading = 1 grading_temperature = 3000 vignette = 0.75"
    shot = shoot(studio, backdrop((0.5, 0.239, 0.077)), look)

    middle = shot.picture.getpixel((48, 48))
    assert max(middle) - min(middle) < 10
    corner = linear(shot.picture.getpixel((0, 0))[1])
    assert corner / linear(middle[1]) == pytest.approx(0.25, abs=0.02)


def table(change):
    picture = Image.new("RGB", (16, 4))
    picture.putdata([change(x % 4 * 85, y * 85, x // 4 * 85) for y in range(4) for x in range(16)])
    return picture


def test_a_lut_maps_colours_and_fades_in_by_its_strength(studio):
    studio.write({"turn.png": table(lambda red, green, blue: (green, blue, red))})
    look = 'lut = 1 lut_image = "turn.png"'
    scene = card((linear(200), linear(120), linear(40)))
    assert_color(shoot(studio, scene, look).picture, (48, 48), (120, 40, 200), 2)

    scene += '{ environment = { target = "look.shading_environment" blend = 0.25 } }'
    assert_color(shoot(studio, scene, look).picture, (48, 48), (180, 100, 80), 2)

    # Between two images, the first has faded by half at a quarter of the way.
    other = 'lut = 1 lut_image = "black.png"'
    studio.write({"black.png": table(lambda *_: (0, 0, 0)), "other.shading_environment": other})
    scene = scene.replace('{ target = "look', '{ file = "look.shading_environment" target = "other')
    assert_color(shoot(studio, scene, look).picture, (48, 48), (160, 80, 120), 2)


VIEW_WITH_LUT = """
    return { draw = function()
        local options = { settings = { lut_image = "turn.png" } }
        cir.render.world(cir.world.current(), cir.entity.find("camera"), "default", options)
    end }"""


@pytest.mark.parametrize(
    "options",
    [{"settings": {"lut_image": "turn.png"}}, {"script": VIEW_WITH_LUT}],
    ids=["variable", "view"],
)
def test_a_screenshot_waits_for_an_image_that_a_setting_has_just_named(studio, options):
    studio.write({"turn.png": table(lambda red, green, blue: (green, blue, red))})
    scene = card((linear(200), linear(120), linear(40)))
    shot = shoot(studio, scene, "lut = 1", frames=1, **options)
    assert_color(shot.picture, (48, 48), (120, 40, 200), 2)


def test_fog_follows_beers_law_on_surfaces_glass_and_sky(studio):
    look = "fog = 0.1 fog_color = [0.6 0.6 0.6] fog_falloff = 0.5 fog_start = 2"
    cards = card(0, (-2, 0, 0), (1, 8)) + card(0, (0, 0, 0), (1, 8), "glass.material")
    shot = shoot(studio, cards, look)

    for height in 0, 2, -2:
        hidden = 1 - exp(-0.1 * exp(-0.5 * height) * 8)
        assert shot.light_at((-2, height, 0)) == pytest.approx(0.6 * hidden, abs=0.015)
        assert shot.light_at((0, height, 0)) == pytest.approx(0.6 * hidden, abs=0.015)
    assert shot.light_at((3, 0, 0)) == pytest.approx(0.6, abs=0.01)


def test_fog_glows_towards_the_sun_and_thins_upwards(studio):
    look = """fog = 0.1 fog_color = [0 0 0] fog_falloff = 0.2 fog_sun_scattering = 1
              fog_anisotropy = 0.5"""
    sun = "{ rotation = [0 180 0] light = { intensity = 1 } }"
    shot = shoot(studio, sun, look, Camera((0, 0, 0), (0, 0, -1), fov=90))

    # Henyey-Greenstein gives (1 - g^2) / (4 pi (1 + g^2 - 2 g cos)^1.5). A ray that climbs by
    # `rise` a metre passes through density / (falloff * rise) of fog.
    def phase(cosine):
        return 0.75 / (4 * 3.14159 * (1.25 - cosine) ** 1.5)

    assert shot.light_at((0, -0.01, -1)) == pytest.approx(phase(1), abs=0.01)
    assert shot.light_at((0, -0.6, -0.8)) == pytest.approx(phase(0.8), abs=0.01)
    hidden = 1 - exp(-0.1 / (0.2 * 0.6))
    assert shot.light_at((0, 0.6, -0.8)) == pytest.approx(phase(0.8) * hidden, abs=0.01)


def test_bloom_spreads_light_evenly_and_keeps_its_energy(studio):
    shot = shoot(studio, card(0.6, size=(2, 2)), "bloom = 0.5 bloom_spread = 0.4")

    row = row_of(shot, 48)
    assert row[48] > row[57] > row[62] > row[68] > row[80] > 0
    assert row[62] == pytest.approx(row[95 - 62], rel=0.15)
    total = sum(sum(row_of(shot, y)) for y in range(96))
    assert total == pytest.approx(0.6 * 24 * 24, rel=0.08)


def test_bloom_ignores_a_firefly_and_light_below_its_threshold(studio):
    firefly = card(50000, (1 / 24, 1 / 24, 0), (1 / 12, 1 / 12))
    shot = shoot(studio, backdrop(0.2) + firefly, "bloom = 0.1 bloom_threshold = 1")

    # Spread evenly, a tenth of its light would add 0.54 to every pixel.
    assert_color(shot.picture, (16, 16), srgb(0.2, 0.2, 0.2), 2)


def test_the_eye_snaps_to_the_first_frame_and_ignores_outliers(studio):
    scene = backdrop(0.004) + card(5000, size=(1.5, 1.5)) + card(1e-4, (0, 3, 0), (8, 2))
    shot = shoot(studio, scene, "adaptation = 1", frames=1)
    assert shot.light_at((3, 0, 0)) == pytest.approx(0.18, rel=0.03)


def test_the_eye_adapts_by_the_games_time(studio):
    script = on_tick('if tick == 3 then cir.entity.destroy(cir.entity.find("blind")) end')
    scene = backdrop(0.01) + card(0.16, size=(9, 9), keys='name = "blind"')
    look = "adaptation = 1 adaptation_seconds = [9 0.2]"
    shot = shoot(studio, scene, look, script=script, frames=14)

    # Twelve ticks are one time constant, after which 1 / e of the four stops remain.
    assert shot.light_at((0, 0, 0)) == pytest.approx(0.18 * 2 ** (-4 / exp(1)), rel=0.1)


def test_each_half_of_a_split_screen_has_its_own_eye_and_history(studio):
    left = Camera((0, 0, 10), orthographic_height=8, keys="area = [0 0 0.5 1]")
    right = "{ position = [200 0 10] camera = { orthographic_height = 8 area = [0.5 0 0.5 1] } }"
    scene = backdrop(0.01) + card(4, (200, 0, 0), (9, 9)) + right
    shot = shoot(studio, scene, "adaptation = 1 taa = true bloom = 0.5", left, frames=4)

    assert row_of(shot, 48) == pytest.approx([0.18] * 96, rel=0.03)


def blurred_width(row):
    """The width of the disc that would give the one edge in `row` its slope."""
    between = sum(0.1 * 0.6 < light < 0.9 * 0.6 for light in row)
    return between / 0.687  # A disc has 80% of its area within that share of its width.


def test_a_lens_blurs_by_the_thin_lens_formula_and_leaves_no_halo(studio):
    # 100 mm at f/1.8, focused at 5 m, makes a star 100^2 / (1.8 * 4900) mm wide: 22.7 pixels.
    lens = "focal_length = 100 aperture = 1.8 focus_distance = 5"
    camera = Camera((0, 0, 0), (0, 0, -1), keys=lens)
    far = card(0.6, (5, 0, -15), (10, 20)) + card(0, (0, 0, -15.1), (20, 20))
    sharp = card((0.6, 0, 0), (0.1, 0.3, -5), (0.05, 0.1))
    focused = card(0, (0, -0.3, -5.01), (1, 0.3))
    near = card(0.6, (0.5, -0.18, -3), (1, 0.15))
    shot = shoot(studio, far + sharp + focused + near, camera=camera, size=(128, 480))

    assert blurred_width(row_of(shot, 240)) == pytest.approx(22.7 * (1 - 5 / 15), rel=0.2)
    assert blurred_width(row_of(shot, 360)) == pytest.approx(22.7 * (5 / 3 - 1), rel=0.2)

    # The card in focus covers columns 94 to 113.
    for x in 92, 93, 114, 115:
        assert_color(shot.picture, (x, 120), srgb(0.6, 0.6, 0.6))
    for x in 94, 95, 112, 113:
        assert_color(shot.picture, (x, 120), srgb(0.6, 0, 0))


def slope_error(shot):
    """How far a nearly level edge strays from a straight line, in pixels."""
    columns = zip(*(row_of(shot, y)[16:80] for y in range(36, 60)))
    heights = [sum(column) / 0.2 for column in columns]
    strays = [height - x * 0.1 for x, height in enumerate(heights)]
    return max(strays) - min(strays)


SLOPE = card(0.2, (0, -5, 0), (20, 10), keys="rotation = [0 0 5.7106]")


@pytest.mark.parametrize("look, frames", [("fxaa = true", 1), ("taa = true", 16)])
def test_antialiasing_straightens_the_stairs_of_an_edge(studio, look, frames):
    shot = shoot(studio, SLOPE, look, frames=frames)

    # Whole pixels would stray by 0.9.
    assert slope_error(shot) < 0.4
    assert_color(shot.picture, (48, 80), srgb(0.2, 0.2, 0.2), 1)


def stripes(keys=""):
    bars = (card(0.5 * (i % 2), (i / 4 + 1 / 8, 0, 0), (1 / 4, 2)) for i in range(-24, 24))
    return f'{{ name = "stripes" {keys} children = [ {" ".join(bars)} ] }}'


@pytest.mark.parametrize("mover, step", [("stripes", "1 / 6, 0, 0"), ("camera", "-1 / 6, 0, 0")])
def test_taa_follows_what_moves(studio, mover, step):
    script = on_tick(f"""
        local mover = cir.entity.find("{mover}")
        cir.entity.set_position(mover, cir.entity.position(mover) + cir.vec3({step}))""")
    shot = shoot(studio, stripes(), "taa = true", script=script, frames=12)

    # Stripes 3 pixels wide move 2 a frame, so history from the wrong place would turn them grey.
    row = row_of(shot, 48)[36:72]
    phases = sorted(sum(row[i::6]) / 6 for i in range(6))
    assert phases[2] < 0.06 and phases[3] > 0.38


def test_taa_leaves_no_trail(studio):
    script = on_tick("""
        local ball = cir.entity.find("ball")
        cir.entity.set_position(ball, cir.vec3(tick / 4 - 2, 0, 0))""")
    scene = backdrop(0.05) + card(20, keys='name = "ball"')
    row = row_of(shoot(studio, scene, "taa = true", script=script, frames=12), 48)

    # It has come to columns 54 to 65.
    assert row[60] > 0.9
    assert row[:52] == pytest.approx([0.05] * 52, abs=0.003)


def test_taa_smooths_a_dithered_surface_to_its_alpha(studio):
    studio.write({"veil.material": 'unlit = true alpha = "dither" base_color = [1 1 1 0.5]'})
    scene = backdrop(0.1) + card(0.2, size=(4, 4), material="veil.material")
    row = row_of(shoot(studio, scene, "taa = true", frames=16), 48)
    assert row[32:64] == pytest.approx([0.15] * 32, abs=0.015)


def test_taa_forgets_the_picture_before_a_cut(studio):
    script = on_tick("""
        local camera = cir.entity.find("camera")
        if tick == 6 then cir.entity.set_position(camera, cir.vec3(0, 0, 30)) end""")
    cut = shoot(studio, SLOPE, "taa = true", script=script, frames=6)
    first = shoot(studio, SLOPE, "taa = true", frames=1)
    assert all(map(is_near, cut.picture.getdata(), first.picture.getdata()))


def test_a_view_without_taa_has_none_of_the_jitter_of_an_earlier_one(studio):
    studio.write({"veil.material": 'unlit = true alpha = "dither" base_color = [1 1 1 0.5]'})
    scene = card(1, size=(4, 4), material="veil.material")
    script = """
        local frame = 0
        return { draw = function()
            frame = frame + 1
            local options = { settings = { taa = frame <= %d } }
            cir.render.world(cir.world.current(), cir.entity.find("camera"), "default", options)
        end }"""

    never, earlier = (
        shoot(studio, scene, config=DEFERRED, script=script % count, frames=3).picture
        for count in (0, 2)
    )
    assert len(never.getcolors()) == 2
    assert earlier.tobytes() == never.tobytes()


def test_nan_and_infinity_stay_in_their_pixels(studio):
    studio.write({
        "bad.material": 'shader = "bad.shader"',
        "bad.shader": 'passes = [ { layer = "transparent" fragment = "bad.frag" } ]',
        "bad.frag": """#version 450
            layout(location = 0) out vec4 radiance;
            void main()
            {
                radiance = vec4(uintBitsToFloat(gl_FragCoord.x < 48 ? 0x7fc00000u : 0x7f800000u));
            }""",
    })
    camera = Camera((0, 0, 10), keys="aperture = 0.05 focus_distance = 2")
    scene = backdrop(0.05) + card(1, size=(0.5, 0.25), material="bad.material")
    shot = shoot(studio, scene, "bloom = 0.2 adaptation = 1 taa = true", camera, frames=4)

    for point in (48, 40), (40, 48), (56, 48), (4, 4):
        assert_color(shot.picture, point, srgb(0.18, 0.18, 0.18))


@pytest.mark.parametrize("config", [DEFERRED, LIGHT_PREPASS])
def test_ssao_halves_the_sky_in_a_crease_and_leaves_open_ground_alone(studio, config):
    studio.write({"matte.material": "reflection = 0"})
    matte = "matte.material"
    sky = "{ sky = { zenith = [0.5 0.5 0.5] horizon = [0.5 0.5 0.5] ground = [0.5 0.5 0.5] } }"
    scene = floor(matte) + box((0, 2, -0.5), (20, 4, 1), matte)
    scene += box((1, 3, 3.5), (0.4, 0.4, 0.4), matte) + box((-2, 0.2, 2.5), (2, 0.4, 1), matte)
    shot = shoot(studio, scene, "ssao = 1", Camera((0, 5, 6)), sky, config=config, size=(192, 192))

    def openness(x, y):
        return linear(shot.picture.getpixel((x, y))[0]) / 0.5

    assert 0.45 < openness(*shot.pixel_of((-1, 0, 0.05))) < 0.75
    assert openness(*shot.pixel_of((0.5, 0, 1.5))) > 0.98
    assert openness(*shot.pixel_of((-1, 2, 0))) > 0.98

    # The top of a step is open right up to its edge, though its side is not.
    x, y = shot.pixel_of((-2, 0.4, 3))
    assert openness(x, y - 1) > 0.98 and openness(x, y + 2) < 0.9

    # The floating box is metres in front of what is seen around it.
    x, y = shot.pixel_of((1, 3, 3.5))
    assert min(openness(x + offset, y + 12) for offset in range(-30, 30)) > 0.9


def test_environments_blend_and_yield_to_cameras_and_variables(studio):
    studio.write({
        "base.shading_environment": "exposure = 9 fog_falloff = 0",
        "misty.shading_environment": """extend = "base.shading_environment"
                                        exposure = 2 fog = 0.2 fog_color = [0.4 0 0]""",
    })
    script = on_tick("""
        local camera = cir.entity.find("camera")
        cir.entity.add(camera, "environment")
        cir.entity.set(camera, "environment.target", "misty.shading_environment")
        cir.entity.set(camera, "environment.blend", 0.5)""")
    scene = card(0.2, (0, 2, 0))

    # Half of the fog, in its own colour and with its own falloff, under an exposure of 1.5.
    clear = exp(-0.1 * 10)
    light = (0.2 * clear + 0.4 * (1 - clear), 0.2 * clear, 0.2 * clear)
    for settings, exposure in ({}, 1.5), ({"exposure": 1}, 1):
        shot = shoot(studio, scene, "exposure = 0", script=script, settings=settings)
        assert is_near(shot.color_at((0, 2, 0)), srgb(*(exposure * part for part in light)), 2)


def test_every_effect_suits_views_of_any_size(studio):
    script = """return { draw = function()
        for _, area in ipairs({ { 0, 0, 1, 1 }, { 0, 0, 0, 0 }, { 0, 0, 1 / 96, 1 / 96 },
                                { 0, 0, 1, 3 / 96 }, { 0, 0, 1 / 96, 1 } }) do
            cir.render.world(cir.world.current(), cir.entity.find("camera"), "default",
                             { area = area })
        end
    end }"""
    look = 'extend = "core/environments/dusk.shading_environment" taa = true'
    sun = "{ rotation = [-50 0 0] light = { intensity = 2 shadows = true } }"
    camera = Camera((0, 2, 3), keys="aperture = 2 focus_distance = 3")
    shot = shoot(studio, floor() + sun, look, camera, script=script)

    # Each view sees the sunlit floor in its middle.
    for pixel in (48, 48), (48, 1), (0, 48):
        assert 60 < min(shot.picture.getpixel(pixel)) and max(shot.picture.getpixel(pixel)) < 240


@pytest.mark.parametrize("number", ["1e30", *long_only("0", "-1e30")])
def test_absurd_settings_leave_no_mark_on_later_frames(studio, number):
    parts = ROOT / "core" / "pipelines" / "parts"
    text = "".join((parts / f"{name}.render_config").read_text()
                   for name in ("post", "shadows", "lights"))
    effects = "taa", "adaptation", "bloom", "fog", "ssao", "ssr", "grading"
    names = re.findall(r"^    (\w+_\w+|exposure) = [\d.]+\b", text, re.MULTILINE)
    assert {"exposure", "ssao_radius", "shadow_bias", "max_lights"} <= set(names)

    absurd = ", ".join(f"{name} = {number}" for name in names)
    script = f"""return {{ draw = function()
        cir.render.world(cir.world.current(), cir.entity.find("camera"), "default",
                         {{ settings = cir.time.tick() == 2 and {{ {absurd} }} or nil }})
    end }}"""
    look = " ".join(f"{name} = {'true' if name == 'taa' else 0.5}" for name in effects)
    look += " adaptation_seconds = [0.01 0.01] fog_color = [0.2 0.2 0.2]"
    lights = """{ rotation = [-50 0 0] light = { intensity = 0.001 shadows = true } }
                { position = [0 1 2]
                  light = { type = "point" intensity = 0.001 shadows = true } }"""
    shot = shoot(studio, floor() + backdrop(0.2) + lights, look, script=script, frames=8)

    # The eye makes up for half of the stops between the backdrop and its target.
    assert shot.log == ""
    assert shot.light_at((0, 3, 0)) == pytest.approx((0.2 * 0.18) ** 0.5, rel=0.05)


def test_a_faulty_environment_is_an_error_at_its_line(cirrate, project):
    project.write(files_in("post.md") | {
        "project.sjson": "",
        "parts/own.render_config": "settings = { wobble = 0 }",
        "good.shading_environment": '\ufeffextend = "core/environments/dusk"\r\nwobble = 1\r\n',
        "name.shading_environment": "\nblom = 1",
        "kind.shading_environment": "\n\nfog_color = 1",
        "choice.shading_environment": 'tone_mapper = "axg"',
        "ring.shading_environment": 'extend = "ring.shading_environment"',
    })
    log = cirrate("build", project.root, status=1).stderr

    assert_error(log, "name.shading_environment", 2, 'did you mean "bloom"')
    assert_error(log, "kind.shading_environment", 3, "a list of 3 numbers")
    assert_error(log, "choice.shading_environment", 1, "agx")
    assert_error(log, "ring.shading_environment", 1, "itself")
    assert "good.shading_environment" not in log and "cave" not in log
