"""Frames that users write: render_configs and their own shaders, by the pixels that they give."""

import pytest
from harness import BLACK, BLUE, CYAN, GREEN, RED, WHITE, assert_color, assert_error, srgb
from PIL import Image

INVERTING_CONFIG = """\
settings = { invert = true }                  // the variable render.invert
global_resources = [
    { name = "depth" type = "render_target" depends_on = "back_buffer" w_scale = 1 h_scale = 1
      format = "D24S8" hint_needs_clearing = true }
    { name = "scene" type = "render_target" depends_on = "back_buffer" w_scale = 1 h_scale = 1
      format = "R16G16B16A16" hint_needs_clearing = true }
]
layer_configs = {
    default = [
        { name = "unlit" render_targets = "scene" depth_stencil_target = "depth"
          sort = "FRONT_BACK" }
        { name = "post" resource_generator = "finish" profiling_scope = "post" }
    ]
}
resource_generators = {
    finish = { modifiers = [
        { type = "branch" if = "invert"
          then = [ { type = "fullscreen_pass" shader = "invert.frag"
                     inputs = { source = "scene" } outputs = ["back_buffer"] } ]
          else = [ { type = "fullscreen_pass" shader = "copy.frag"
                     inputs = { source = "scene" } outputs = ["back_buffer"] } ] }
    ] }
}
viewports = { default = { layer_config = "default" resources = [] } }
"""

CAMERA = '{ name = "camera" position = [0 0 3] camera = {} }'


def fragment(value, declarations=""):
    return f"""#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
{declarations}
void main() {{ color = {value}; }}
"""


def cube(material, keys="", mesh_keys=""):
    mesh = f'model = "core/models/cube" material = "{material}" {mesh_keys}'
    return f"{{ {keys} mesh = {{ {mesh} }} }}"


def write_game(project, config, entities="", script=None, **files):
    project.write(
        {
            "project.sjson": 'render_config = "frame.render_config" level = "start.level"'
            + (' script = "main.lua"' if script else ""),
            "frame.render_config": config,
            "start.level": f"entities = [ {CAMERA} {entities} ]",
            "red.material": "base_color = [1 0 0 1]",
            "blue.material": "base_color = [0 0 1 1]",
            "copy.frag": fragment("texture(source, uv)", "uniform sampler2D source;"),
            "invert.frag": fragment(
                "vec4(1.0 - texture(source, uv).rgb, 1.0)", "uniform sampler2D source;"
            ),
        }
        | ({"main.lua": script} if script else {})
        | {name.replace("_", "."): content for name, content in files.items()}
    )


def post_config(modifiers, resources="", kept="", settings=""):
    return f"""settings = {{ {settings} }} global_resources = [ {resources} ]
layer_configs = {{ all = [ {{ name = "post" resource_generator = "post" }} ] }}
resource_generators = {{ post = {{ modifiers = [ {modifiers} ] }} }}
viewports = {{ default = {{ layer_config = "all" resources = [ {kept} ] }} }}
"""


def fullscreen(shader, output, keys=""):
    return f'{{ type = "fullscreen_pass" shader = "{shader}" outputs = "{output}" {keys} }}'


def draw(cirrate, project, *arguments, **options):
    flags = ("--size", "64x64", "--validate", *arguments)
    frame = cirrate.draw("run", project.root, *flags, **options)
    assert frame.stats["validation_errors"] == 0, frame.log
    return frame


def test_a_setting_picks_the_branch(cirrate, project):
    write_game(project, INVERTING_CONFIG, cube("grey.material", "position = [0 0.5 0]"),
               grey_material="base_color = [1 0.25 0 1]")

    frame = draw(cirrate, project)
    assert_color(frame.picture, (32, 22), srgb(0, 0.75, 1))
    assert_color(frame.picture, (32, 42), WHITE)
    assert [entry["name"] for entry in frame.stats["passes"]] == ["unlit", "post"]
    assert (frame.stats["draw_calls"], frame.stats["triangles"]) == (2, 13)

    frame = draw(cirrate, project, "--set", "render.invert=false")
    assert_color(frame.picture, (32, 22), srgb(1, 0.25, 0))
    assert_color(frame.picture, (32, 42), BLACK)


def test_a_script_flips_a_branch_whether_or_not_it_is_drawn(cirrate, project):
    script = """return { update = function()
        cir.variable.set("render.invert", cir.time.tick() ~= 2)
    end }"""
    write_game(project, INVERTING_CONFIG, cube("red.material"), script)
    assert_color(draw(cirrate, project, frames=2).picture, (32, 32), RED)
    assert_color(draw(cirrate, project, frames=3).picture, (32, 32), CYAN)
    assert cirrate.simulate("run", project.root).log == ""


def test_uv_starts_at_the_top_left_and_samplers_blend_and_clamp(cirrate, project):
    config = post_config(
        fullscreen("uv.frag", "small")
        + fullscreen("copy.frag", "back_buffer", 'inputs = { source = "small" }'),
        '{ name = "small" format = "R16G16B16A16" width = 2 height = 2 }',
    )
    write_game(project, config, uv_frag=fragment("vec4(uv, 0, 1)"))
    picture = draw(cirrate, project).picture
    assert_color(picture, (0, 0), srgb(0.25, 0.25, 0))
    assert_color(picture, (63, 0), srgb(0.75, 0.25, 0))
    assert_color(picture, (0, 39), srgb(0.25, 39.5 / 64, 0))


def test_uniforms_take_settings_parameters_and_view_values_by_name(cirrate, project):
    config = post_config(
        fullscreen("show.frag?HALF=0.5", "back_buffer", "parameters = { steps = 2 }"),
        settings="tint = [0.5 0 0]",
    )
    shader = fragment(
        "vec4(tint.r, time * float(steps), target_size.x / 128.0 * HALF, 1)",
        "uniform Values { vec2 target_size; float time; int steps; vec3 tint; };",
    )
    write_game(project, config, show_frag=shader)
    frame = draw(cirrate, project, "--set", "render.tint=0.75,0,0", frames=6)
    assert_color(frame.picture, (5, 5), srgb(0.75, 0.2, 0.25))


def test_a_pass_can_sample_an_image_file(cirrate, project):
    keys = 'inputs = { source = { texture = "two.png" filter = "nearest" } }'
    two = Image.new("RGB", (2, 1))
    two.putdata([RED, GREEN])
    write_game(project, post_config(fullscreen("copy.frag", "back_buffer", keys)), two_png=two)
    picture = draw(cirrate, project).picture
    assert_color(picture, (31, 5), RED)
    assert_color(picture, (32, 5), GREEN)


def test_compute_fills_an_image_and_a_buffer(cirrate, project):
    paint = """#version 450
layout(local_size_x = 5, local_size_y = 7) in;
layout(r32f) writeonly uniform image2D canvas;
buffer Counter { uint painted; };
void main()
{
    if (all(lessThan(ivec2(gl_GlobalInvocationID), imageSize(canvas)))) {
        imageStore(canvas, ivec2(gl_GlobalInvocationID), vec4(0.5));
        atomicAdd(painted, 1);
    }
}
"""
    show = fragment(
        "vec4(texture(canvas, uv).r, painted == 64 * 64, 0, 1)",
        "uniform sampler2D canvas; readonly buffer Counter { uint painted; };",
    )
    names = '{ canvas = "canvas" Counter = "counter" }'
    config = post_config(
        f'{{ type = "compute" name = "paint" shader = "paint.comp" outputs = {names} }}'
        + fullscreen("show.frag", "back_buffer", f"inputs = {names}"),
        '{ name = "canvas" format = "R32F" }'
        '{ name = "counter" type = "buffer" size = 4 hint_needs_clearing = true }',
    )
    write_game(project, config, paint_comp=paint, show_frag=show)
    frame = draw(cirrate, project, frames=3)
    assert_color(frame.picture, (63, 63), srgb(0.5, 1, 0))
    assert [entry["name"] for entry in frame.stats["passes"]] == ["post", "paint"]


@pytest.mark.parametrize("hint", ["true", "false"])
def test_each_instance_of_a_viewport_keeps_its_own_contents(cirrate, project, hint):
    config = post_config(
        fullscreen("add.frag", "sum", 'inputs = { source = "history" }')
        + fullscreen("copy.frag", "history", 'inputs = { source = "sum" }')
        + fullscreen("copy.frag", "back_buffer", 'inputs = { source = "history" }'),
        '{ name = "sum" format = "R32F" }',
        f'{{ name = "history" format = "R32F" hint_needs_clearing = {hint} }}',
    )
    script = """return { draw = function()
        local instance = cir.time.tick() % 4 == 0 and 1 or 0
        local camera = cir.entity.find("camera")
        cir.render.world(cir.world.current(), camera, "default", { instance = instance })
    end }"""
    add = fragment("texture(source, uv) + 0.125", "uniform sampler2D source;")
    write_game(project, config, script=script, add_frag=add)
    assert_color(draw(cirrate, project, frames=7).picture, (9, 9), srgb(6 / 8, 0, 0))
    assert_color(draw(cirrate, project, frames=8).picture, (9, 9), srgb(2 / 8, 0, 0))


def test_a_later_view_draws_over_an_earlier_one(cirrate, project):
    config = """layer_configs = { all = [ { name = "unlit" render_targets = "back_buffer" } ] }
viewports = { main = { layer_config = "all" } overlay = { layer_config = "all" } }"""
    script = """return { draw = function()
        cir.render.world(cir.world.current(), cir.entity.find("camera"), "main")
        cir.render.world(cir.world.current(), cir.entity.find("far"), "overlay")
    end }"""
    entities = (
        cube("red.material")
        + cube("blue.material", "position = [101 0 0]")
        + '{ name = "far" position = [100 0 3] camera = {} }'
    )
    write_game(project, config, entities, script)
    picture = draw(cirrate, project).picture
    assert_color(picture, (32, 32), RED)
    assert_color(picture, (54, 32), BLUE)

    project.write({"main.lua": script.replace('"overlay"', '"overlya"')})
    assert_error(draw(cirrate, project, status=1).log, "main.lua", 3, 'did you mean "overlay"')


@pytest.mark.parametrize("sort, on_top", [("FRONT_BACK", BLUE), ("BACK_FRONT", RED)])
def test_with_no_depth_target_the_sort_decides_what_shows(cirrate, project, sort, on_top):
    layer = f'{{ name = "unlit" render_targets = "back_buffer" sort = "{sort}" }}'
    config = f"""layer_configs = {{ all = [ {layer} ] }}
viewports = {{ default = {{ layer_config = "all" }} }}"""
    entities = "".join(
        cube(material, f"position = [0 0 {z}]")
        for material, z in [("blue.material", -1), ("red.material", 1), ("red.material", -2),
                            ("blue.material", -3)]
    )
    write_game(project, config, entities)
    assert_color(draw(cirrate, project).picture, (32, 32), on_top)


OWN_SHADER = """\
parameters = { level = 0.25 }
passes = [
    { layer = "unlit" fragment = "own.frag" }
    { layer = "outline" fragment = "broken.frag" }
]
"""

OWN_FRAGMENT = """\
#version 450
#include "core/shaders/frame.glsl"
#include "core/shaders/varyings.glsl"
layout(location = 0) out vec4 color;
uniform Material { float level; };
void main() { color = vec4(frame.time, level, vertex_custom.x, 1); }
"""


def write_own_shader(project):
    entities = cube("own.material", "position = [-1 0 0]", "custom = [1 0 0 0]") + cube(
        "own.material", "position = [1 0 0]", "custom = [0.5 0 0 0]"
    )
    write_game(project, INVERTING_CONFIG.replace("invert = true", "invert = false"), entities,
               own_shader=OWN_SHADER, own_frag=OWN_FRAGMENT, broken_frag="this is not GLSL",
               own_material='shader = "own.shader" level = 0.75')


def test_a_users_shader_gets_values_for_the_frame_the_material_and_the_object(cirrate, project):
    write_own_shader(project)
    frame = draw(cirrate, project, frames=6)
    assert_color(frame.picture, (10, 32), srgb(0.1, 0.75, 1))
    assert_color(frame.picture, (54, 32), srgb(0.1, 0.75, 0.5))
    assert frame.stats["draw_calls"] == 2


def test_a_pass_can_have_many_uniform_blocks_that_decide_branches(cirrate, project):
    write_own_shader(project)
    vertex = """#include "core/shaders/vertex.glsl"
uniform Swelling { float level; };
void main() { emit_vertex(position * (1 + level), normal); }"""
    blocks = "".join(f"uniform B{index} {{ vec4 unused{index}; float {name}; }};"
                     for index, name in enumerate(["level", "time", "camera_near"]))
    lit = f"""#include "core/shaders/lighting.glsl"
        #include "core/shaders/surface.glsl"
layout(location = 0) out vec4 color;
{blocks}
void main() {{ color = vec4(level, time, camera_near, shade(plain_surface()).r); }}"""
    project.write({"own.vert": vertex, "own.frag": lit,
                   "own.shader": OWN_SHADER.replace('"unlit"', '"unlit" vertex = "own.vert"')})
    assert_color(draw(cirrate, project, frames=12).picture, (25, 32), srgb(0.75, 0.2, 0.1))


def test_a_material_that_no_layer_draws_gets_a_warning(cirrate, project):
    write_own_shader(project)
    project.write({"own.shader": OWN_SHADER.replace('"unlit"', '"unlti"')})
    for log in cirrate("build", project.root).stderr, draw(cirrate, project).log:
        assert "own.shader:3:15: warning:" in log and 'did you mean "unlit"' in log


def test_a_pass_is_compiled_only_once_a_config_has_its_layer(cirrate, project):
    write_own_shader(project)
    cirrate("build", project.root)

    config = (project / "frame.render_config").read_text()
    project.write({"frame.render_config": config.replace('"unlit"', '"outline"')})
    assert_error(cirrate("build", project.root, status=1).stderr, "broken.frag", 1)
    assert_error(draw(cirrate, project, status=1).log, "broken.frag", 1)


@pytest.mark.parametrize(
    "declaration, value, mentions",
    [
        ("uniform Material { float levle; };", "levle", 'did you mean "level"'),
        ("uniform Material { vec2 level; };", "level.y", "is float"),
        ("uniform Material { int level; };", "level", "holds 0.75"),
        ("uniform View { float camera_position; };", "camera_position", "is vec3"),
        ("layout(location = 9) in float level;", "level", "writes nothing there"),
        ("layout(location = 0) in vec2 uv;", "uv.x", "writes vec3"),
        ("uniform sampler2D skin;", "texture(skin, vec2(0)).r", '"skin"'),
        ("layout(constant_id = 0) const bool invert = false;", "invert", "uniform block"),
    ],
)
def test_build_and_run_both_find_what_nothing_provides(
    cirrate, project, declaration, value, mentions
):
    write_own_shader(project)
    shader = f"""layout(location = 0) out vec4 color;
{declaration}
void main() {{ color = vec4({value}); }}"""
    project.write({"own.frag": shader})
    assert_error(cirrate("build", project.root, status=1).stderr, "own.frag", 2, mentions)
    assert_error(draw(cirrate, project, status=1).log, "own.frag", 2, mentions)
