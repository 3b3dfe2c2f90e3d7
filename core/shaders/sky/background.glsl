// The sky as it is seen, with its sun.
#ifndef SKY_BACKGROUND_GLSL
#define SKY_BACKGROUND_GLSL

#include "source.glsl"

// Far dimmer than the real one, so that it keeps its colour at dusk.
const float SUN_RADIANCE = 120.0;

vec3 sun_disc(vec3 direction, float spread)
{
    float radius = 0.5 * air.sky_sun_size;
    float from_middle = distance(direction, air.sun_direction);
    float covered = smoothstep(0.0, 1.0, (radius - from_middle) / (spread + 0.25 * radius));
    float above_land = smoothstep(0.0, spread + 0.002, direction.y);
    vec3 light = air_transmittance(EYE_HEIGHT, max(direction.y, 0.0)) * SUN_RADIANCE;
    return light * (covered * covered * above_land * float(sky_kind == SKY_ATMOSPHERE));
}

vec3 mapped_background(vec3 direction)
{
    float spread = max(length(dFdx(direction)), 1e-6);
    vec3 light = source_light(in_sky_space(direction), spread) + sun_disc(direction, spread);
    return mix(min(light * sky_scale, 60000.0), gradient_radiance(direction),
               bvec3(sky_kind == SKY_GRADIENT));
}

vec3 sky_background(vec3 direction)
{
    vec3 light;
    if (HAS_SKY_MAPS) {
        light = mapped_background(direction);
    } else {
        light = gradient_radiance(direction);
    }

    // A product, since lavapipe mistreats a branch on a uniform: see docs/shaders.md.
    return light * float(sky_visible);
}

#endif
