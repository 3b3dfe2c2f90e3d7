// The standard material's own sky: a box, and up to two layers of cloud on a flattened dome.
#ifndef STANDARD_CLOUDS_GLSL
#define STANDARD_CLOUDS_GLSL

#include "../frame.glsl"
#include "chart.glsl"

layout(constant_id = 97) const bool has_sky_front = false;
uniform sampler2D sky_front;
uniform sampler2D sky_back;
uniform sampler2D sky_left;
uniform sampler2D sky_right;
uniform sampler2D sky_top;
uniform sampler2D sky_bottom;

uniform Clouds {
    vec2 second_scroll;
    float cloud_scale;
} clouds;

// The dome is this many times as wide as it is high.
const float DOME_FLATNESS = 3.0;

// `seen` is a direction: to the image's right, down it, and towards it. Black if that misses it.
vec4 box_side(sampler2D image, vec3 seen)
{
    // The margin keeps the opposite edge from wrapping round into a seam.
    vec2 margin = 0.5 / vec2(textureSize(image, 0));
    vec2 uv = clamp(seen.xy / max(seen.z, 1e-6) * 0.5 + 0.5, margin, 1.0 - margin);
    float is_met = step(max(abs(seen.x), abs(seen.y)), seen.z);
    return vec4(textureLod(image, uv, 0.0).rgb, 1.0) * is_met;
}

vec4 box_color(vec3 way)
{
    vec4 sum = box_side(sky_front, vec3(way.x, -way.y, -way.z)) +
               box_side(sky_back, vec3(-way.x, -way.y, way.z)) +
               box_side(sky_left, vec3(-way.z, -way.y, -way.x)) +
               box_side(sky_right, vec3(way.z, -way.y, way.x)) +
               box_side(sky_top, vec3(way.x, -way.z, way.y)) +
               box_side(sky_bottom, vec3(way.x, way.z, -way.y));
    return sum / max(sum.a, 1.0);
}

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
    if (has_sky_front) {
        color = box_color(direction);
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
