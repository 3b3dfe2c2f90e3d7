// The standard material's own sky: a box, and up to two layers of cloud on a flattened dome.
#ifndef STANDARD_CLOUDS_GLSL
#define STANDARD_CLOUDS_GLSL

#include "../frame.glsl"
#include "chart.glsl"

layout(constant_id = 97) const bool has_sky_box = false;
uniform samplerCube sky_box;

uniform Clouds {
    vec2 second_scroll;
    float cloud_scale;
} clouds;

// The dome is this many times as wide as it is high.
const float DOME_FLATNESS = 3.0;

// `behind` and the result are premultiplied.
vec4 under_cloud(vec4 behind, sampler2D image, vec2 uv)
{
    vec4 cloud = texture(image, uv);
    return mix(behind, vec4(cloud.rgb, 1.0), cloud.a);
}

// With no textures it is clear, which leaves the world's sky.
Surface sky_surface()
{
    vec3 direction = -direction_to_eye(vertex_world_position);
    vec2 uv = normalize(direction * vec3(1.0, DOME_FLATNESS, 1.0)).xz * clouds.cloud_scale;

    vec4 color = vec4(0.0);
    if (has_sky_box) {
        // Cube maps are left-handed.
        color = vec4(texture(sky_box, direction * vec3(1.0, 1.0, -1.0)).rgb, 1.0);
    }
    if (has_base_color_texture) {
        color = under_cloud(color, base_color_texture, uv + fract(material.scroll * frame.time));
    }
    if (has_second_texture) {
        color = under_cloud(color, second_texture, uv + fract(clouds.second_scroll * frame.time));
    }

    Surface surface = surface_at(vertex_world_position, -direction);
    surface.base_color = material.base_color.rgb * color.rgb / max(color.a, 1e-6);
    surface.alpha = color.a;
    return surface;
}

#endif
