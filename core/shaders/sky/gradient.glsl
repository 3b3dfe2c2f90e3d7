// The sky's values, and the light of one that is a gradient.
#ifndef SKY_GRADIENT_GLSL
#define SKY_GRADIENT_GLSL

// Until one of these is true, the gradient is all the light that comes from around.
layout(constant_id = 71) const bool scene_has_sky_map = false;
layout(constant_id = 75) const bool scene_has_probes = false;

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

#endif
