// Blurs a map by GGX, for the roughness of the level that it draws to (Karis 2013).
#version 450
#include "step.glsl"

uniform sampler2DArray source; // With plain mip levels, down to 8 texels.

// 0 sums every texel of a small level, which suits a wide blur and has no noise at all.
layout(constant_id = 0) const int sample_count = 0;

const float PI = 3.14159265;
const float GOLDEN_ANGLE = 2.39996323;
const int SUMMED_SIDE = 32;
const float SMALLEST_SIDE = 8.0;

float ggx(float facing_halfway_2, float width_2)
{
    float spread = facing_halfway_2 * (width_2 - 1.0) + 1.0;
    return width_2 / (PI * spread * spread);
}

vec4 summed(vec3 normal, float width_2)
{
    int level = int(round(log2(map_side(source) / float(SUMMED_SIDE))));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < SUMMED_SIDE * SUMMED_SIDE; i++) {
        ivec2 texel = ivec2(i % SUMMED_SIDE, i / SUMMED_SIDE);
        vec4 light = map_direction(point_of_texel(vec2(texel), float(SUMMED_SIDE)));
        float facing = max(dot(normal, light.xyz), 0.0);

        // A texel on a fold has a twin.
        vec2 share = mix(vec2(1.0), vec2(0.5), equal(texel % (SUMMED_SIDE - 1), ivec2(0)));
        float weight = ggx(0.5 + 0.5 * facing, width_2) * facing * light.w * share.x * share.y;
        sum += vec4(texelFetch(source, ivec3(texel, target_layer), level).rgb, 1.0) * weight;
    }
    return sum;
}

// Each sample reads a level as coarse as the gaps around it, so that none can hit or miss a sun
// (Colbert and Krivanek 2007).
vec4 sampled(vec3 normal, float width_2)
{
    vec3 across = normalize(cross(abs(normal.y) < 0.9999 ? vec3(0, 1, 0) : vec3(1, 0, 0), normal));
    vec3 along = cross(normal, across);
    float side = map_side(source);
    float texel_angle = 4.0 * PI / (side * side);

    vec4 sum = vec4(0.0);
    for (int i = 0; i < sample_count; i++) {
        // GGX has a long tail, and its halo around a sun needs more than its share of samples.
        float left = 1.0 - (float(i) + 0.5) / float(sample_count);
        float outside = left * left * left;
        float share = 3.0 * left * left / float(sample_count);

        float halfway_2 = outside / (1.0 + (width_2 - 1.0) * (1.0 - outside));
        float facing = max(2.0 * halfway_2 - 1.0, 0.0);
        float turn = float(i) * GOLDEN_ANGLE;
        vec3 aside = across * cos(turn) + along * sin(turn);
        vec2 point = map_point(normal * facing + aside * sqrt(max(1.0 - facing * facing, 0.0)));

        float solid_angle = 4.0 * share / ggx(halfway_2, width_2);
        float level = 0.5 * log2(solid_angle / texel_angle) + 0.25;
        level = clamp(level, 0.0, round(log2(side / SMALLEST_SIDE)));
        sum += vec4(map_between_levels(source, target_layer, point, level), 1.0) * facing * share;
    }
    return sum;
}

void main()
{
    float roughness = roughness_of_level(target_mip, target_size.x * exp2(target_mip));
    float width_2 = pow(roughness, 4.0);
    vec3 normal = map_direction(point_near(vec2(0.0))).xyz;

    vec4 sum = sample_count == 0 ? summed(normal, width_2) : sampled(normal, width_2);
    radiance = sum / sum.w;
}
