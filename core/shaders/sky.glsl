// The light of the world's `sky` component. Directions are of unit length. A pass that does not use
// the input set `lighting` has the gradient, whatever the sky is.
#ifndef SKY_GLSL
#define SKY_GLSL

#include "sky/gradient.glsl"
#include "sky/maps.glsl"

layout(constant_id = 70) const bool has_sky_maps = false;
const bool HAS_SKY_MAPS = has_sky_maps && scene_has_sky_map;

const int SKY_GRADIENT = 0;
const int SKY_ATMOSPHERE = 1;
const int SKY_PANORAMA = 2;
const int SKY_CUBE = 3;

uniform sampler2DArray sky_maps;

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
