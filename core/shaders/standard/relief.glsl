// What a height map does to a pixel: parallax, and bumps where there is no normal map.
#ifndef STANDARD_RELIEF_GLSL
#define STANDARD_RELIEF_GLSL

#include "../frame.glsl"
#include "chart.glsl"

// Dotted with a step along the surface in metres, the columns give that step in pixels.
mat2x3 pixels_per_metre(vec3 normal)
{
    vec3 across = dFdx(vertex_world_position);
    vec3 down = dFdy(vertex_world_position);
    mat2x3 inverse = mat2x3(cross(down, normal), cross(normal, across));
    float area = dot(across, inverse[0]);
    return inverse * (abs(area) > 1e-30 ? 1.0 / area : 0.0);
}

float height_at(Chart chart, vec4 offset)
{
    chart.uvs += offset;
    return texel_by_gradients(height_texture, material.height_texture_uv, chart).r;
}

// The change of coordinates to where the eye's ray, going on under the mesh, meets the relief.
vec4 parallax_offset(Chart chart, vec3 normal)
{
    vec3 to_eye = direction_to_eye(vertex_world_position);
    float facing = max(dot(normal, to_eye), 0.15);
    float depth = material.height_scale * nearness(vertex_world_position);
    vec2 pixels = -to_eye * (depth / facing) * pixels_per_metre(normal);
    vec4 to_bottom = chart.uvs_across * pixels.x + chart.uvs_down * pixels.y;

    // About one step for each pixel that the ray crosses.
    float stride = 1.0 / clamp(ceil(length(pixels)), 3.0, 32.0);
    float reached = 0.0;
    float clearance = 1.0 - height_at(chart, vec4(0.0));
    float last_clearance = clearance;
    while (clearance > 0.0 && reached < 1.0) {
        reached += stride;
        last_clearance = clearance;
        clearance = 1.0 - reached - height_at(chart, to_bottom * reached);
    }

    float overshoot = max(-clearance, 0.0) / max(last_clearance - clearance, 1e-6);
    return to_bottom * (reached - stride * overshoot);
}

// What to add to the normal for the height map's slope (Mikkelsen 2010).
vec3 height_bend(Chart chart, vec3 normal)
{
    float here = height_at(chart, vec4(0.0));
    vec2 rise = vec2(height_at(chart, chart.uvs_across), height_at(chart, chart.uvs_down)) - here;
    return pixels_per_metre(normal) * (rise * -material.height_scale);
}

#endif
