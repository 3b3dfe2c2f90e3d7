"""Procedural textures. Most tests put the images on the screen in a row, texel for pixel."""

import json
from statistics import mean

import pytest
from PIL import Image, ImageChops, ImageStat

from harness import BLUE, GREEN, RED, ROOT, assert_color, assert_error, files_in, is_near, srgb
from remote import serve
from studio import NO_SKY, Camera, aimed, box, linear

SIDE = 64
STOCK = sorted(path.stem for path in (ROOT / "core/textures").glob("*.procedural"))


def pattern(body, uniforms=""):
    block = f"uniform Values {{ {uniforms} }};" if uniforms else ""
    return f"""{block}
        Texel pattern(vec2 uv) {{ Texel texel = plain_texel(); {body} return texel; }}"""


def viewer(names, level=0):
    """A project that shows one mip level of each image."""
    inputs = " ".join(f'image{i} = {{ texture = "{name}" }}' for i, name in enumerate(names))
    samplers = "".join(f"uniform sampler2D image{i};" for i in range(len(names)))
    reads = "".join(
        f"if (at.x / {SIDE} == {i}) color = texelFetch(image{i}, at % {SIDE} >> {level}, {level});"
        for i in range(len(names))
    )
    return {
        "project.sjson": 'level = "start.level" render_config = "row.render_config"',
        "start.level": "entities = [ { camera = {} } ]",
        "row.frag": f"""{samplers} layout(location = 0) out vec4 color;
            void main() {{ ivec2 at = ivec2(gl_FragCoord); color = vec4(0); {reads} }}""",
        "row.render_config": f"""
            layer_configs = {{ default = [ {{ name = "row" resource_generator = "row" }} ] }}
            resource_generators = {{ row = {{ modifiers = [ {{ type = "fullscreen_pass"
                shader = "row.frag" inputs = {{ {inputs} }} outputs = ["back_buffer"] }} ] }} }}
            viewports = {{ default = {{ layer_config = "default" }} }}""",
    }


@pytest.fixture
def show(cirrate, project):
    """Gives the images as the very first frame shows them."""

    def images(files, *names, level=0):
        project.write(files | viewer(names, level))
        size = f"{SIDE * len(names)}x{SIDE}"
        frame = cirrate.draw("run", project.root, "--size", size, "--validate", frames=1)
        assert frame.log == "" and frame.stats["validation_errors"] == 0
        return [frame.picture.crop((SIDE * i, 0, SIDE * (i + 1), SIDE)) for i in range(len(names))]

    return images


def own(body, keys="", uniforms=""):
    return {
        "a.procedural": f'pattern = "a.glsl" size = {SIDE} {keys}',
        "a.glsl": pattern(body, uniforms),
    }


def stock(name, keys=""):
    return f'extend = "core/textures/{name}.procedural" size = {SIDE} {keys}'


def values(image, point):
    return [linear(channel) for channel in image.getpixel(point)]


def difference(first, second):
    return mean(ImageStat.Stat(ImageChops.difference(first, second)).mean)


def test_each_image_holds_what_the_pattern_gave(show):
    body = """texel.color = paint; texel.occlusion = 0.75; texel.roughness = 0.5;
        texel.metallic = is_metal && kind == 1 ? 0.25 : 0.0; texel.height = uv.y;"""
    keys = """depth = 0 parameters = { paint = [0.5 0.2 0.002] is_metal = true
        kind = { choices = ["tin" "iron"] default = "iron" } }"""
    files = own(body, keys, "vec3 paint; bool is_metal; int kind;")
    color, data, height = show(files, "a.procedural", "a.procedural?data", "a.procedural?height")

    # Eight linear bits would round the blue to 0.004, which is twice as bright.
    assert_color(color, (5, 5), srgb(0.5, 0.2, 0.002), 1)
    assert_color(data, (5, 5), srgb(0.75, 0.5, 0.25), 1)
    for row in (0, 16, 63):
        assert_color(height, (5, row), srgb((row + 0.5) / SIDE, 0, 0), 1)


def test_mip_levels_average_light_and_survive_nan(show):
    body = """texel.color = vec3(int(gl_FragCoord.x) & 1); texel.height = texel.color.r;
        if (uv.x + uv.y < 0.02) { texel.height = uintBitsToFloat(0x7fc00000u); }"""
    color, height = show(own(body), "a.procedural", "a.procedural?height", level=6)
    assert_color(color, (0, 0), srgb(0.5, 0.5, 0.5))
    assert_color(height, (0, 0), srgb(0.5, 0, 0))


def test_normals_lean_away_from_a_rise_by_its_slope_in_metres(show):
    # A pyramid 0.75 m high and 2 m wide: its faces rise 3 in 4.
    body = "texel.height = 1.0 - 2.0 * max(abs(uv.x - 0.5), abs(uv.y - 0.5));"
    normals, data = show(
        own(body, "extent = 2 depth = 0.75"), "a.procedural?normal", "a.procedural?data"
    )
    faces = {(16, 32): (-0.6, 0), (48, 32): (0.6, 0), (32, 16): (0, 0.6), (32, 48): (0, -0.6)}
    for point, lean in faces.items():
        normal = [2 * value - 1 for value in values(normals, point)]
        assert normal == pytest.approx([*lean, 0.8], abs=0.025)

    # The next pyramid begins beyond the edge, so that is a valley.
    assert values(data, (32, 32))[0] > 0.98
    assert values(data, (0, 32))[0] < 0.8


def test_mortar_is_where_the_parameters_say_and_below_the_brick(show):
    # Bricks of 32 by 16 texels, with 4 of mortar between them.
    keys = """extent = 0.32 parameters = { columns = 2 rows = 4 mortar_width = 0.02 wear = 0
        variation = 0 brick_color = [0.5 0 0] second_color = [0.5 0 0] mortar_color = [0 0 0.5] }"""
    names = ("a.procedural", "a.procedural?height", "a.procedural?data")
    color, height, data = show({"a.procedural": stock("bricks", keys)}, *names)

    bricks, mortar = [], []
    for y in range(SIDE):
        for x in range(SIDE):
            is_mortar = (y + 2) % 16 < 4 or (x + 2 + 16 * (y // 16 % 2)) % 32 < 4
            red, _, blue = color.getpixel((x, y))
            assert (blue > red) == is_mortar, (x, y)
            (mortar if is_mortar else bricks).append((x, y))

    def reds(image, points):
        return [values(image, point)[0] for point in points]

    assert max(reds(height, mortar)) < min(reds(height, bricks))
    assert mean(reds(data, mortar)) < mean(reds(data, bricks)) - 0.1


def test_the_seed_alone_decides_the_noise_and_its_edges_meet(show):
    seeds = {"a": 1, "b": 1, "c": 2}
    files = {f"{name}.procedural": stock("noise", f"seed = {seed}") for name, seed in seeds.items()}
    first, same, other = show(files, *files)
    assert difference(first, same) == 0
    assert difference(first, other) > 15

    for image in (first, first.transpose(Image.Transpose.TRANSPOSE)):
        columns = [image.crop((x, 0, x + 1, SIDE)) for x in range(SIDE)]
        steps = [difference(columns[x - 1], columns[x]) for x in range(SIDE)]
        assert steps[0] < 1.5 * mean(steps[1:]) < difference(columns[0], columns[SIDE // 2])


def test_every_stock_pattern_carries_on_into_the_next_tile(show):
    """Red is how far a pattern differs from itself one tile along, and green how much it varies."""
    compare = """Texel here = inner(uv); Texel there = inner(uv + 1.0);
        texel.color.r = distance(here.color, there.color) + distance(here.height, there.height);
        texel.color.gb = vec2(here.color.g, 0.0);"""
    files = {"slope.glsl": pattern("texel.height = 0.4 * uv.x; texel.color.g = uv.x;")}
    glsl = {"plaster": "concrete", "earth": "grass"}
    for name in [*STOCK, "slope"]:
        inner = f"core/textures/{glsl.get(name, name)}.glsl" if name in STOCK else "slope.glsl"
        header = f'#define pattern inner\n#include "{inner}"\n#undef pattern\n'
        files[f"test_{name}.glsl"] = header + pattern(compare)
        base = stock(name) if name in STOCK else f"size = {SIDE}"
        files[f"{name}.procedural"] = f'{base} pattern = "test_{name}.glsl"'

    *images, slope = show(files, *(f"{name}.procedural" for name in [*STOCK, "slope"]))

    def share_that_differs(image):
        return mean(red > srgb(0.01)[0] for red, _, _ in image.getdata())

    assert share_that_differs(slope) == 1
    for name, image in zip(STOCK, images):
        # Rounding may move an edge across a texel or two.
        assert share_that_differs(image) < 0.005, name
        assert ImageStat.Stat(image).stddev[1] > 2, name


# With no blue, the tone mapper leaves these colours as they are.
RIDGES = """texel.color = uv.x < 0.5 ? vec3(0.5, 0.5, 0.0) : vec3(0.5, 0.0, 0.0);
    texel.height = 1.0 - abs(2.0 * uv.x - 1.0); texel.roughness = 1.0;"""
FACING = Camera((0, 0, 5), orthographic_height=4)


def test_a_material_takes_the_whole_set_at_its_real_size(studio):
    # Ridges 2 m apart, whose faces rise 3 in 4. The sun is square to those that face left.
    studio.write(own(RIDGES, "extent = 2 depth = 0.75"))
    common = 'mapping = "box" specular = 0 '
    studio.write(
        {
            "whole.material": common + 'textures = "a.procedural"',
            "half.material": common + 'textures = { image = "a.procedural" scale = [2 2] }',
        }
    )
    walls = box((0, 1, -0.5), (4, 2, 1), "whole.material")
    walls += box((0, -1, -0.5), (4, 2, 1), "half.material")
    sun = f"{{ {aimed((-0.6, 0, 0.8), (0, 0, 0))} light = {{ intensity = 2 }} }}"
    shot = studio.shoot(walls + sun + NO_SKY, FACING)
    assert shot.log == ""

    for y, period in ((1, 2), (-1, 1)):
        for start in (-period, 0):
            lit = [linear(value) for value in shot.color_at((start + period / 4, y, 0))]
            dim = [linear(value) for value in shot.color_at((start + period * 3 / 4, y, 0))]
            assert lit[1] > 0.9 * lit[0] and dim[1] < 0.1 * dim[0]
            assert dim[0] / lit[0] == pytest.approx(0.8**2 - 0.6**2, abs=0.04)


def test_a_set_implies_only_what_the_material_leaves_out(cirrate, project):
    material = """textures = { image = "a.procedural" scale = [2 2] } mapping = "box"
        metallic = 0.25 normal_texture = "" occlusion_texture = "b.procedural" """
    project.write(own("", "extent = 4 depth = 0.5") | {"b.procedural": stock("noise")})
    project.write({"project.sjson": "", "a.material": material})
    data = json.loads(cirrate("inspect", project / "a.material", "--json").stdout)["data"]

    numbers = {item["key"]: item["value"]["numbers"][0] for item in data["parameters"]}
    assert (numbers["metallic"], numbers["roughness"], numbers["height_scale"]) == (0.25, 1, 0.25)
    assert {item["slot"]: (item["texture"], item["u_row"][0]) for item in data["textures"]} == {
        "base_color_texture": ("a.procedural", 0.5),
        "metallic_roughness_texture": ("a.procedural?data", 0.5),
        "height_texture": ("a.procedural?height", 0.5),
        "normal_texture": ("", 1),
        "occlusion_texture": ("b.procedural?data", 1),
    }


def test_the_stock_materials_and_the_manuals_files_build_with_no_gpu(cirrate, project):
    materials = [f"core/materials/{name}.material" for name in STOCK if name != "noise"]
    level = "".join(box(material=name) for name in [*materials, "wall.material"])
    examples = ("wall.material", "yellow_bricks.procedural", "studs.procedural", "studs.glsl")
    project.write({name: files_in("textures.md")[name] for name in examples})
    project.write({"project.sjson": 'level = "a.level"', "a.level": f"entities = [ {level} ]"})

    no_driver = {"VK_ICD_FILENAMES": str(project / "none.json")}
    assert cirrate("build", project.root, **no_driver).stderr == ""
    assert cirrate.simulate("run", project.root, **no_driver).log == ""

    picture = cirrate.draw("view", project / "studs.procedural", "--size", "64x64").picture
    assert_color(picture, (32, 32), srgb(0.8, 0.5, 0.02), 25)


def test_edits_show_and_broken_ones_keep_the_last_image(cirrate, project):
    def keys(paint, size=SIDE):
        return f'pattern = "a.glsl" size = {size}\nparameters = {{ paint = {paint} }}'

    def glsl(expression):
        return pattern(f"texel.color = {expression}; texel.height = texel.color.b;", "vec3 paint;")

    project.write(viewer(["b.procedural", "b.procedural?height"]))
    project.write({"a.procedural": keys("[1 0 0]"), "b.procedural": 'extend = "a.procedural"'})
    project.write({"a.glsl": glsl("broken")})
    flags = ("--headless", "--paused", "--validate", "--size", f"{2 * SIDE}x{SIDE}")

    with serve(cirrate, "run", project.root, *flags) as remote:

        def shows(color, height=None):
            path = cirrate.new_folder() / "shot.png"
            remote("engine.screenshot", str(path))
            with Image.open(path) as picture:
                seen = [picture.getpixel((x, 5)) for x in (5, SIDE + 5)]
            return is_near(seen[0], color) and is_near(seen[1], height or (color[2], 0, 0))

        def edit(files, *colors):
            project.write(files, by_rename=True)
            remote.game.wait_until(lambda: shows(*colors), f"the colours {colors}")

        def spoil(name, text, color):
            since = len(remote.game.log())
            project.write({name: text}, by_rename=True)
            remote.game.wait_for_error(name, 2, since)
            assert shows(color)

        remote.game.wait_for_error("a.glsl", 2)
        edit({"a.glsl": glsl("paint")}, RED)
        edit({"a.procedural": keys("[0 0 1]", 2 * SIDE)}, BLUE)
        spoil("a.glsl", glsl("pain"), BLUE)
        edit({"a.glsl": glsl("paint.rbg")}, GREEN)
        spoil("a.procedural", keys("7"), GREEN)
        edit({"a.procedural": keys("[0 1 0]")}, BLUE)

        # One set goes, and then the other gains an image that it had not kept.
        edit(viewer(["a.procedural?height"] * 2), RED, RED)
        edit(viewer(["a.procedural", "a.procedural?height"]), BLUE)
        assert remote("engine.stats")["validation_errors"] == 0


BRICKS = 'extend = "core/textures/bricks.procedural"'

# Each file's mistake is on its second line.
MISTAKES = {
    "key.procedural": (f"{BRICKS}\nsead = 1", '"seed"'),
    "size.procedural": (f"{BRICKS}\nsize = 5000", "4096"),
    "name.procedural": (f"{BRICKS}\nparameters = {{ colums = 2 }}", '"columns"'),
    "range.procedural": (f"{BRICKS}\nparameters = {{ wear = 2 }}", "from 0 to 1"),
    "whole.procedural": (f"{BRICKS}\nparameters = {{ rows = 2.5 }}", "int"),
    "type.procedural": (f"{BRICKS}\nparameters = {{ brick_color = 1 }}", "vec3"),
    "base.procedural": ('\nextend = "core/textures/brick.procedural"', "bricks.procedural"),
    "cycle.procedural": ('\nextend = "cycle.procedural"', "itself"),
    "lost.procedural": ('\npattern = "lost.glsl"', "lost.glsl"),
    "syntax.glsl": (pattern("texel.colour = vec3(1);"), "colour"),
    "unbound.glsl": ("\n" + pattern("texel.height = rise;", "float rise;"), '"rise"'),
    "image.glsl": (
        "\nuniform sampler2D photo;" + pattern("texel.color = texture(photo, uv).rgb;"),
        '"photo"',
    ),
    "output.glsl": ("\nlayout(location = 3) out vec4 more;" + pattern("more = vec4(1);"), '"more"'),
    "part.material": ('\ntextures = "core/textures/bricks.procedural?normal"', "whole"),
    "kind.material": ('\ntextures = "wood.png"', ".procedural"),
    "slots.material": (
        'shader = "core/shaders/passes.shader"\ntextures = "core/textures/grid.procedural"',
        '"part"',
    ),
}


def test_a_build_names_each_mistake_at_its_line(cirrate, project):
    project.write({name: text for name, (text, _) in MISTAKES.items()})
    for name in MISTAKES:
        if name.endswith(".glsl"):
            project.write({f"{name}.procedural": f'pattern = "{name}"'})
    project.write({"project.sjson": "", "empty.procedural": ""})
    project.write({"hollow.procedural": 'pattern = "hollow.glsl"', "hollow.glsl": ""})

    log = cirrate("build", project.root, status=1).stderr
    for name, (_, mention) in MISTAKES.items():
        assert_error(log, name, 2, mention)
    assert_error(log, "empty.procedural", mentions='"pattern"')
    assert_error(log, "hollow.glsl", mentions="Texel pattern(vec2 uv)")
