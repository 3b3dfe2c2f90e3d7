// What the fragment stage of each pass in passes.shader starts from: the material's surface, made
// safe to use and cut out as the material's `alpha` says.
#ifndef PASS_GLSL
#define PASS_GLSL

#include "finite.glsl"
#include "frame.glsl"
#include "surface.glsl"

// Constants are set when a material loads, so the driver drops the code that it does not use.
layout(constant_id = 0) const int alpha = 0;
layout(constant_id = 1) const bool unlit = false;
layout(constant_id = 2) const bool specular_antialiasing = true;

const int ALPHA_OPAQUE = 0;
const int ALPHA_MASK = 1;
const int ALPHA_BLEND = 2;
const int ALPHA_DITHER = 3;
const int ALPHA_ADD = 4;
const int ALPHA_MULTIPLY = 5;

uniform Coverage {
    float alpha_cutoff;
} coverage;

uniform Dithering {
    float jitter_phase;
} dithering;

uniform OptionalBakedView {
    float show_baked_light;
} baked_view;

#ifdef SURFACE
#include <SURFACE>
#else
Surface material_surface()
{
    return plain_surface();
}
#endif

float sane_fraction(float value)
{
    return clamp(finite_or_zero(vec4(value)).x, 0.0, 1.0);
}

vec3 sane_normal(vec3 normal, vec3 fallback)
{
    // NaN fails every comparison, and infinity the second.
    float length_2 = dot(normal, normal);
    return length_2 > 1e-12 && length_2 < 1e12 ? normal * inversesqrt(length_2) : fallback;
}

// Member by member, so that a pass pays only for those that it reads.
void make_sane(inout Surface surface)
{
    surface.world_position = finite_or_zero(vec4(surface.world_position, 0.0)).xyz;
    surface.geometric_normal = sane_normal(surface.geometric_normal, vec3(0.0, 1.0, 0.0));
    surface.world_normal = sane_normal(surface.world_normal, surface.geometric_normal);
    surface.base_color = sane_color(surface.base_color);
    surface.emission = sane_color(surface.emission);
    surface.baked_light = sane_color(surface.baked_light);
    surface.baked_share = sane_fraction(surface.baked_share);
    surface.alpha = sane_fraction(surface.alpha);
    surface.metallic = sane_fraction(surface.metallic);
    surface.roughness = sane_fraction(surface.roughness);
    surface.occlusion = sane_fraction(surface.occlusion);
    surface.specular = sane_fraction(surface.specular);
    surface.reflection = sane_fraction(surface.reflection);
    surface.translucency = sane_fraction(surface.translucency);
}

// Widens a highlight by how far the normal turns within a pixel, so that it cannot fall between
// pixels and sparkle (Tokuyoshi and Kaplanyan 2019).
float filtered_roughness(Surface surface)
{
    vec3 across = dFdx(surface.world_normal);
    vec3 down = dFdy(surface.world_normal);
    float variance = min(0.16 * (dot(across, across) + dot(down, down)), 0.18);
    float width = surface.roughness * surface.roughness;
    return sqrt(sqrt(min(width * width + variance, 1.0)));
}

// Evenly spread between 0 and 1 over any few pixels (Jimenez's interleaved gradient noise). Under
// temporal anti-aliasing, each pixel also goes through the whole range in eight frames.
float dither_threshold()
{
    float ramp = fract(dot(floor(gl_FragCoord.xy), vec2(0.06711056, 0.00583715)));
    float noise = fract(52.9829189 * ramp + dithering.jitter_phase * 0.375);
    return mix(1.0 / 512.0, 511.0 / 512.0, noise);
}

// The share of a pixel's samples that a cut-out keeps. An edge becomes a slope one pixel wide, and
// dither fills the steps between the few shares that there are.
float covered_share(float surface_alpha)
{
    if (alpha == ALPHA_MASK) {
        float slope = max(fwidth(surface_alpha), 1e-4);
        return clamp((surface_alpha - coverage.alpha_cutoff) / slope + 0.5, 0.0, 1.0);
    }
    float spread = min(min(surface_alpha, 1.0 - surface_alpha) * 2.0, 0.25);
    return surface_alpha + (dither_threshold() - 0.5) * spread;
}

// Not cut out, for a pass that does that by itself.
Surface whole_surface()
{
    Surface surface = material_surface();
    make_sane(surface);
    if (matte) {
        surface.metallic = 0.0;
        surface.roughness = 1.0;
        surface.specular = 0.0;
        surface.reflection = 0.0;
    } else if (specular_antialiasing) {
        surface.roughness = filtered_roughness(surface);
    }
    if (has_baked_light) {
        surface.base_color = mix(surface.base_color, vec3(1.0), baked_view.show_baked_light);
    }
    return surface;
}

// Call it last, since sampling needs the neighbouring pixels to be still running.
void cut_out(float surface_alpha)
{
    if (alpha == ALPHA_MASK && surface_alpha < coverage.alpha_cutoff) {
        discard;
    }
    if (alpha == ALPHA_DITHER && surface_alpha < dither_threshold()) {
        discard;
    }
}

// Its alpha is 1 unless the material blends.
Surface pass_surface()
{
    Surface surface = whole_surface();
    cut_out(surface.alpha);
    if (alpha != ALPHA_BLEND && alpha != ALPHA_ADD && alpha != ALPHA_MULTIPLY) {
        surface.alpha = 1.0;
    }
    return surface;
}

// A colour as a premultiplied blend takes it. One that adds hides nothing.
vec4 premultiplied(vec3 color, float surface_alpha)
{
    return vec4(color, alpha == ALPHA_ADD ? 0.0 : 1.0) * surface_alpha;
}

#endif
