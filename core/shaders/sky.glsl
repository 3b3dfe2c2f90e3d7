// The light of the world's `sky` component. Directions are of unit length. A pass that does not use
// the input set `lighting` has the gradient, whatever the sky is.
#ifndef SKY_GLSL
#define SKY_GLSL

#include "sky/maps.glsl"

layout(constant_id = 70) const bool has_sky_maps = false;
layout(constant_id = 71) const bool scene_has_sky_map = false;
const bool HAS_SKY_MAPS = has_sky_maps && scene_has_sky_map;

const int SKY_GRADIENT = 0;
const int SKY_ATMOSPHERE = 1;
const int SKY_PANORAMA = 2;
const int SKY_CUBE = 3;

uniform sampler2DArray sky_maps;

uniform Sky {
    vec3 sky_zenith;
    bool sky_visible;
    vec3 sky_horizon;
    int sky_kind;
    vec3 sky_ground;
    float sky_layer;
    vec3 sky_scale; // Multiplies what the maps hold.
    vec2 sky_turn;  // The cosine and sine of their yaw.
};

vec3 blend_sky(float zenith_weight, float ground_weight)
{
    return sky_horizon + (sky_zenith - sky_horizon) * zenith_weight +
           (sky_ground - sky_horizon) * ground_weight;
}

vec3 gradient_radiance(vec3 direction)
{
    float level = 1.0 - abs(direction.y);
    float level_4 = level * level * level * level;
    float level_16 = level_4 * level_4 * level_4 * level_4;
    return direction.y > 0.0 ? blend_sky(1.0 - level * level * level, 0.0)
                             : blend_sky(0.0, 1.0 - level_16);
}

// The numbers are the first three Legendre terms of the gradient's two weights, convolved with a
// cosine (Ramamoorthi and Hanrahan, 2001).
vec3 gradient_diffuse(vec3 normal)
{
    vec3 terms = vec3(1.0, normal.y, 1.5 * normal.y * normal.y - 0.5);
    return blend_sky(dot(terms, vec3(0.375, 0.45, 0.0625)),
                     max(dot(terms, vec3(0.4706, -0.4967, 0.018)), 0.0));
}

vec3 gradient_specular(vec3 direction, float roughness)
{
    float blur = min(roughness * 1.6, 1.0);
    return mix(gradient_radiance(direction), gradient_diffuse(direction), blur);
}

vec3 in_sky_space(vec3 direction)
{
    return vec3(sky_turn.x * direction.x - sky_turn.y * direction.z, direction.y,
                sky_turn.y * direction.x + sky_turn.x * direction.z);
}

// One world may have maps while another has a gradient.
vec3 chosen_sky(vec3 gradient, vec3 mapped)
{
    return mix(mapped * sky_scale, gradient, bvec3(sky_kind == SKY_GRADIENT));
}

// The radiance along a direction, blurred as a surface of this roughness blurs it.
vec3 sky_specular(vec3 direction, float roughness)
{
    vec3 light = gradient_specular(direction, roughness);
    if (HAS_SKY_MAPS) {
        vec3 turned = in_sky_space(direction);
        light = chosen_sky(light, map_specular(sky_maps, sky_layer, turned, roughness));
    }
    return light;
}

vec3 sky_radiance(vec3 direction)
{
    return sky_specular(direction, 0.0);
}

// The mean radiance around a normal, weighted by the cosine.
vec3 sky_diffuse(vec3 normal)
{
    vec3 light = gradient_diffuse(normal);
    if (HAS_SKY_MAPS) {
        light = chosen_sky(light, map_diffuse(sky_maps, sky_layer, in_sky_space(normal)));
    }
    return light;
}

#endif
