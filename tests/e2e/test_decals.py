"""How decals are drawn: in each pipeline, under each kind of light, and in few draws."""

import json
import re

import mapping
import pytest
from harness import ROOT, files_in, is_near, long_only, srgb
from ibsp import BY_VERTEX, Square, ibsp
from PIL import Image
from studio import CLASSIC, DEFERRED, FORWARD, LIGHT_PREPASS, LIT, NO_SKY, TOON, Camera, aimed, box

UNLIT = "core/pipelines/unlit.render_config"
ABOVE = Camera((0, 8, 0.01), orthographic_height=10)
SOLID = "collider = {} static = true"
FLOOR = box((0, -0.5, 0), (10, 1, 10), "white.material", keys=SOLID)
DECAL = 'decal = true alpha = "blend" '
MATERIALS = {
    "white.material": "matte = true",
    "red.material": DECAL + "matte = true base_color = [1 0 0]",
    "green.material": DECAL + "matte = true base_color = [0 1 0]",
}


def placed(x, z, material="red", keys="", y=0):
    decal = f'decal = {{ material = "{material}.material" {keys} }}'
    return f"{{ position = [{x} {y} {z}] rotation = [-90 0 0] {decal} }}"


def script(**callbacks):
    bodies = (f"{name} = function(state) {body} end" for name, body in callbacks.items())
    return "return { " + ", ".join(bodies) + " }"


def assert_lit_alike(shot, marked, bare):
    """A red decal has the red of the white surface beside it, and no other colour."""
    assert is_near(shot.color_at(marked), (shot.color_at(bare)[0], 0, 0), 4), marked


@pytest.mark.parametrize("config", [FORWARD, UNLIT, *long_only(*LIT[1:])])
def test_a_decal_takes_its_surfaces_light_and_shadow(studio, config):
    studio.write(MATERIALS)
    sun = f"{{ {aimed((0, 0, 0), (1, -1, 0))} light = {{ intensity = 2 shadows = true }} }}"
    roof = box((-1, 3, 0), (2, 0.1, 9), "white.material")
    stripe = placed(0, 2, keys="size = [9 1]")
    shot = studio.shoot(FLOOR + NO_SKY + sun + roof + stripe, ABOVE, config)

    assert shot.log == ""
    for x in (-3, 2, 4):
        assert_lit_alike(shot, (x, 0, 2), (x, 0, 0))
    assert shot.color_at((-3, 0, 2))[0] > 100
    assert config in (CLASSIC, UNLIT) or shot.color_at((2, 0, 2))[0] < 30


@pytest.mark.parametrize("config", [CLASSIC, *long_only(*LIT[:-1])])
def test_a_decal_takes_baked_light_from_lightmaps_and_probes(studio, config):
    studio.write(MATERIALS)
    scene = NO_SKY + '{ baked_light = { quality = "low" bounces = 0 occlusion = 0 } }'
    scene += '{ position = [-3 3 0] light = { type = "point" intensity = 19 mode = "baked" } }'
    for x in (-3, -1, 1):
        scene += box((x, -0.5, 0), (2, 1, 6), "white.material", keys=SOLID)
    scene += box((3, 0.5, 0), (1, 0.1, 3), "white.material", keys="collider = {}")
    bare = studio.shoot(scene, ABOVE, config)
    shot = studio.shoot(scene + placed(0, 1, keys="size = [9 1] depth = 1"), ABOVE, config)

    for x in (-3.5, -2.5, -1, 1, 3):
        assert_lit_alike(shot, (x, 0, 1), (x, 0, -1))
    assert shot.color_at((-3, 0, 1))[0] > shot.color_at((1, 0, 1))[0] + 60

    # One for the three slabs in the lightmap, and one for the plank.
    assert shot.stats["draw_calls"] == bare.stats["draw_calls"] + 2


def test_a_decal_lies_on_a_map_but_not_on_its_water(studio):
    slab = mapping.box((-96, -96, -16), (0, 96, 0), "white")
    pool = mapping.box((0, -96, -16), (96, 96, 0), "*water")
    keys = {"baked_light.quality": "preview", "baked_light.minimum_light": (0.25, 0.25, 0.25)}
    studio.write(MATERIALS | {"materials/white.material": "matte = true"})
    studio.write({"materials/#water.material": "unlit = true warp = 0.1 base_color = [0 0 1]"})
    studio.write({"yard.map": mapping.world(slab, pool, **keys, **{"sky.intensity": 0})})

    shot = studio.shoot('{ unit = "yard.map" }' + placed(0, 0, keys="size = [4 2]"), ABOVE, CLASSIC)
    assert is_near(shot.color_at((-1, 0, 0)), srgb(0.25, 0, 0))
    assert shot.color_at((1, 0, 0)) == shot.color_at((1, 0, 2)) == (0, 0, 255)


def test_a_quake_3_face_gives_its_light_from_a_lightmap_or_from_its_vertices(studio):
    dim = Square("textures/white", 16, side=32, lightmap=BY_VERTEX, color=(20, 40, 60, 255))
    squares = [Square("textures/white", -16, side=32), dim]
    studio.write(MATERIALS | {"maps/a.bsp": ibsp(squares, lightmaps=(32,))})
    studio.write({"textures/white.png": Image.new("RGB", (4, 4), "white")})

    sign = '{ position = [0 -0.25 -2] decal = { material = "red.material" size = [3 0.3] } }'
    shot = studio.shoot('{ unit = "maps/a.bsp" }' + sign, Camera((0, 0, 0), (0, 0, -1)), CLASSIC)
    for x in (-0.4, 0.4):
        assert_lit_alike(shot, (x, -0.25, -2), (x, 0.25, -2))
    assert shot.color_at((-0.4, -0.25, -2))[0] > shot.color_at((0.4, -0.25, -2))[0] + 20 > 60


@pytest.mark.parametrize("config", [DEFERRED, *long_only(FORWARD, LIGHT_PREPASS)])
def test_normals_and_roughness_are_the_decals_own(studio, config):
    studio.write(MATERIALS | {"east.png": Image.new("RGB", (4, 4), (218, 128, 218))})
    studio.write({"tilted.material": DECAL + 'matte = true normal_texture = "east.png"'})
    for name, keys in ("wet", "roughness = 0.3"), ("dry", "roughness = 1"):
        studio.write({f"{name}.material": DECAL + f"base_color = [0 0 0] {keys}"})

    # The tilt is 45 degrees, towards the low sun or, when mirrored, away from it.
    scene = FLOOR + NO_SKY + placed(-3, 0, "tilted") + placed(3, 0, "tilted", "mirrored = true")
    sun = f"{{ {aimed((0, 0, 0), (-1, -1, 0))} light = {{ intensity = 1.5 }} }}"
    shot = studio.shoot(scene + sun, ABOVE, config)
    assert shot.light_at((-3, 0, 0)) == pytest.approx(2**0.5 * shot.light_at((0, 0, 0)), rel=0.1)
    assert shot.light_at((3, 0, 0)) < 0.02

    scene = FLOOR + NO_SKY + placed(-3, 0, "wet") + placed(3, 0, "dry")
    shot = studio.shoot(scene + "{ rotation = [-90 0 0] light = { intensity = 1 } }", ABOVE, config)
    assert shot.light_at((-3, 0, 0)) > 0.2 > 0.02 > shot.light_at((3, 0, 0))


@pytest.mark.parametrize("config", [FORWARD, *long_only(*LIT[1:])])
def test_decals_keep_their_order_and_never_flicker_far_off(studio, config):
    studio.write(MATERIALS)
    ground = box((0, -0.5, 0), (900, 1, 900), "white.material", keys=SOLID)
    scene = ground + placed(0, -100, keys="size = [400 400] order = 1")
    scene += placed(0, -100, "green", "size = [400 400]")
    shot = studio.shoot(scene, Camera((0, 10, 0), (0, 0, -40), fov=20), config)

    assert all(green < 10 < red for red, green, _ in shot.picture.getdata())


def test_in_toon_the_ink_is_over_a_decal(studio):
    stain = 'decal = true alpha = "multiply" base_color = [1 0 0]'
    studio.write(MATERIALS | {"stain.material": stain})
    scene = FLOOR + box((0, 1, 0), (6, 2, 6), "white.material", keys=SOLID)
    settings = {"outline_color": "[0 0 1 1]", "fxaa": False}
    bare = studio.shoot(scene, ABOVE, TOON, settings)
    for z, material in (-1.5, "red"), (1.5, "stain"):
        scene += placed(0, z, material, "size = [9 2] depth = 0.5", y=2)
    shot = studio.shoot(scene, ABOVE, TOON, settings)

    def ink(picture):
        return [red < 110 and blue > 180 for red, _, blue in picture.getdata()]

    assert sum(ink(bare.picture)) > 100
    assert ink(shot.picture) == ink(bare.picture)
    for z in -1.5, 1.5:
        red, green, _ = shot.color_at((0, 2, z))
        assert green < 40 and red > 80


def test_a_missing_material_is_an_error_even_where_nothing_is_drawn(cirrate, project):
    add = 'cir.decal.add({ 0, 0, 0 }, { 0, 1, 0 }, { material = "absent.material" })'
    project.write({"project.sjson": 'script = "main.lua"', "main.lua": script(init=add)})
    done = cirrate("run", project.root, "--no-render", "--frames", 2, status=1)
    assert "absent.material" in done.stderr


def test_hundreds_on_moving_things_are_two_draws_and_allocate_nothing(studio):
    studio.write(MATERIALS)
    body = 'collider = {} body = { type = "kinematic" velocity = [0 0.1 0] }'
    crates = "".join(
        box((i % 10 - 4.5, -0.4, i // 10 - 4.5), (0.8,) * 3, "white.material", keys=body)
        for i in range(100)
    )
    shoot_ten = """for i = 1, 10 do
        local x, z = math.random(10) - 5.5, math.random(10) - 5.5
        local hit = cir.physics.raycast({ x, 5, z }, { x, -5, z })
        local material = i % 2 == 0 and "red.material" or "green.material"
        cir.decal.add(hit.position, hit.normal, { material = material })
    end"""
    bare = studio.shoot(crates, ABOVE, UNLIT, size=(16, 16))
    shot = studio.shoot(
        crates, ABOVE, UNLIT, size=(16, 16), script=script(update=shoot_ten), frames=250
    )

    assert shot.stats["triangles"] - bare.stats["triangles"] >= 2 * 512
    assert shot.stats["draw_calls"] == bare.stats["draw_calls"] + 2

    # Taking a picture allocates.
    stats = studio.release.new_folder() / "stats.json"
    flags = "--headless", "--size", "16x16", "--frames", 250, "--render-config", UNLIT
    studio.release("run", studio.project.root, *flags, "--stats", stats)
    assert json.loads(stats.read_text())["heap_allocations"] == 0

    unseen = studio.release.simulate("run", studio.project.root, frames=250)
    assert unseen.stats["state_hash"] == shot.stats["state_hash"]


def test_a_load_leaves_no_marks_but_keeps_components(studio, tmp_path):
    studio.write(MATERIALS)
    add = 'cir.decal.add({ 2, 0, 0 }, { 0, 1, 0 }, { material = "red.material", size = { 1, 1 } })'
    scene, save = FLOOR + placed(-2, 0), tmp_path / "marked.save"
    shots = [
        studio.shoot(scene, ABOVE, UNLIT, script=script(init=add), flags=[flag, save])
        for flag in ("--save", "--load")
    ]
    assert [shot.color_at((2, 0, 0)) for shot in shots] == [(255, 0, 0), (255, 255, 255)]
    assert [shot.color_at((-2, 0, 0)) for shot in shots] == [(255, 0, 0)] * 2


def test_the_manuals_examples_draw_what_it_says(studio):
    manual = (ROOT / "docs" / "decals.md").read_text()
    studio.write(files_in("decals.md"))
    studio.write(dict(re.findall(r"^```lua\n-- (\w+\.lua)\n(.*?)^```", manual, re.M | re.S)))
    studio.write({"project.sjson": 'level = "start.level" script = "main.lua"'})
    size = (320, 240)
    frame = studio.release.draw("run", studio.project.root, "--size", "320x240", "--validate")
    assert frame.log == ""

    def brightness(point):
        camera = Camera((0, 2, 4), (0, 2 - 0.36397, 3))
        return sum(frame.picture.getpixel(camera.pixel_of(point, size)))

    for point in (0, 1, -1), (1.5, 1, -1):
        assert brightness(point) < 0.7 * brightness((-2, 1, -1))
    for point in (1.04, 0, 1), (0, 0, 1), (-1.5, 0, 0.5):
        assert brightness(point) < 0.9 * brightness((2, 0, 0))
