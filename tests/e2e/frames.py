"""Writes small render_configs and their shaders, for tests of what passes do."""

from studio import Camera

CONFIG = "frame.render_config"

# It sees x and y from -1 to 1, and z = 0 is 8 m away.
FRONT = Camera((0, 0, 8), orthographic_height=2)

PAINTS = {
    "red.material": "base_color = [1 0 0 1]",
    "white.material": "base_color = [1 1 1 1]",
}


def fragment(value, declarations="", kind="vec4"):
    return f"""#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out {kind} color;
{declarations}
void main() {{ color = {value}; }}
"""


SHADERS = {
    "fill.frag": fragment("fill", "uniform Fill { vec4 fill; };"),
    "uv.frag": fragment("vec4(uv, 0.0, 1.0)"),
    "copy.frag": fragment("texture(source, uv)", "uniform sampler2D source;"),
}


def draw(shader, output, keys=""):
    return f'{{ type = "fullscreen_pass" shader = "{shader}" outputs = ["{output}"] {keys} }}'


def fill(output, color, keys=""):
    return draw("fill.frag", output, f"parameters = {{ fill = [{color}] }} {keys}")


def copy(source, output="back_buffer", keys=""):
    return draw("copy.frag", output, f'inputs = {{ source = "{source}" }} {keys}')


def target(name, format="R16G16B16A16", keys=""):
    return f'{{ name = "{name}" format = "{format}" {keys} }}'


def config(resources, modifiers, layers="", kept=(), settings=""):
    """`layers` run before the modifiers. Resources start on line 2, with one item to a line."""
    lines = [
        "global_resources = [",
        *resources,
        "] resource_generators = { post = { modifiers = [",
        *modifiers,
        "] } } layer_configs = { default = [",
        layers,
        '{ name = "post" resource_generator = "post" } ] }',
        'viewports = { default = { layer_config = "default" resources = [',
        *kept,
        "] } }",
        f"settings = {{ {settings} }}",
    ]
    return "\n".join(lines)


def shoot(studio, text, entities="", files=None, size=(32, 32), **options):
    studio.write(SHADERS | PAINTS | {CONFIG: text} | (files or {}))
    return studio.shoot(entities, FRONT, CONFIG, size=size, **options)
