"""What a render_config's extend, edits, conditions, repeats and settings do to the picture."""

import pytest
from harness import assert_error
from PIL import Image
from studio import Camera, linear

CAMERA = Camera((0, 0, 3))

HEAD = "#version 450\nlayout(location = 0) in vec2 uv; layout(location = 0) out vec4 color;\n"

# Each run of `mark` lights one of sixteen columns, so a picture says which modifiers ran.
MARK = (
    HEAD
    + """uniform Parameters { float column; };
void main() { color = vec4(int(uv.x * 16.0) == int(column) ? 1.0 : 0.0); }"""
)


def mark(column, keys=""):
    return f"""{{ type = "fullscreen_pass" shader = "mark.frag" outputs = ["marks"] blend = "add"
        parameters = {{ column = {column} }} {keys} }}"""


BASE = f"""
settings = {{ level = 2  glow = true  quality = {{ choices = ["low" "mid" "high"] }} }}
global_resources = [ {{ name = "marks" format = ["R8G8B8A8" "R16G16B16A16"] }} ]
layer_configs = {{ default = [
    {{ name = "marks" resource_generator = "marks" }}
    {{ name = "show" resource_generator = "show" }}
] }}
resource_generators = {{
    marks = {{ modifiers = [
        {mark(0, 'name = "first"')} {mark(1, 'name = "second"')} {mark(2, 'name = "third"')}
    ] }}
    show = {{ modifiers = [
        {{ type = "fullscreen_pass" name = "copy" shader = "core/shaders/copy.frag"
           uses = ["shown"] outputs = ["back_buffer"] }}
    ] }}
}}
input_sets = {{ shown = {{ source = "marks" }} }}
viewports = {{ default = {{ layer_config = "default" }} }}
"""


def shoot(studio, config, files=None, **options):
    own = 'extend = "base.render_config"\n' + config
    studio.write({"base.render_config": BASE, "own.render_config": own, "mark.frag": MARK})
    studio.write(files or {})
    return studio.shoot("", CAMERA, "own.render_config", size=(64, 8), **options)


def columns(shot):
    return [i for i in range(16) if shot.picture.getpixel((4 * i + 2, 4))[0] > 128]


def test_edits_insert_replace_and_remove_by_name(studio):
    config = f"""
    resource_generators = {{ extra = {{ modifiers = [ {mark(9)} ] }} }}
    edits = [
        {{ remove = "first" }}
        {{ replace = "second" with = {mark(5)} in = "marks" }}
        {{ insert = {{ name = "extra" resource_generator = "extra" }} before = "show" }}
        {{ insert = {{ name = "too_late" resource_generator = "marks" }} after = "show" }}
        {{ insert = {{ type = "repeat" count = 3 modifiers = [ {mark('"{2*n-2*i+9}"')} ] }}
           after = "third" }}
    ]"""
    assert columns(shoot(studio, config)) == [2, 5, 9, 11, 13, 15]


CONDITIONS = [
    '"!glow"',
    '"level > 2"',
    '"level <= 2"',
    '"quality == mid"',
    '["quality != low" "level"]',
    '"device.max_samples >= 4"',
    '"scene.sun_count"',
]


@pytest.mark.parametrize(
    "settings, expected",
    [({}, [2, 3, 4, 5, 10]), ({"glow": False, "level": 3, "quality": "high"}, [0, 1, 4, 5, 11])],
)
def test_conditions_pick_what_runs(studio, settings, expected):
    marks = " ".join(mark(i, f"if = {each}") for i, each in enumerate(CONDITIONS))
    config = f"""settings = {{ quality = "mid" }}
    resource_generators = {{ marks = {{ modifiers = [ {marks}
        {{ type = "branch" if = ["glow" "level == 2"] then = [ {mark(10)} ] else = [ {mark(11)} ] }}
    ] }} }}"""
    assert columns(shoot(studio, config, settings=settings)) == expected


def test_a_setting_picks_between_resources_in_play(studio):
    config = """global_resources = [ { type = "branch" if = "glow"
        then = [ { name = "marks" format = "R8G8B8A8" } ]
        else = [ { name = "marks" format = "R8" } ] } ]"""
    script = """return { draw = function()
        cir.variable.set("render.glow", cir.time.tick() < 3)
    end }"""
    before = shoot(studio, config, script=script, frames=1)
    after = shoot(studio, config, script=script, frames=5)
    assert before.picture.getpixel((2, 4))[:3] == (255, 255, 255)
    assert after.picture.getpixel((2, 4))[:3] == (255, 0, 0)


def test_glsl_sees_choices_textures_and_inputs_that_are_switched_off(studio):
    config = """
    settings = { quality = "high"  picture = { texture = "grey.png" usage = "data" } }
    global_resources = [ { name = "extra" format = "R8" if = "!glow" } ]
    input_sets = { shown = { extra = "extra" } }
    edits = [ { replace = "copy" with = {
        type = "fullscreen_pass" shader = "show.frag" uses = "shown" outputs = "back_buffer" } } ]
    """
    shader = """layout(constant_id = 100) const bool has_extra = true;
    uniform sampler2D extra; uniform sampler2D picture; uniform Settings { int quality; };
    void main() {
        float blue = has_extra ? texture(extra, uv).r : 0.25;
        color = vec4(quality / 4.0, texture(picture, uv).g, blue, 1.0);
    }"""
    Image.new("RGB", (4, 4), (191, 191, 191)).save(studio.project.root / "grey.png")
    pixel = shoot(studio, config, {"show.frag": HEAD + shader}).picture.getpixel((9, 4))
    assert [linear(channel) for channel in pixel[:3]] == pytest.approx([0.5, 0.75, 0.25], abs=0.02)


def test_what_the_device_lacks_is_branched_round_or_names_its_line(studio):
    # No device has work groups of 65,536, or that many samples.
    shader = """#version 450
        layout(local_size_x = 256, local_size_y = 256) in;
        layout(rgba8) uniform image2D marks;
        void main() { imageStore(marks, ivec2(0), vec4(1.0)); }"""
    config = """edits = [ { after = "third" insert =
        { type = "compute" shader = "huge.comp" outputs = { marks = "marks" } %s } } ]"""
    guarded = config % 'if = "device.max_samples >= 65536"'
    assert columns(shoot(studio, guarded, {"huge.comp": shader})) == [0, 1, 2]

    studio.write({"own.render_config": 'extend = "base.render_config" ' + config % ""})
    run = "run", studio.project.root, "--render-config", "own.render_config"
    log = studio.cirrate(*run, "--headless", "--frames", 1, status=1).stderr
    assert_error(log, "own.render_config", 2, "this device allows")


FAULTS = {
    "loop": ('\nextend = "loop.render_config"', "would extend itself"),
    "edit": ('\nedits = [ { remove = "secnd" } ]', 'did you mean "second"'),
    "form": ("\nedits = [ { insert = {} } ]", '"before" or "after"'),
    "choice": ('\nsettings = { quality = "hihg" }', 'did you mean "high"'),
    "key": ('\nglobal_resources = [ { name = "x" fromat = "R8" } ]', 'did you mean "format"'),
    "input": ('\ninput_sets = { shown = { source = "mark" } }', 'did you mean "marks"'),
    "word": ('\nglobal_resources = [ { name = "x" format = "R8" if = "glw" } ]', '"glow"'),
    "syntax": ('\nglobal_resources = [ { name = "x" format = "R8" if = "a && b" } ]', "a list"),
    "count": ('\nglobal_resources = [ { type = "repeat" count = 1e9 } ]', "from 0 to 256"),
}


def test_an_error_names_the_extended_file_that_holds_it(cirrate, project):
    project.write({"project.sjson": "", "base.render_config": BASE, "mark.frag": MARK})
    for name, (text, _) in FAULTS.items():
        own = f'extend = ["base.render_config" "{name}.render_config"]'
        project.write({f"{name}.render_config": text, f"with_{name}.render_config": own})

    lines = cirrate("build", project.root, status=1).stderr.splitlines()
    for name, (_, advice) in FAULTS.items():
        assert any(f"{name}.render_config:2:" in line and advice in line for line in lines), name
    assert not any("with_" in line for line in lines)
