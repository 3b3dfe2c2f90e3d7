// Lights a surface that a probe sees, as src/render/surroundings/capture.h describes.
#ifndef CAPTURE_GLSL
#define CAPTURE_GLSL

#include "../ambient.glsl"
#include "../light_texels.glsl"

const int MAX_CAPTURE_LIGHTS = 32;
const int AMBIENT_TEXEL = PROBE_TEXEL_COUNT;
const int TO_SUN_TEXEL = AMBIENT_TEXEL + 1;
const int LIGHTS_TEXEL = TO_SUN_TEXEL + 3;
const int CAPTURE_TEXEL_COUNT = LIGHTS_TEXEL + MAX_CAPTURE_LIGHTS * LIGHT_TEXEL_COUNT;

uniform samplerBuffer capture_lights;
uniform sampler2DArrayShadow capture_sun_depth;

uniform Capture {
    int target_layer;
} capture;

vec4 capture_texel(int index)
{
    return texelFetch(capture_lights, capture.target_layer * CAPTURE_TEXEL_COUNT + index);
}

// 1 is lit, as is all that lies outside the map.
float captured_sun_shadow(Surface surface)
{
    mat3x4 to_sun = mat3x4(capture_texel(TO_SUN_TEXEL), capture_texel(TO_SUN_TEXEL + 1),
                           capture_texel(TO_SUN_TEXEL + 2));
    float scale = length(to_sun[0].xyz);
    float texel_metres = 2.0 / (float(textureSize(capture_sun_depth, 0).x) * max(scale, 1e-9));

    vec3 lifted = surface.world_position + lit_side(surface, sun_direction) * (1.5 * texel_metres);
    vec3 place = vec4(lifted, 1.0) * to_sun;
    vec2 uv = place.xy * vec2(0.5, -0.5) + 0.5;

    // The neighbours of a cut-out's pixel may be gone, and this sampler has no textureLod.
    vec4 tap = vec4(uv, capture.target_layer, place.z - 1e-4);
    float lit = textureGrad(capture_sun_depth, tap, vec2(0.0), vec2(0.0));
    return scale > 0.0 && max(abs(place.x), abs(place.y)) < 1.0 ? lit : 1.0;
}

Lit captured_direct_light(Surface surface, Shading shading)
{
    float in_set = float((sun_light_sets & surface.light_sets) != 0u);
    Lit lit = reflected(shading, sun_direction, sun_color * captured_sun_shadow(surface) * in_set);

    int count = int(capture_texel(AMBIENT_TEXEL).w);
    for (int i = 0; i < MAX_CAPTURE_LIGHTS; i++) {
        // No alpha is below 0, but lavapipe needs a test that is not uniform: see docs/shaders.md.
        if (i >= count || surface.alpha < 0.0) {
            break;
        }

        int first = LIGHTS_TEXEL + i * LIGHT_TEXEL_COUNT;
        Light light = light_from_texels(capture_texel(first), capture_texel(first + 1),
                                        capture_texel(first + 2));
        vec3 to_light;
        vec3 lux = light_arriving(light, surface, to_light);
        add_lit(lit, reflected(shading, to_light, lux));
    }
    return lit;
}

vec3 shade_captured(Surface surface)
{
    Shading shading = shading_of(surface);
    Probe probe = probe_at(capture_lights, capture.target_layer * CAPTURE_TEXEL_COUNT);
    float indoors = probe_cover(probe, surface.world_position, surface.geometric_normal) *
                    float(probe.is_interior);
    vec3 ambient = capture_texel(AMBIENT_TEXEL).rgb;

    vec3 diffuse = mix(sky_diffuse(shading.normal), ambient, indoors);
    vec3 mirrored = sky_specular(ambient_direction(shading), surface.roughness);
    Lit lit = ambient_reflected(surface, shading, diffuse, mix(mirrored, ambient, indoors));
    add_lit(lit, captured_direct_light(surface, shading));
    return finite_radiance(surface.emission + lit.diffuse + lit.specular);
}

#endif
