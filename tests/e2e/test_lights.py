"""Clusters and light volumes, against the lux that each point of a floor must get.

METER draws the lux three ways at once: by clusters in red, by volumes in green, and by
stencil-tested volumes in blue.
"""

import json
import random
from dataclasses import dataclass
from math import cos, dist, radians, sqrt

import pytest
from harness import files_in, is_near, long_only
from studio import (DEFERRED, FORWARD, NO_SKY, REALISTIC, Camera, aimed, box, dot, floor, linear,
                    towards, vector)

METER = """
extend = "core/pipelines/parts/lights.render_config"
settings = { coverage = 0 }
global_resources = [
    { name = "depth" format = "D24S8" }
    { name = "lux" format = "R16G16B16A16" }
]
layer_configs = { default = [
    { name = "depth_prepass" depth_stencil_target = "depth" }
    { name = "lights" resource_generator = "lights" }
    { name = "meter" resource_generator = "meter" }
] }
resource_generators = { meter = { modifiers = [
    { type = "fullscreen_pass" shader = "clusters.frag" uses = ["lighting"]
      inputs = { depth = "depth" } outputs = "lux" }
    { type = "deferred_shading" shader = "volume.frag" parameters = { channel = [0 1 0 0] }
      inputs = { depth = "depth" } outputs = "lux" depth_stencil_target = "depth"
      lights = "volume_lights" }
    { type = "deferred_shading" shader = "volume.frag" parameters = { channel = [0 0 1 0] }
      inputs = { depth = "depth" } outputs = "lux" depth_stencil_target = "depth"
      lights = "volume_lights" stencil = true }
    { type = "fullscreen_pass" shader = "core/shaders/copy.frag"
      inputs = { source = "lux" } outputs = "back_buffer" }
] } }
viewports = { default = { layer_config = "default" } }
"""

SEEN = """
uniform sampler2D depth;
layout(location = 0) out vec4 lux;

Surface seen_at(vec2 uv)
{
    vec3 position = view_position_at(uv, texelFetch(depth, ivec2(gl_FragCoord.xy), 0).r);
    return surface_at((frame.inverse_view * vec4(position, 1.0)).xyz, vec3(0.0, 1.0, 0.0));
}
"""

FILES = {
    "meter.render_config": METER,
    "clusters.frag": f"""#version 450
#include "core/shaders/lights.glsl"
layout(location = 0) in vec2 uv;
{SEEN}
void main()
{{
    Surface surface = seen_at(uv);
    lux = vec4(sunlight_arriving(surface).r, 0.0, 0.0, 1.0);
    Shading shading = shading_of(surface);
    Lit lit = reflected(shading, sun_direction, sunlight_arriving(surface));
    LightRange range = lights_at(surface.world_position);
    for (int i = 0; i < range.count; i++) {{
        vec3 to_light;
        vec3 arriving = light_arriving(light_in(range, i), surface, to_light);
        add_lit(lit, reflected(shading, to_light, arriving));
        lux.r += arriving.r;
    }}

    // The loop in direct_light has another shape, and must come to the same.
    lux.r += 10.0 * distance(direct_light(surface, shading).diffuse, lit.diffuse);
}}""",
    "volume.frag": f"""#version 450
#include "core/shaders/light_volume.glsl"
uniform Parameters {{ vec4 channel; float coverage; }};
{SEEN}
void main()
{{
    vec3 to_light;
    lux = channel * (light_volume_arriving(seen_at(light_volume_uv()), to_light).r + coverage);
}}""",
}

SIZE = (240, 160)


@dataclass(frozen=True)
class Light:
    position: tuple
    intensity: float
    range: float = 0
    target: tuple | None = None  # Makes it a spot.
    angle: float = 30

    def entity(self):
        keys = f"intensity = {self.intensity} range = {self.range}"
        if self.target is None:
            return f'{{ position = {vector(self.position)} light = {{ type = "point" {keys} }} }}'
        keys += f" outer_angle = {self.angle}"
        return f'{{ {aimed(self.position, self.target)} light = {{ type = "spot" {keys} }} }}'

    def lux_at(self, point):
        """As KHR_lights_punctual recommends."""
        distance = dist(self.position, point)
        reach = self.range or 16 * sqrt(self.intensity)
        lux = self.intensity / distance**2 * max(1 - (distance / reach) ** 4, 0)
        if self.target is None:
            return lux
        edge = cos(radians(self.angle))
        cosine = dot(towards(self.position, self.target), towards(self.position, point))
        return lux * max((cosine - edge) / (1 - edge), 0) ** 2


def directional(lux):
    return f'{{ light = {{ type = "directional" intensity = {lux} }} }}'


def meter(studio, entities, camera, **settings):
    studio.write(FILES)
    return studio.shoot(entities, camera, "meter.render_config", settings, SIZE)


def lux_of(color):
    return [linear(channel) for channel in color]


def scattered_lights():
    chance = random.Random(5)
    for index in range(120):
        x, y, z = chance.uniform(-8, 8), chance.uniform(0.8, 1.5), chance.uniform(-8, 8)
        target = (x + chance.uniform(-1, 1), 0, z + chance.uniform(-1, 1)) if index % 2 else None
        yield Light((x, y, z), 0.08, chance.uniform(1.5, 3), target, chance.uniform(25, 85))


@pytest.mark.parametrize("orthographic_height", [0, 10])
def test_clusters_and_volumes_give_each_point_its_lux(studio, orthographic_height):
    eye = (1, 6, 8)
    lights = [
        *scattered_lights(),
        Light(eye, 3, 9),  # It holds the camera.
        Light((1, 7, 9), 8, 14, target=(0, 0, 0)),  # The near plane cuts its cone,
        Light((0, 3, -3), 1, 9),  # and the far plane these two.
        Light((-3, 4, 0), 0.5),
    ]
    entities = floor(side=60) + directional(0.02) + directional(0.03)
    entities += "".join(light.entity() for light in lights)
    camera = Camera(eye, orthographic_height=orthographic_height, keys="far = 16")
    shot = meter(studio, entities, camera)

    for x in range(-4, 5):
        for z in range(-4, 5):
            expected = 0.05 + sum(light.lux_at((x, 0, z)) for light in lights)
            assert lux_of(shot.color_at((x, 0, z))) == pytest.approx([expected] * 3, rel=0.1)

    # A cluster or a volume that fell short would leave an edge in its channel alone.
    on_floor = [color for color in shot.picture.getdata() if color[1] > 0]
    assert len(on_floor) > SIZE[0] * SIZE[1] / 2
    assert max(max(color) - min(color) for color in on_floor) <= 2


def test_the_stencil_spares_what_is_in_front_of_a_volume(studio):
    lights = "".join(Light((x, 0.5, 0), 1e-6, 1).entity() for x in (-3, 3, 3.1))
    entities = floor() + box((2.4, 2, 0), (0.6, 0.1, 0.6)) + lights
    shot = meter(studio, entities, Camera((0, 10, 0.01)), coverage=0.25)

    assert lux_of(shot.color_at((-3, 0, 0)))[1:] == pytest.approx([0.25, 0.25], abs=0.01)
    assert lux_of(shot.color_at((3, 0, 0.6)))[1:] == pytest.approx([0.5, 0.5], abs=0.01)
    assert lux_of(shot.color_at((2.4, 2, 0)))[1:] == pytest.approx([0.5, 0], abs=0.01)
    assert shot.color_at((0, 0, 0)) == (0, 0, 0)


def test_past_the_budgets_the_least_important_lights_fade_out(studio):
    # Of 12 that compete for 8 places, the 7th keeps two thirds and the 8th one third.
    spread = [Light((x - 5.5, 0.3, 0), 0.06 * 0.7**x, 0.45) for x in range(12)]
    camera = Camera((0, 100, 0.01), orthographic_height=9)
    shot = meter(studio, floor() + "".join(map(Light.entity, spread)), camera, max_lights=8)
    for light, share in zip(spread, [1] * 6 + [2 / 3, 1 / 3] + [0] * 4):
        below = (light.position[0], 0, 0)
        expected = [light.lux_at(below) * share] * 3
        assert lux_of(shot.color_at(below)) == pytest.approx(expected, rel=0.1)

    # In a cluster with room for 4, the last keeps a half. Volumes have no such limit.
    stacked = [Light((0, 2, 0), intensity, 50) for intensity in (0.1, 0.5, 0.2, 0.8, 0.4, 0.3)]
    entities = floor() + "".join(map(Light.entity, stacked))
    shot = meter(studio, entities, camera, max_cluster_lights=4)
    expected = [(0.8 + 0.5 + 0.4 + 0.3 / 2) / 4, 2.3 / 4, 2.3 / 4]
    assert lux_of(shot.color_at((0, 0, 0))) == pytest.approx(expected, rel=0.02)


@pytest.mark.parametrize("config", REALISTIC)
def test_light_sets_and_a_surfaces_masks_choose_what_a_light_does(studio, config):
    studio.write(
        {
            "leaf.material": "translucency = 0.5",
            "shiny.material": "base_color = [0 0 0 1] roughness = 0.4",
            "dull.material": "base_color = [0 0 0 1] roughness = 0.4 specular = 0",
        }
    )

    def tile(x, z, height, light_keys="", **keys):
        light = f'light = {{ type = "point" intensity = 0.25 range = 0.9 {light_keys} }}'
        lamp = f"{{ position = [{x} {height} {z}] {light} }}"
        return box((x, 0, z), (1, 0.002, 1), **keys) + lamp

    entities = (
        tile(-2, -1, 0.5, "light_sets = [1 2]", mesh_keys="light_sets = [2]")
        + tile(0, -1, 0.5, "light_sets = [1 2]")
        + tile(2, -1, -0.5)
        + tile(-2, 1, -0.5, material="leaf.material")
        + tile(0, 1, 0.5, material="shiny.material")
        + tile(2, 1, 0.5, material="dull.material")
    )
    shot = studio.shoot(NO_SKY + entities, Camera((0, 10, 0.001), orthographic_height=6), config)

    lux = Light((0, 0.5, 0), 0.25, 0.9).lux_at((0, 0, 0))
    assert shot.light_at((-2, 0, -1)) > 0.9 * lux / 3.1416
    assert shot.light_at((0, 0, -1)) == 0, "in no set of the light's"
    assert shot.light_at((2, 0, -1)) == 0, "lit from behind"
    assert shot.light_at((-2, 0, 1)) == pytest.approx(0.5 * lux / 3.1416, rel=0.1)
    assert shot.light_at((0, 0, 1)) > 0.05
    assert shot.light_at((2, 0, 1)) == 0, "its highlight is masked"


@pytest.mark.parametrize("config", [FORWARD, *long_only(DEFERRED)])
def test_far_past_every_budget_a_still_scene_does_not_flicker(studio, config):
    # All are equally bright, so many tie in rank.
    lamp = 'light = { type = "point" intensity = 0.02 range = 3 shadows = true }'
    lamps = "".join(f"{{ position = [{i % 20 / 4 - 2.375} 1 {i // 20 / 4 - 2.375}] {lamp} }}"
                    for i in range(400))
    settings = {"max_lights": 100, "max_cluster_lights": 16, "shadow_lights": 4, "shadow_budget": 1}
    scene = NO_SKY + floor() + box((0, 0.4, 0), (1, 0.1, 1)) + lamps
    first, later = (
        studio.shoot(scene, Camera((0, 6, 3)), config, settings, frames=frames) for frames in (1, 6)
    )

    assert first.light_at((0, 0, 1.5)) > 0.02
    assert later.picture.tobytes() == first.picture.tobytes()


def test_a_models_light_shines_wherever_a_mesh_shows_it(studio):
    bulb = {"type": "point", "intensity": 0.5, "range": 2}
    lamp = {
        "asset": {"version": "2.0"},
        "extensionsUsed": ["KHR_lights_punctual"],
        "extensions": {"KHR_lights_punctual": {"lights": [bulb]}},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"translation": [0, 1, 0], "extensions": {"KHR_lights_punctual": {"light": 0}}}],
    }
    studio.write({"lamp.gltf": json.dumps(lamp), "matte.material": "specular = 0"})
    lamps = "".join(f'{{ position = [{x} 0 0] mesh = {{ model = "lamp.gltf" {keys} }} }}'
                    for x, keys in ((-3, ""), (0, "light_sets = [1]"), (3, "")))
    scene = NO_SKY + floor("matte.material") + lamps
    shot = studio.shoot(scene, Camera((0, 10, 0), orthographic_height=8))

    lit = Light((0, 1, 0), 0.5, 2).lux_at((0, 0, 0)) / 3.1416
    assert [shot.light_at((x, 0, 0)) for x in (-3, 0, 3)] == pytest.approx([lit, 0, lit], rel=0.05)


def test_the_manuals_light_volume_gives_what_clusters_do(studio):
    config = f"""
extend = "{DEFERRED}"
edits = [ {{ replace = "light_volumes" with = {{
    type = "deferred_shading" shader = "one_light.frag" uses = ["lighting"] lights = "volume_lights"
    inputs = {{ depth = "depth" normal = "normal" }} outputs = "radiance"
    depth_stencil_target = "depth" }} }} ]"""
    studio.write(files_in("lights.md") | {"own.render_config": config, "white.material": ""})
    scene = NO_SKY + floor("white.material") + Light((0, 1, 0), 1, 4).entity()
    own = studio.shoot(scene, Camera((0, 5, 3)), "own.render_config")
    stock = studio.shoot(scene, Camera((0, 5, 3)))

    assert stock.light_at((0, 0, 0)) > 0.2
    assert all(map(is_near, own.picture.getdata(), stock.picture.getdata()))


def test_without_clusters_the_sun_still_shines_and_there_is_one_warning(studio):
    config = """
global_resources = [ { name = "depth" format = "D32F" } ]
layer_configs = { default = [
    { name = "opaque" render_targets = "back_buffer" depth_stencil_target = "depth" }
] }
viewports = { default = { layer_config = "default" } }"""
    studio.write({"bare.render_config": config, "matte.material": "roughness = 1"})
    sun = f'{{ {aimed((0, 1, 0), (0, 0, 0))} light = {{ type = "directional" intensity = 1 }} }}'
    entities = NO_SKY + floor("matte.material") + sun + Light((0, 1, 0), 10).entity()
    shot = studio.shoot(entities, Camera((0, 5, 0.01)), "bare.render_config", frames=4)

    assert shot.light_at((0, 0, 0)) == pytest.approx(0.97 / 3.1416, rel=0.02)
    assert shot.log.count("light_clusters") == 1

    unlit = studio.shoot(entities, Camera((0, 5, 0.01)), "core/pipelines/unlit.render_config")
    assert "light_clusters" not in unlit.log
