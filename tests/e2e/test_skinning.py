"""A model that the GPU poses looks just as one that worm.py has posed."""

import pytest
import worm
from frames import CONFIG, fragment
from harness import UNLIT, box_of, long_only
from PIL import ImageChops
from studio import CLASSIC, DEFERRED, FORWARD, LIGHT_PREPASS, TOON, Camera, floor, shape

SUN = "{ rotation = [-40 30 0] light = { shadows = true } }"
FRONT = Camera((0, 2.5, 6), (0, 1, 0), fov=50)
SIZE = (128, 96)


@pytest.fixture(scope="module")
def worm_files():
    return worm.files()


@pytest.fixture(autouse=True)
def worms(studio, worm_files):
    studio.write(worm_files)


def shoot_whole(studio, entities, camera, pipeline=FORWARD, settings=None, **options):
    """With every triangle, since the two models have different levels of detail."""
    settings = {"lod_threshold": 0} | (settings or {})
    return studio.shoot(entities, camera, pipeline, settings, SIZE, **options)


def animated(clip, keys="", mesh_keys=""):
    return (f'{{ mesh = {{ model = "worm.gltf" {mesh_keys} }} '
            f'animator = {{ clip = "{clip}" }} {keys} }}')


def reference(clip, keys="", mesh_keys=""):
    return f'{{ mesh = {{ model = "{clip}.gltf" {mesh_keys} }} {keys} }}'


def unlike_count(first, second):
    """The pixels that differ by more than rounding."""
    red, green, blue = ImageChops.difference(first.picture, second.picture).split()
    return sum(ImageChops.lighter(ImageChops.lighter(red, green), blue).histogram()[7:])


def assert_alike(shot, expected):
    """Clips are compressed, so a few pixels on the edges may fall the other way."""
    assert unlike_count(shot, expected) <= 20
    assert "error" not in shot.log and "warning" not in shot.log


def pair(make, mesh_keys=""):
    """The second is mirrored by its pose, and the third by its entity too."""
    return (make("bent", "position = [-1 0 0]", mesh_keys)
            + make("mirrored", "position = [0.5 0 -1]", mesh_keys)
            + make("mirrored", "position = [2 0 1] scale = [-0.5 0.6 0.5]", mesh_keys))


@pytest.mark.parametrize(
    "pipeline", [FORWARD, *long_only(DEFERRED, LIGHT_PREPASS, TOON, CLASSIC, UNLIT)])
def test_skins_shapes_and_rigid_parts_are_placed_lit_and_shadowed(studio, pipeline):
    def shoot(entities):
        return shoot_whole(studio, floor() + SUN + entities, FRONT, pipeline)

    shot = shoot(pair(animated))
    assert_alike(shot, shoot(pair(reference)))
    assert box_of(shot.picture, lambda color: color[0] > color[2] + 40) is not None


def test_a_crowd_takes_no_more_draws_than_one(studio):
    def draws(count):
        crowd = [animated(("bent", "swollen")[i % 2], f"position = [{i / 20} 0 0]")
                 for i in range(count)]
        behind = animated("bent", "position = [0 0 20]")
        shot = shoot_whole(studio, "".join(crowd) + behind, FRONT, UNLIT)
        return shot.stats["draw_calls"], shot.stats["triangles"]

    one, many = draws(1), draws(30)
    assert one[0] == many[0] == 3
    assert 30 * one[1] == many[1] == 90 * len(list(worm.triangles()))


def test_levels_of_detail_keep_what_joints_and_shapes_move(studio):
    """At rest the worm is a straight tube, which could lose all its rings for nothing."""
    def shoot(threshold):
        worms = animated("swollen") + animated("bent", "position = [30 -20 -150]")
        return shoot_whole(studio, worms, FRONT, UNLIT, {"lod_threshold": threshold})

    coarse, whole = shoot(1), shoot(0)
    assert_alike(coarse, whole)
    assert coarse.stats["triangles"] < whole.stats["triangles"]


OWN_SHADERS = {
    "wavy.material": 'shader = "wavy.shader"',
    "wavy.shader": 'extend = "core/shaders/standard.shader" deform = "wavy.glsl" '
                   "parameters = { bounds_margin = 1 }",
    "wavy.glsl": """void material_vertex(inout vec3 model_position, inout vec3 model_normal)
        { model_position += model_normal * 0.2 * sin(6.0 * model_position.y); }""",
    "own.material": 'shader = "own.shader"',
    "own.shader": 'passes = [ { layer = "unlit" vertex = "own.vert" fragment = "own.frag" } ]',
    "own.vert": """#version 450
        #include "core/shaders/vertex.glsl"
        void main() { emit_vertex(position * 1.2, normal); }""",
    "own.frag": """#version 450
        #include "core/shaders/varyings.glsl"
        layout(location = 0) out vec4 color;
        void main() { color = vec4(normalize(vertex_world_tangent.xyz) * 0.5 + 0.5, 1.0); }""",
}


def test_a_deform_hook_and_a_vertex_shader_of_the_games_own_get_the_posed_vertex(studio):
    """The camera leaves out the rigid parts, whose own space is not the model's."""
    studio.write(OWN_SHADERS)

    def shoot(make):
        worms = (make("swollen", "position = [-0.6 0 0]", 'material = "wavy.material"')
                 + make("swollen", "position = [0.6 0 0]", 'material = "own.material"'))
        camera = Camera((0, 0.8, 5), (0, 0.8, 0), orthographic_height=1.8)
        return shoot_whole(studio, worms, camera, UNLIT)

    shot = shoot(animated)
    assert_alike(shot, shoot(reference))
    assert min(sum(shot.color_at((x, 0.8, 0))) for x in (-0.6, 0.6)) > 200


AT_TICK = """
local game = {}
function game.init(state) state.tick = 0 end
function game.update(state)
    state.tick = state.tick + 1
    local worm = cir.entity.find("worm")
    if state.tick == %d then %s end
end
return game
"""


def test_a_held_pose_has_its_shadow_cached_until_it_changes(studio):
    def shoot(make, clip, tick, frames):
        ground = shape("cube", (0, -0.5, 0), (20, 1, 20), keys="static = true")
        script = AT_TICK % (tick, 'cir.animation.play(worm, "swollen")')
        return shoot_whole(studio, ground + SUN + make(clip, 'name = "worm" static = true'), FRONT,
                           settings={"shadow_cascades": 1}, script=script,
                           frames=frames)

    still = shoot(reference, "swollen", 0, 6)
    assert shoot(animated, "straight", 0, 6).stats["draw_calls"] == still.stats["draw_calls"]
    assert_alike(shoot(animated, "straight", 4, 6), still)


MOTION = """
global_resources = [
    { name = "color" format = "R16G16B16A16" }
    { name = "depth" format = "D32F" hint_needs_clearing = true }
    { name = "velocity" format = "R16G16F" hint_needs_clearing = true }
]
resource_generators = {
    jitter = { modifiers = [ { type = "jitter" } ] }
    show = { modifiers = [ { type = "fullscreen_pass" shader = "motion.frag"
                             inputs = { velocity = "velocity" } outputs = "back_buffer" } ] }
}
layer_configs = { default = [
    { name = "jitter" resource_generator = "jitter" }
    { name = "unlit" render_targets = "color" depth_stencil_target = "depth" }
    { name = "velocity" moving_only = true render_targets = "velocity"
      depth_stencil_target = "depth" depth_write = false }
    { name = "show" resource_generator = "show" }
] }
viewports = { default = { layer_config = "default" } }
"""


def test_a_change_of_pose_gives_the_motion_that_moving_the_entity_would(studio):
    show = fragment("vec4(abs(texture(velocity, uv).xy) * 8.0, 0.0, 1.0)",
                    "uniform sampler2D velocity;")
    studio.write({CONFIG: MOTION, "motion.frag": show})

    def shoot(make, change):
        other = make("bent", "position = [-1.5 0 0]")
        return shoot_whole(studio, other + make("straight", 'name = "worm"'), FRONT, CONFIG,
                           script=AT_TICK % (3, change), frames=3)

    posed = shoot(animated, 'cir.animation.play(worm, "shifted")')
    assert_alike(posed, shoot(reference, "cir.entity.set_position(worm, { 0.5, 0, 0 })"))
    assert posed.color_at((0.5, 1, 0))[0] > 100
    assert posed.color_at((-1.5, 0.3, 0)) == (0, 0, 0)


@pytest.mark.long
def test_a_probe_and_a_first_person_camera_see_the_pose(studio):
    studio.write({"chrome.material": "metallic = 1 roughness = 0"})

    def shoot(make):
        class Holding(Camera):
            def entity(self):
                held = make("bent", "position = [0.4 -0.3 -0.8] scale = [0.15 0.15 0.15]",
                            "first_person = true")
                return super().entity()[:-1] + f" children = [ {held} ] }}"

        ball = shape("sphere", (0, 1, 0), (2, 2, 2), "chrome.material")
        probe = "{ position = [0 1 0] reflection_probe = { size = [20 20 20] } }"
        return shoot_whole(studio, SUN + ball + probe + make("bent", "position = [2.4 0 2]"),
                           Holding((0, 1, 2.8), (0, 1, 0)), frames=12)

    shot = shoot(animated)
    assert_alike(shot, shoot(reference))
    mirrored = shot.picture.crop((64, 20, 92, 56))
    assert box_of(mirrored, lambda color: color[0] > color[2] + 40) is not None
