// Lights a Surface in flat bands, with a hard highlight and a rim.
#ifndef TOON_RAMP_GLSL
#define TOON_RAMP_GLSL

#include "../ambient.glsl"
#include "../lights.glsl"

// From dark on the left to lit on the right. With none, there are `toon_bands` even bands.
uniform sampler2D toon_ramp;

uniform Toon {
    bool has_toon_ramp;
    float toon_bands;
    float toon_softness;
    float toon_rim;
};

// The least light from a lamp that shows, in lux. Each band nearer to it is three times as bright.
const float DIMMEST_LUX = 0.25;

// Rounds up to a whole number, over a short slope.
float banded(float value)
{
    return floor(value) + smoothstep(0.0, max(toon_softness, 1e-3), fract(value));
}

// `lit` runs from 0, in shadow or facing away, to 1, facing the light.
vec3 ramp(float lit)
{
    // The dark band is the first of them.
    float steps = max(toon_bands - 1.0, 1.0);
    vec3 even = vec3(banded(max(lit * steps - 0.1, 0.0)) / steps);

    // A selection, since lavapipe mistreats a branch on a uniform: see docs/shaders.md.
    return mix(even, textureLod(toon_ramp, vec2(lit, 0.5), 0.0).rgb, bvec3(has_toon_ramp));
}

float highlight(Shading shading, vec3 to_light)
{
    float closeness = dot(shading.normal, normalize(to_light + shading.to_eye + 1e-6));
    float size = 0.004 + 0.25 * shading.width;
    float shape = smoothstep(0.0, max(toon_softness, 1e-3) * size * 2.0, closeness - 1.0 + size);
    return shape * shading.specular * (1.0 - smoothstep(0.05, 0.3, shading.width));
}

// Only a curved surface has a rim. A flat floor would otherwise light up in the distance.
float rim_of(Surface surface, Shading shading)
{
    float is_curved = step(1e-4, length(fwidth(surface.geometric_normal)));
    return toon_rim * is_curved * (1.0 - smoothstep(0.28, 0.32, shading.facing_eye));
}

// `lit` is the share of `lux` that shadows let through.
vec3 painted_light(Surface surface, Shading shading, float rim, vec3 to_light, vec3 lux, float lit)
{
    float cosine = dot(shading.normal, to_light);
    float facing = max(cosine, -cosine * shading.translucency);
    float unshadowed = smoothstep(0.4, 0.6, lit);

    float gleam =
        highlight(shading, to_light) * step(0.0, cosine) + rim * smoothstep(0.1, 0.2, cosine);
    vec3 gleam_color = mix(vec3(0.5), surface.base_color, 0.5);
    return (surface.base_color * ramp(facing * unshadowed) + gleam_color * gleam * unshadowed) *
           lux * (0.8 / PI);
}

// The same colour, at the brightness of its band.
vec3 banded_lux(vec3 lux)
{
    float brightness = max(max(lux.r, lux.g), max(lux.b, 1e-6));
    float band = banded(max(log2(brightness / DIMMEST_LUX) / log2(3.0), 0.0));
    return lux * (min(band, 1.0) * DIMMEST_LUX * pow(3.0, band - 0.5) / brightness);
}

vec3 toon_shade(Surface surface)
{
    Shading shading = shading_of(surface);
    float rim = rim_of(surface, shading);

    // One colour for all that faces up and one for the rest, so that shade is flat too.
    float upness = smoothstep(0.3, 0.3 + max(toon_softness, 1e-3), surface.geometric_normal.y);
    vec3 above = ambient_diffuse(surface.world_position, vec3(0.0, 1.0, 0.0));
    vec3 radiance = surface.base_color * with_baked_light(surface, above * mix(0.75, 1.0, upness));

    vec3 sunlight = sunlight_arriving(surface);
    float lit = dot(sunlight, vec3(1.0)) / max(dot(sun_color, vec3(1.0)), 1e-8);
    radiance += painted_light(surface, shading, rim, sun_direction, sun_color, lit);

    LightRange range = lights_at(surface.world_position);
    for (int i = 0; i < range.count; i++) {
        vec3 to_light;
        vec3 lux = banded_lux(light_arriving(light_in(range, i), surface, to_light));
        radiance += painted_light(surface, shading, rim, to_light, lux, 1.0);
    }
    return finite_radiance(surface.emission + radiance);
}

#endif
