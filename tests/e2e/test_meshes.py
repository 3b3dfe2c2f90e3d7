"""Levels of detail, and what a vertex shader knows of its object."""

import json

from PIL import ImageChops
from studio import Camera, box, shape

FLAT = """
global_resources = [ { name = "depth" depends_on = "back_buffer" format = "D32F" } ]
layer_configs = { default = [
    { name = "flat" render_targets = "back_buffer" depth_stencil_target = "depth" }
] }
viewports = { default = { layer_config = "default" } }
"""

VERTEX = """#version 450
#include "core/shaders/vertex.glsl"
void main()
{
    emit_vertex(position, normal);
    vec3 before = vec4(position, 1.0) * object_previous_rows;
    vertex_custom = vec4(vertex_world_position - before, 0.0);
}
"""

# Red is the step along X since the frame before, and green and blue are light sets 0 and 2.
FRAGMENT = """#version 450
#include "core/shaders/varyings.glsl"
layout(location = 0) out vec4 color;
void main()
{
    color = vec4(vertex_custom.x * 8.0, vertex_light_sets & 1u, vertex_light_sets >> 2 & 1u, 1.0);
}
"""

FILES = {
    "flat.render_config": FLAT,
    "flat.vert": VERTEX,
    "flat.frag": FRAGMENT,
    "flat.shader": 'passes = [ { layer = "flat" vertex = "flat.vert" fragment = "flat.frag" } ]',
    "flat.material": 'shader = "flat.shader"',
}

SLIDE = """
local game = {}
function game.update()
    local slider = cir.entity.find("slider")
    slider:set_position(slider:position() + cir.vec3(0.125, 0, 0))
end
return game
"""


def test_a_shader_knows_each_objects_light_sets_and_where_it_was(studio):
    studio.write(FILES)
    shot = studio.shoot(
        box((-2, 0, 0), material="flat.material")
        + box((0, 0, 0), material="flat.material", mesh_keys="light_sets = [1 2]")
        + box((2, 0, 0), material="flat.material", mesh_keys="light_sets = 5")
        + box((0, 2, 0), (4, 1, 1), "flat.material", "light_sets = []", 'name = "slider"'),
        Camera((0, 0, 8)),
        "flat.render_config",
        script=SLIDE,
        frames=4,
    )
    assert shot.color_at((-2, 0, 0.5)) == (0, 255, 0)
    assert shot.color_at((0, 0, 0.5)) == (0, 0, 255)
    assert shot.color_at((2, 0, 0.5)) == (0, 255, 255)
    assert shot.color_at((0.5, 2, 0.5)) == (255, 0, 0)


def test_coarser_levels_draw_fewer_triangles_and_move_no_outline_past_a_pixel(studio):
    studio.write(FILES)
    models = ("sphere", "torus", "capsule")
    entities = "".join(
        shape(model, (column * depth / 3, row * depth / 3, -depth), material="flat.material")
        for row, model in enumerate(models, -1)
        for column, depth in enumerate((4, 8, 16), -1)
    )
    camera = Camera((0, 0, 0), (0, 0, -1))
    full, coarse = (
        studio.shoot(entities, camera, "flat.render_config", {"lod_threshold": pixels})
        for pixels in (0, 1)
    )
    assert coarse.stats["triangles"] < full.stats["triangles"] / 2

    # No pixel that has changed lies in a block of four that all have.
    changed = ImageChops.difference(full.picture, coarse.picture).getchannel("G")
    for shift in ((1, 0), (0, 1)):
        changed = ImageChops.darker(changed, ImageChops.offset(changed, *shift))
    assert full.picture.getbbox() is not None
    assert changed.getbbox() is None


def test_import_settings_tune_the_levels_that_inspect_shows(cirrate, project):
    ball = 'shape = "sphere" segments = 64 rings = 33'
    project.write({"project.sjson": ""})
    settings = {"usual": "", "none": "lods = 0", "steep": "lods = { count = 1 ratio = 0.25 }"}
    found = {}
    for name, text in settings.items():
        project.write({f"{name}.shape": ball, f"{name}.shape.import": text})
        done = cirrate("inspect", project.root / f"{name}.shape", "--json")
        found[name] = json.loads(done.stdout)

    assert [model["triangles"] for model in found.values()] == [4096] * 3
    assert found["none"]["lod_triangles"] == []
    assert found["steep"]["lod_triangles"] == [1024]
    assert found["usual"]["lod_triangles"][:3] == [2048, 1024, 512]
    errors = found["usual"]["lod_errors_m"]
    assert 0 < errors[0] < 0.01 and errors == sorted(errors)
