// Ambient occlusion is worked out at half size: each texel stands for the top left pixel of four.
#ifndef POST_SSAO_GLSL
#define POST_SSAO_GLSL

#include "../frame.glsl"
#include "common.glsl"

uniform sampler2D depth;
uniform sampler2D normal;

vec3 view_position_of(ivec2 pixel)
{
    vec2 uv = (vec2(pixel) + 0.5) / vec2(textureSize(depth, 0));
    return view_position_at(uv, texel_at(depth, pixel).r);
}

vec3 view_normal_of(ivec2 pixel)
{
    return normalize(mat3(frame.view) * (texel_at(normal, pixel).xyz * 2.0 - 1.0));
}

// The height of one pixel at a position, in metres.
float pixel_metres(vec3 view_position)
{
    float w = (frame.projection * vec4(view_position, 1.0)).w;
    return 2.0 * w / (frame.projection[1][1] * float(textureSize(depth, 0).y));
}

// Near 1 if another pixel is on the same surface, and near 0 across an outline or a corner. Filters
// weigh by it, and so leave no halo, and no half-size stairs along an edge.
float likeness(vec3 view_position, vec3 view_normal, ivec2 other)
{
    float apart = dot(view_position_of(other) - view_position, view_normal);
    float pixels = apart / (2.0 * pixel_metres(view_position));
    float is_parallel = smoothstep(0.5, 0.95, dot(view_normal_of(other), view_normal));
    return (is_parallel + 1e-3) / (1.0 + pixels * pixels * pixels * pixels) + 1e-9;
}

#endif
