// The light of the world's `sky` component: three colours, blended by height.
#ifndef SKY_GLSL
#define SKY_GLSL

uniform Sky {
    vec3 sky_zenith;
    bool sky_visible;
    vec3 sky_horizon;
    vec3 sky_ground;
};

vec3 blend_sky(float zenith_weight, float ground_weight)
{
    return sky_horizon + (sky_zenith - sky_horizon) * zenith_weight +
           (sky_ground - sky_horizon) * ground_weight;
}

// What is seen along a direction of unit length.
vec3 sky_radiance(vec3 direction)
{
    float level = 1.0 - abs(direction.y);
    float level_4 = level * level * level * level;
    float level_16 = level_4 * level_4 * level_4 * level_4;
    return direction.y > 0.0 ? blend_sky(1.0 - level * level * level, 0.0)
                             : blend_sky(0.0, 1.0 - level_16);
}

// The mean of sky_radiance around a normal, weighted by the cosine. The numbers are the first three
// Legendre terms of its two weights, convolved with that cosine (Ramamoorthi and Hanrahan, 2001).
vec3 sky_diffuse(vec3 normal)
{
    vec3 terms = vec3(1.0, normal.y, 1.5 * normal.y * normal.y - 0.5);
    return blend_sky(dot(terms, vec3(0.375, 0.45, 0.0625)),
                     max(dot(terms, vec3(0.4706, -0.4967, 0.018)), 0.0));
}

#endif
