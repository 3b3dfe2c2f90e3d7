"""The lights of each format, as physical ones."""

from map_play import hall, play, start
from mapping import box, entity, room, world
from PIL import Image

QUAKE_3 = "// Format: Quake3\n"


def test_a_sky_alone_leaves_no_room_black(cirrate, project):
    text = world(room((-512, -256, 0), (512, 256, 512), top="sky1")) + start()
    play(cirrate, project, text, """
        test.between(find("worldspawn"):get("baked_light.minimum_light").x, 0.2, 0.4)""")


def test_a_sky_that_cannot_be_seen_asks_for_no_bake(cirrate, project):
    text = hall(start(), brushes=box((-16, -16, 528), (16, 16, 544), "sky1"))
    play(cirrate, project, text, 'test.check(not find("worldspawn"):has("baked_light"))')


def test_fill_light_from_the_sky_leaves_its_look_alone(cirrate, project):
    walls = room((-512, -256, 0), (64, 256, 128), "sky1", bottom="stone")
    text = world(walls, _sunlight2=256, _sunlight2_color=(255, 0, 0), _minlight=0) + start()
    project.write({"a.map": text, "textures/stone.material": ""})
    picture = cirrate.draw("view", project / "a.map", "--size", "32x32").picture

    sky, floor = picture.getpixel((16, 1)), picture.getpixel((16, 30))
    assert sky[2] > sky[0]
    assert floor[0] > 2 * floor[2]


def test_quake_3s_lights_are_four_times_their_lightmaps(cirrate, project):
    text = QUAKE_3 + hall(
        start(),
        entity("light", origin=(0, 0, 128), light=100, scale=2, tags="lamp", targetname="steady"),
        entity("light", origin=(0, 0, 128), target="aim", radius=112, tags="spot"),
        entity("info_null", origin=(0, 0, 0), targetname="aim"),
        ambient=64, _color=(1, 0, 1),
    )
    log = play(cirrate, project, text, """
        test.near(find("worldspawn"):get("baked_light.minimum_light"), { 1, 0, 1 })

        -- Where the game's lightmap would hold 32, which shows a texture at half its brightness.
        local lamp, metres = cir.entity.all_tagged("lamp")[1], math.sqrt(200 * 7500 / 32) / 32
        test.near(lamp:get("light.intensity") / (math.pi * metres ^ 2), 0.5 ^ 1.7, 0.005)
        test.check(not lamp:has("script"))
        test.near(cir.entity.all_tagged("spot")[1]:get("light.outer_angle"), 45)""")
    assert log == ""


def test_sources_lights_have_a_colour_and_a_brightness_in_one_key(cirrate, project):
    text = hall(
        start(),
        entity("light_spot", _light=(255, 0, 0, 510), _cone=50, _inner_cone=20, targetname="spot"),
        entity("light_environment", _light=(0, 255, 0, 255), _ambient=(0, 0, 255, 51), tags="day"),
    )
    log = play(cirrate, project, text, """
        local spot, day = find("spot"), cir.entity.all_tagged("day")[1]
        test.near(spot:get("light.color"), { 1, 0, 0 })
        test.near(spot:get("light.intensity"), 2 * math.pi * (100 / 32) ^ 2, 0.01)
        test.near({ spot:get("light.inner_angle"), spot:get("light.outer_angle") }, { 20, 50 })

        test.equal(day:get("light.type"), "directional")
        test.near(day:get("light.intensity"), math.pi)
        test.near(day:get("sky.zenith"), { 0, 0, 0.2 })""")
    assert log == ""


SCRIPT = """
textures/base/dusk {
    surfaceparm sky
    q3map_surfacelight 85.3333
    q3map_lightRGB 0 0 0.5
    q3map_sun 2 0 0 64 90 30
    { map textures/base/green.png }
}
textures/base/panel {
    q3map_surfacelight 5000
    { map textures/base/green.png }
}"""


def test_quake_3s_scripts_give_a_sun_a_sky_and_lamps_by_their_area(cirrate, project):
    walls = room((-512, -256, 0), (512, 256, 512), top="base/dusk")
    panels = [box((x, 0, 0), (x + 32, side, 8), top="base/panel")
              for x, side in ((0, 16), (64, 64))]
    files = {"scripts/base.shader": SCRIPT,
             "textures/base/green.png": Image.new("RGB", (4, 4), (0, 100, 0))}
    log = play(cirrate, project, QUAKE_3 + world(walls, *panels) + start(), """
        test.near(find("sun"):forward(), { 0, -0.5, math.sqrt(0.75) })
        test.near(find("sun"):get("light.color") * find("sun"):get("light.intensity"),
                  { math.pi, 0, 0 })
        test.near(find("worldspawn"):get("sky.zenith"), { 0, 0, 1 })

        local lamps = cir.entity.all_tagged("light")
        table.sort(lamps, function(a, b) return a:position().x < b:position().x end)
        test.equal(#lamps, 2)
        test.near(lamps[1]:position(), { 0.5, 10 / 32, -0.25 })
        test.near(lamps[1]:get("light.color"), { 0.13, 1, 0.13 }, 0.01)
        test.near(lamps[2]:get("light.intensity") / lamps[1]:get("light.intensity"), 4)""",
               files=files)
    assert log == ""
