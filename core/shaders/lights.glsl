// The light that comes straight from the sun, and from the lights that `light_clusters` has listed.
// A pass that does not use the input set `lighting` has the sun alone.
//
//     LightRange range = lights_at(surface.world_position);
//     for (int i = 0; i < range.count; i++) {
//         vec3 to_light;
//         vec3 lux = light_arriving(light_in(range, i), surface, to_light);
//     }
#ifndef LIGHTS_GLSL
#define LIGHTS_GLSL

#include "brdf.glsl"
#include "light_texels.glsl"

layout(constant_id = 40) const bool has_light_grid = false;
layout(constant_id = 41) const bool has_light_texels = false;
layout(constant_id = 42) const bool scene_has_local_lights = false;

// In a scene with baked light, it is false for a matte mesh that no light reaches.
layout(constant_id = 98) const bool has_live_light = true;

const bool HAS_CLUSTERS =
    has_light_grid && has_light_texels && scene_has_local_lights && has_live_light;
const int MAX_CLUSTER_LIGHTS = 255;

uniform usamplerBuffer light_grid; // src/render/lights/clusters.h describes its words.
uniform samplerBuffer light_texels;

uniform LightGrid {
    vec4 light_grid_rows[4]; // Each is dotted with (position, 1).
    vec3 light_grid_mapping; // The tile at the view's middle, and the slices for each doubling.
    float sun_count;
    vec3 light_grid_last; // The last column, row and slice.
};

// The lights that may reach a point. The sun is not one of them.
struct LightRange {
    int first;
    int count;
};

// It goes by position rather than by pixel, so it holds in a target of any size, and in a mirror.
LightRange lights_at(vec3 world_position)
{
    if (!HAS_CLUSTERS) {
        return LightRange(0, 0);
    }

    vec4 seen = vec4(world_position, 1.0) * mat4(light_grid_rows[0], light_grid_rows[1],
                                                 light_grid_rows[2], light_grid_rows[3]);
    vec3 place = vec3(seen.xy / max(seen.w, 1e-6) + light_grid_mapping.xy,
                      log2(max(seen.z, 1.0)) * light_grid_mapping.z);

    // The second clamp is for a position that is NaN.
    ivec3 last = ivec3(light_grid_last);
    ivec3 cluster = clamp(ivec3(min(place, light_grid_last)), ivec3(0), last);
    int index = (cluster.y * (last.z + 1) + cluster.z) * (last.x + 1) + cluster.x;

    uint word = texelFetch(light_grid, index).x;
    return LightRange(int(word >> 8), int(word & 255u));
}

// An empty range gives a black light for the index 0.
Light light_in(LightRange range, int index)
{
    int word = int(texelFetch(light_grid, range.first + index).x);
    int texel = (word >> 16 & 65535) * LIGHT_TEXEL_COUNT;

    vec4 position = texelFetch(light_texels, texel);
    vec4 color = texelFetch(light_texels, texel + 1);
    vec4 cone = texelFetch(light_texels, texel + 2);

    Light light = light_from_texels(position, color, cone);
    light.color *= float(word & 65535) * (1.0 / 65535.0);
    return light;
}

Lit direct_light(Surface surface, Shading shading)
{
    vec3 sunlight = sunlight_arriving(surface);
    if (!HAS_CLUSTERS) {
        return reflected(shading, sun_direction, sunlight);
    }

    // A software rasteriser runs both sides of a branch, and a loop's body once more than a test at
    // its top allows. So the sun is turn -1 of a loop that ends at the bottom, and a pixel reflects
    // only as many lights as it has. The test at the top never ends it, but must stay: after a plain
    // do-while, Mesa 22's lavapipe gives wrong sums to the pixels that left before their neighbours.
    LightRange range = lights_at(surface.world_position);
    Lit lit = Lit(vec3(0.0), vec3(0.0));

    // The first term is always zero: see the note on lavapipe in docs/shaders.md.
    int first = int(surface.world_position.x > 1e38) - int(sun_count);
    for (int i = first; i < MAX_CLUSTER_LIGHTS; i++) {
        vec3 to_light;
        vec3 lux = light_arriving(light_in(range, max(i, 0)), surface, to_light);
        add_lit(lit, reflected(shading, i < 0 ? sun_direction : to_light, i < 0 ? sunlight : lux));
        if (i + 1 >= range.count) {
            break;
        }
    }
    return lit;
}

#endif
