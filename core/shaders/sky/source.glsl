// A sky that is an image or an atmosphere, at its full sharpness, neither turned nor scaled.
#ifndef SKY_SOURCE_GLSL
#define SKY_SOURCE_GLSL

#include "../finite.glsl"
#include "../sky.glsl"
#include "air.glsl"

layout(constant_id = 74) const bool has_sky_air = false;
uniform sampler2DArray sky_air;

// The engine gives the sky's `texture` to whichever of these fits it.
uniform sampler2D sky_panorama;
uniform samplerCube sky_cube;

vec3 panorama_light(vec3 direction, float spread)
{
    float bearing = atan(direction.x, 1e-9 - direction.z);
    float descent = atan(length(direction.xz), direction.y);
    float level = log2(spread * float(textureSize(sky_panorama, 0).y) / 3.14159265);
    vec2 uv = vec2(0.5 + bearing / 6.28318531, descent / 3.14159265);
    return textureLod(sky_panorama, uv, max(level, 0.0)).rgb;
}

// Cube maps are left-handed.
vec3 cube_light(vec3 direction, float spread)
{
    float level = log2(spread * float(textureSize(sky_cube, 0).x) * 0.5);
    return textureLod(sky_cube, direction * vec3(1.0, 1.0, -1.0), max(level, 0.0)).rgb;
}

vec3 air_light(vec3 direction)
{
    vec2 size = vec2(textureSize(sky_air, 0).xy);
    vec2 uv = (air_table_place(direction) * (size - 1.0) + 0.5) / size;
    return textureLod(sky_air, vec3(uv, sky_layer), 0.0).rgb;
}

// `spread` is the angle between this sample and the next.
vec3 source_light(vec3 direction, float spread)
{
    vec3 image = mix(cube_light(direction, spread), panorama_light(direction, spread),
                     bvec3(sky_kind == SKY_PANORAMA));
    return sane_color(mix(image, air_light(direction), bvec3(sky_kind == SKY_ATMOSPHERE)));
}

#endif
