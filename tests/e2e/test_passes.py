"""Mips, layers, MSAA, stencil, buffers, history and jobs: docs/passes.md, by the pixels."""

import json
import subprocess

import pytest
from frames import CONFIG, SHADERS, config, copy, draw, fill, fragment, shoot, target
from harness import BLACK, BLUE, GREEN, ROOT, WHITE, assert_color, assert_error, files_in, srgb
from studio import box, linear

MIDDLE = (16, 16)
LEFT_HALF = box((-1, 0, 0), (2, 4, 1), "red.material")


def bands(expressions, declarations):
    """A shader that gives each of the expressions an upright band of the picture."""
    colors = ", ".join(f"vec4({expression})" for expression in expressions)
    return fragment(f"vec4[]({colors})[int(uv.x * {len(expressions)}.0)]", declarations)


def assert_bands(shot, *expected):
    """`expected` are linear colours, or greys."""
    assert shot.log == ""
    for i, color in enumerate(expected):
        x = int((i + 0.5) * shot.picture.width / len(expected))
        channels = color if isinstance(color, tuple) else [color] * 3
        assert_color(shot.picture, (x, 16), srgb(*channels))


def finish(**inputs):
    keys = " ".join(f"{name} = {json.dumps(source)}" for name, source in inputs.items())
    return draw("bands.frag", "back_buffer", f"inputs = {{ {keys} }}")


def compute(shader, keys):
    return f'{{ type = "compute" shader = "{shader}" {keys} }}'


def clear(output, value=None):
    keys = "" if value is None else f"value = [{value}]"
    return f'{{ type = "clear" outputs = ["{output}"] {keys} }}'


def transfer(source, output):
    return f'{{ type = "copy" input = "{source}" output = "{output}" }}'


def mipmaps(name):
    return f'{{ type = "mipmaps" target = "{name}" }}'


def swap(one, other):
    return f'{{ type = "swap" resources = ["{one}" "{other}"] }}'


def job(run, output, keys=""):
    return f'{{ type = "job" run = {{ {run} }} output = "{output}" {keys} }}'


def buffer(name, size, keys='type = "buffer"'):
    return f'{{ name = "{name}" size = {size} {keys} }}'


def test_the_manuals_frames_draw_what_it_says(studio):
    manual = files_in("passes.md")
    shot = shoot(studio, manual["average.render_config"], LEFT_HALF)
    assert_bands(shot, (0.5, 0, 0), (0.5, 0, 0))

    shot = shoot(studio, manual["backdrop.render_config"], LEFT_HALF, manual)
    assert_bands(shot, (1, 0, 0), (0, 0, 1))

    # The edge runs down the middle of column 16, and the standard samples lie two on each side.
    halfway = box((-1 + 1 / 32, 0, 0), (2, 4, 1), "red.material")
    picture = shoot(studio, manual["smooth.render_config"], halfway).picture
    for x, red in (15, 1), (16, 0.5), (17, 0):
        assert_color(picture, (x, 16), srgb(red, 0, 0))


def test_passes_read_and_write_single_mip_levels(studio):
    files = {
        "half.frag": fragment("texture(source, uv) * 0.5", "uniform sampler2D source;"),
        "where.frag": fragment(
            "vec4(target_mip / 4.0, target_size.x / 8.0, 0, 1)",
            "uniform Target { float target_mip; vec2 target_size; };",
        ),
        "bands.frag": bands(
            [f"textureLod(all_levels, uv, {level}.0)" for level in range(5)]
            + ["textureLod(some, uv, 0.0)", "textureLod(some, uv, 9.0)"],
            "uniform sampler2D all_levels; uniform sampler2D some;",
        ),
    }
    modifiers = [
        fill("chain", "1 1 1 1"),
        draw("half.frag", "chain:1", 'inputs = { source = "chain:0" }'),
        draw("half.frag", "chain:2", 'inputs = { source = "chain:1" }'),
        draw("where.frag", "chain:3"),
        finish(all_levels="chain", some="chain:1-2"),
    ]
    text = config([target("chain", keys="width = 16 height = 16 mips = 5")], modifiers)
    assert_bands(shoot(studio, text, files=files), 1, 0.5, 0.25, (0.75, 0.25, 0), 0, 0.5, 0.25)


def test_a_view_too_small_for_a_named_level_still_draws(studio):
    modifiers = [fill("chain", "0 1 0 1"), mipmaps("chain"), copy("chain:6")]
    text = config([target("chain", keys='mips = "all"')], modifiers)
    assert_color(shoot(studio, text, size=(3, 1)).picture, (1, 0), GREEN)


def test_layers_and_faces_are_drawn_together_or_alone(studio):
    directions = ["1, 0, 0", "-1, 0, 0", "0, 1, 0", "0, -1, 0", "0, 0, 1", "0, 0, -1"]
    files = {
        "layer.frag": fragment(
            "vec4((target_layer + 1.0) / 8.0)", "uniform Target { float target_layer; };"
        ),
        "slices.comp": """#version 450
            layout(local_size_x = 2, local_size_y = 2) in;
            layout(rgba16f) uniform writeonly image2DArray slices;
            void main()
            {
                ivec3 texel = ivec3(gl_GlobalInvocationID);
                imageStore(slices, texel, vec4(0, texel.z / 4.0, 0, 1));
            }""",
        "bands.frag": bands(
            [f"textureLod(sky, vec3({direction}), 2.0)" for direction in directions]
            + ["texture(face, uv)", "texture(slices, vec3(uv, 2))", "texture(slices, vec3(uv, 0))"],
            "uniform samplerCube sky; uniform sampler2D face; uniform sampler2DArray slices;",
        ),
    }
    resources = [
        target("sky", keys='shape = "cube" width = 4 height = 4 mips = "all"'),
        target("slices", keys='shape = "array" layers = 3 width = 4 height = 4'),
    ]
    modifiers = [
        draw("layer.frag", "sky"),
        fill("sky:0:3", "1 0 0 1"),
        mipmaps("sky"),
        compute("slices.comp", 'outputs = { slices = "slices" }'),
        transfer("sky:1:3", "slices:0:0"),
        finish(sky="sky", face="sky:0:1", slices="slices"),
    ]
    shot = shoot(studio, config(resources, modifiers), files=files, size=(72, 32))
    red = (1, 0, 0)
    assert_bands(shot, 1 / 8, 2 / 8, 3 / 8, red, 5 / 8, 6 / 8, 2 / 8, (0, 0.5, 0), red)


def test_samples_can_be_read_singly_and_depth_resolves(studio):
    files = {
        "bands.frag": bands(
            [f"texelFetch(samples, ivec2(16, 16), {i})" for i in range(4)]
            + [f"texelFetch(depth, ivec2({x}, 16), 0).r < 1.0" for x in (4, 28)],
            "uniform sampler2DMS samples; uniform sampler2D depth;",
        )
    }
    resources = [
        target("samples", keys="samples = 4"),
        target("depths", "D32F", "samples = 4"),
        target("depth", "D32F"),
    ]
    layer = """{ name = "unlit" render_targets = "samples" depth_stencil_target = "depths"
                 resolve = { depths = "depth" } }"""
    text = config(resources, [finish(samples="samples", depth="depth")], layer)

    # Vulkan's four samples lie at x = 3/8, 7/8, 1/8 and 5/8 of a pixel; the mesh ends at 1/2.
    shot = shoot(studio, text, box((-1 + 1 / 32, 0, 0), (2, 4, 1), "white.material"), files)
    assert_bands(shot, 1, 0, 1, 0, 1, 0)


def test_stencil_operations_follow_their_masks(studio):
    def stencil(keys, depth_test="always"):
        tests = f'depth_stencil_target = "depth" depth_test = "{depth_test}" stencil = {{ {keys} }}'
        return fill("scene", "0 0 0 0", tests)

    files = {
        "bands.frag": bands(
            ["float(texture(marks, uv).r) / 255.0"] * 2 + ["texture(depth, uv).r"],
            "uniform usampler2D marks; uniform sampler2D depth;",
        )
    }
    layers = """{ name = "start" resource_generator = "start" }
        { name = "unlit" render_targets = "scene" depth_stencil_target = "depth"
          stencil = { reference = 255 pass = "replace" write_mask = 64 } }"""
    modifiers = [
        # Under the mesh 3 + 64 becomes 68, and beside it 3 becomes 2.
        stencil('test = "equal" reference = 64 read_mask = 64 '
                'pass = "increment" fail = "decrement"'),
        # The far plane is behind both, so 68 becomes 196 and 2 becomes 130.
        stencil('depth_fail = "invert" write_mask = 128', "less_equal"),
        draw("bands.frag", "back_buffer",
             'inputs = { marks = { resource = "depth" stencil = true } depth = "depth" }'),
    ]  # fmt: skip
    text = config([target("scene"), target("depth", "D24S8")], modifiers, layers)
    start = f'start = {{ modifiers = [ {clear("depth", "0.5 3")} ] }} post = {{'
    third = box((-1, 0, 0), (4 / 3, 4, 1), "red.material")
    shot = shoot(studio, text.replace("post = {", start), third, files)
    assert_bands(shot, 196 / 255, 130 / 255, 0.5)


def test_clear_and_copy_scale_convert_and_move_buffers(studio):
    files = {
        "count.comp": """#version 450
            layout(local_size_x = 4) in;
            buffer Numbers { float numbers[4]; };
            void main() { numbers[gl_LocalInvocationID.x] = gl_LocalInvocationID.x / 4.0; }""",
        "bands.frag": bands(
            ["texelFetch(small, ivec2(0), 0)", "texture(plain, uv)", "texture(far, uv).r"]
            + ["texelFetch(texels, 3).r", "copied[2]", "wiped[2]"],
            """uniform sampler2D small; uniform sampler2D plain; uniform sampler2D far;
            uniform samplerBuffer texels;
            readonly buffer Copied { float copied[4]; };
            readonly buffer Wiped { float wiped[4]; };""",
        ),
    }
    resources = [
        target("ramp", keys="width = 4 height = 4"),
        target("small", "R8G8B8A8", "width = 2 height = 2"),
        target("plain"),
        target("far", "D32F"),
        buffer("texels", 16, 'type = "texel_buffer" format = "R32F"'),
        buffer("copied", 16),
        buffer("wiped", 16),
    ]
    modifiers = [
        draw("uv.frag", "ramp"),
        transfer("ramp", "small"),
        clear("plain", "0.25 0.5 1 1"),
        clear("far"),
        compute("count.comp", 'outputs = { Numbers = "texels" }'),
        transfer("texels", "copied"),
        transfer("texels", "wiped"),
        clear("wiped"),
        finish(
            small="small", plain="plain", far="far", texels="texels", Copied="copied", Wiped="wiped"
        ),
    ]
    shot = shoot(studio, config(resources, modifiers), files=files)
    assert_bands(shot, (0.25, 0.25, 0), (0.25, 0.5, 1), 1, 0.75, 0.5, 0)


def test_a_swap_makes_a_history_and_keep_shares_one_among_views(studio):
    script = """return { draw = function()
        for left = 0, 1 do
            local options = { area = { left / 2, 0, 0.5, 1 } }
            cir.render.world(cir.world.current(), cir.entity.find("camera"), "default", options)
        end
    end }"""
    files = {
        "next.frag": fragment("texture(source, uv) + 1.0 / 16.0", "uniform sampler2D source;"),
        "bands.frag": bands(
            ["texture(own, uv).r", "texture(common_to_all, uv).r"],
            "uniform sampler2D own; uniform sampler2D common_to_all;",
        ),
    }
    modifiers = [
        draw("next.frag", "now", 'inputs = { source = "before" }'),
        fill("tally", "0.0625 0 0 0", 'blend = "add"'),
        finish(own="now", common_to_all="tally"),
        swap("now", "before"),
    ]
    tally = target("tally", keys="width = 1 height = 1 keep = true")
    text = config([tally], modifiers, kept=[target("now"), target("before")])
    shot = shoot(studio, text, files=files, script=script, frames=3)
    assert_bands(shot, 3 / 16, 5 / 16, 3 / 16, 6 / 16)


def test_a_chain_of_unlike_targets_shares_memory_and_keeps_its_values(studio):
    formats = ["R32G32B32A32F", "R16G16B16A16", "R11G11B10F", "R32G32B32A32F", "R16G16B16A16"]
    resources = [target("held")]
    resources += [target(f"t{i}", name, f"w_scale = {1 + i % 2}") for i, name in enumerate(formats)]
    modifiers = [fill("held", "0 0.5 0 1"), fill("t0", "0.25 0 1 1")]
    modifiers += [copy(f"t{i}", f"t{i + 1}") for i in range(4)]

    # A pass that leaves gaps must not show what the last user of the memory left there.
    resources += [target("gaps")]
    modifiers += [draw("gaps.frag", "gaps"), finish(held="held", last="t4", gaps="gaps")]
    files = {
        "gaps.frag": fragment("vec4(1); if (uv.y > 0.25) discard"),
        "bands.frag": bands(
            ["texture(held, uv)", "texture(last, uv)", "texture(gaps, uv)"],
            "uniform sampler2D held; uniform sampler2D last; uniform sampler2D gaps;",
        ),
    }
    shot = shoot(studio, config(resources, modifiers), files=files, size=(96, 64))
    assert_color(shot.picture, (16, 40), srgb(0, 0.5, 0))
    assert_color(shot.picture, (48, 40), srgb(0.25, 0, 1))
    assert_color(shot.picture, (80, 40), BLACK)
    assert_color(shot.picture, (80, 4), WHITE)
    assert shot.stats["target_bytes_saved"] >= 96 * 64 * 16


def test_blue_noise_has_every_level_and_no_clumps(studio):
    modifiers = [job('type = "blue_noise"', "noise"), copy("noise")]
    text = config([target("noise", "R8", "width = 32 height = 32 keep = true")], modifiers)
    picture = shoot(studio, text).picture
    values = {(x, y): linear(picture.getpixel((x, y))[0]) for x in range(32) for y in range(32)}
    assert sorted(values.values()) == pytest.approx([i / 1024 for i in range(1024)], abs=0.01)

    # Of 64 texels picked at random, about 8 pairs would be neighbours.
    darkest = {place for place, value in values.items() if value < 1 / 16}
    assert not any(((x + 1) % 32, y) in darkest or (x, (y + 1) % 32) in darkest for x, y in darkest)


def test_the_manuals_job_fills_an_image_from_a_plugin(cirrate, project):
    def frame(format):
        modifiers = [job('type = "ramp" top = 0.5', "ramp"), copy("ramp")]
        return config([target("ramp", format)], modifiers)

    settings = f'plugins = ["ramp.so"] render_config = "{CONFIG}"'
    project.write(files_in("passes.md") | SHADERS)
    project.write({"project.sjson": settings, CONFIG: frame("R32F")})
    flags = ["-shared", "-fPIC", "-DCGLM_ALL_UNALIGNED"]
    flags += ["-I", ROOT / "include", "-I", cirrate.program.parents[1] / "include"]
    subprocess.run(["cc", *flags, "ramp.c", "-o", "ramp.so"], cwd=project.root, check=True)

    run = ("run", project.root, "--size", "32x32", "--validate")
    picture = cirrate.draw(*run).picture
    for y in 0, 16, 31:
        assert_color(picture, (5, y), srgb(0.5 * (1 - y / 32), 0, 0))
    assert json.loads(cirrate("graph", project / CONFIG, "--json").stdout)["bytes"] > 0

    project.write({CONFIG: frame("R8")})
    failed = cirrate.draw(*run, status=1)
    assert_error(failed.log, CONFIG, 4, "a ramp needs the format R32F")
    assert_color(failed.picture, MIDDLE, BLACK)


def test_a_count_of_samples_that_the_device_lacks_falls_back(studio):
    resources = [target("samples", keys="samples = 64"), target("scene")]
    modifiers = [fill("samples", "0 0 1 1", 'resolve = { samples = "scene" }'), copy("scene")]
    assert_color(shoot(studio, config(resources, modifiers)).picture, MIDDLE, BLUE)


A = target("a")
FOUR = target("a", keys="samples = 4")
MIPS = target("a", keys="mips = 3")
DEPTH = target("b", "D32F")

# Two resources, on lines 2 and 3; a modifier, on line 6; the line at fault; and what is said.
FAULTS = [
    (target("a", keys="mips = 0"), "", "", 2, "whole number"),
    (target("a", keys="width = 4 height = 4 mips = 4"), "", "", 2, "too small"),
    (target("a", keys='shape = "array"'), "", "", 2, '"layers"'),
    (target("a", keys='shape = "cube" width = 4 height = 8'), "", "", 2, "is a cube"),
    (target("a", keys='shape = "array" layers = 99 mips = 3'), "", "", 2, "at most 256"),
    (target("a", keys="samples = 3"), "", "", 2, "power of two"),
    (target("a", keys="samples = 4 mips = 2"), "", "", 2, "cannot have mips"),
    (target("a", keys="keep = true"), "", "", 2, "views of every size"),
    (A, buffer("b", 16, 'type = "texel_buffer"'), "", 3, '"format"'),
    (MIPS, "", fill("a:3", "0 0 0 0"), 6, 'there is no "a:3"'),
    (MIPS, "", fill("a:top", "0 0 0 0"), 6, "names no part"),
    (MIPS, "", fill("a:0-1", "0 0 0 0"), 6, "one mip level at a time"),
    (MIPS, "", copy("a", "a:1"), 6, "its own target"),
    (A, "", mipmaps("a"), 6, "no levels to fill"),
    (A, "", transfer("a", "back_buffer"), 6, "can only be drawn to"),
    (A, DEPTH, transfer("a", "b"), 6, "same format"),
    (A, buffer("b", 16), transfer("a", "b"), 6, "only to a buffer"),
    (FOUR, target("b"), transfer("a", "b"), 6, '"resolve"'),
    (FOUR, target("b", "R8"), fill("a", "0 0 0 0", 'resolve = { a = "b" }'), 6, "same format"),
    (A, target("b"), fill("a", "0 0 0 0", 'resolve = { a = "b" }'), 6, 'several "samples"'),
    (FOUR, target("b"), fill("b", "0 0 0 0", 'resolve = { a = "b" }'), 6, "each key"),
    (FOUR, DEPTH, fill("a", "0 0 0 0", 'depth_stencil_target = "b"'), 6, 'same "samples"'),
    (A, "", fill("a", "0 0 0 0", 'stencil = { pass = "zero" }'), 6, "depth_stencil_target"),
    (A, DEPTH, fill("a", "0 0 0 0", 'depth_stencil_target = "b" stencil = { test = "less" }'), 6,
     "has no stencil"),
    (A, DEPTH, draw("copy.frag", "a", 'inputs = { source = { resource = "b" stencil = true } }'), 6,
     "has no stencil"),
    (A, target("b", "D24S8"),
     draw("copy.frag", "a",
          'depth_stencil_target = "b" inputs = { source = { resource = "b" stencil = true } }'),
     6, "samples the stencil"),
    (A, target("b"), swap("a", "b"), 6, "keep = true"),
    (A, "", '{ type = "swap" resources = ["a"] }', 6, "two"),
    (A, "", '{ type = "clear" outputs = ["a"] value = "red" }', 6, "a number"),
    (A, "", job('type = "blue_nose"', "a"), 6, 'did you mean "blue_noise"'),
    (A, DEPTH, job('type = "blue_noise"', "b"), 6, "the CPU cannot fill"),
    (FOUR, "", copy("a"), 6, "sampler2DMS"),
    (target("a", keys='shape = "cube" width = 4 height = 4'), "", copy("a"), 6, "samplerCube"),
]  # fmt: skip


def test_each_fault_is_an_error_at_its_line(cirrate, project):
    project.write(SHADERS | {"project.sjson": ""})
    for i, (first, second, modifier, _, _) in enumerate(FAULTS):
        modifiers = [fill("a", "1 0 0 1"), modifier, fill("back_buffer", "1 0 0 1")]
        project.write({f"{i}.render_config": config([first, second], modifiers)})

    log = cirrate("build", project.root, status=1).stderr
    for i, (*_, line, mention) in enumerate(FAULTS):
        assert_error(log, f"{i}.render_config", line, mention)
