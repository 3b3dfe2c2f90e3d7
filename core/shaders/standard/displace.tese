#version 450
// Sinks each new vertex under the mesh, as far as the height map says.

#define VARYING out
#include "../patch.glsl"
#include "../surface_type.glsl"
#include "../varyings.glsl"
#include "parameters.glsl"
#include "projection.glsl"

layout(triangles, fractional_even_spacing, ccw) in;

// Passes that share a depth target must agree on positions to the last bit.
invariant gl_Position;

// Unfused, the sum is the same from both sides of an edge, whatever order the corners come in.
vec4 blended(vec4 first, vec4 second, vec4 third)
{
    precise vec4 sum = first * gl_TessCoord.x + second * gl_TessCoord.y + third * gl_TessCoord.z;
    return sum;
}

vec3 blended(vec3 first, vec3 second, vec3 third)
{
    return blended(vec4(first, 0.0), vec4(second, 0.0), vec4(third, 0.0)).xyz;
}

// The mip whose texels are as long as the pieces of an edge. Finer ones would make vertices swim.
float mip_of_edge(int start, int end, float pieces)
{
    vec4 span = corner_uvs[end] - corner_uvs[start];
    if (mapping != MAPPING_UV) {
        span = vec4(distance(corner_world_position[start], corner_world_position[end]) * sqrt(0.5));
    }

    vec2 size = vec2(textureSize(height_texture, 0));
    float texels = length(transformed_uv(material.height_texture_uv, span, 0.0) * size);
    return log2(max(texels / pieces, 1.0));
}

// On an edge only that edge counts, and at a corner none does, so that neighbours agree.
float mip_here()
{
    vec3 mips = vec3(mip_of_edge(1, 2, gl_TessLevelOuter[0]), mip_of_edge(2, 0, gl_TessLevelOuter[1]),
                     mip_of_edge(0, 1, gl_TessLevelOuter[2]));
    precise vec3 weights = gl_TessCoord.yzx * gl_TessCoord.zxy;
    return dot(mips, weights) / max(weights.x + weights.y + weights.z, 1e-12);
}

float height_at(vec4 uvs, float mip)
{
    return textureLod(height_texture, transformed_uv(material.height_texture_uv, uvs, 1.0), mip).r;
}

float projected_height(int axis, vec3 world_position, vec3 normal, float mip)
{
    return height_at(projected_uv(projection_plane(axis, normal), world_position).xyxy, mip);
}

float height_here(vec4 uvs, vec3 world_position, vec3 normal)
{
    float mip = mip_here();
    if (mapping == MAPPING_UV) {
        return height_at(uvs, mip);
    }
    if (mapping == MAPPING_BOX) {
        return projected_height(facing_axis(normal), world_position, normal, mip);
    }

    vec3 heights = vec3(projected_height(0, world_position, normal, mip),
                        projected_height(1, world_position, normal, mip),
                        projected_height(2, world_position, normal, mip));
    return dot(heights, triplanar_weights(normal));
}

void main()
{
    vec3 flat_position =
        blended(corner_world_position[0], corner_world_position[1], corner_world_position[2]);
    vec3 normal =
        unit_length(blended(corner_world_normal[0], corner_world_normal[1], corner_world_normal[2]));
    vec4 uvs = blended(corner_uvs[0], corner_uvs[1], corner_uvs[2]);

    float depth = (1.0 - height_here(uvs, flat_position, normal)) * material.height_scale;
    vertex_world_position = flat_position - normal * (depth * nearness(flat_position));
    vertex_world_normal = normal;
    vertex_world_tangent =
        blended(corner_world_tangent[0], corner_world_tangent[1], corner_world_tangent[2]);
    if (mapping != MAPPING_UV) {
        // See position_on_mesh in chart.glsl.
        vertex_world_tangent = vec4(flat_position - vertex_world_position, 0.0);
    }
    vertex_uvs = uvs;
    vertex_color = blended(corner_color[0], corner_color[1], corner_color[2]);
    vertex_custom = corner_custom[0];
    vertex_light_sets = corner_light_sets[0];
    vertex_baked_light =
        blended(corner_baked_light[0], corner_baked_light[1], corner_baked_light[2]);
#ifdef MOTION
    vertex_world_motion =
        blended(corner_world_motion[0], corner_world_motion[1], corner_world_motion[2]);
#endif

    gl_Position = frame.view_projection * vec4(vertex_world_position, 1.0);
}
