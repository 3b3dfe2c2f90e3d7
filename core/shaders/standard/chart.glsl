// Where a pixel lies in the standard material's textures.
#ifndef STANDARD_CHART_GLSL
#define STANDARD_CHART_GLSL

#include "../surface.glsl"
#include "parameters.glsl"
#include "projection.glsl"

const bool HAS_PARALLAX = has_height_texture && relief == RELIEF_PARALLAX && !is_distant;

struct Chart {
    vec4 uvs;        // Both sets.
    vec4 uvs_across; // Their change to the next pixel,
    vec4 uvs_down;   // and to the one below.
    mat2x3 plane;    // Where a normal map's red and green point. Zero with no tangents.
};

vec3 along_surface(vec3 direction, vec3 normal)
{
    vec3 flattened = direction - normal * dot(normal, direction);
    return flattened == vec3(0.0) ? flattened : unit_length(flattened);
}

Chart mesh_chart(vec3 normal)
{
    // The back of a face has the front's bumps, turned inside out.
    vec3 right = along_surface(vertex_world_tangent.xyz, normal);
    vec3 up = cross(normal, right) * (vertex_world_tangent.w < 0.0 ? -1.0 : 1.0);
    right *= gl_FrontFacing ? 1.0 : -1.0;
    return Chart(vertex_uvs, dFdx(vertex_uvs), dFdy(vertex_uvs), mat2x3(right, up));
}

// Images are projected onto the mesh as it was before displacement, or they would slide off their
// own relief. Projection needs no tangent, so that varying brings the way back, marked by w = 0.
vec3 position_on_mesh()
{
    bool is_displaced = relief == RELIEF_DISPLACEMENT && vertex_world_tangent.w == 0.0;
    return is_displaced ? vertex_world_position + vertex_world_tangent.xyz : vertex_world_position;
}

// Steps are projected and not measured, since the next pixel may be on another plane.
Chart projected_chart(int axis, vec3 normal)
{
    mat2x3 plane = projection_plane(axis, normal);
    vec3 position = position_on_mesh();
    return Chart(projected_uv(plane, position).xyxy, projected_uv(plane, dFdx(position)).xyxy,
                 projected_uv(plane, dFdy(position)).xyxy,
                 mat2x3(along_surface(plane[0], normal), along_surface(plane[1], normal)));
}

vec4 texel_by_gradients(sampler2D image, mat2x4 transform, Chart chart)
{
    return textureGrad(image, transformed_uv(transform, chart.uvs, 1.0),
                       transformed_uv(transform, chart.uvs_across, 0.0),
                       transformed_uv(transform, chart.uvs_down, 0.0));
}

vec4 texel_at(sampler2D image, mat2x4 transform, Chart chart)
{
    // Where coordinates jump between pixels, the sampler would choose the smallest mip.
    if (HAS_PARALLAX || mapping == MAPPING_BOX) {
        return texel_by_gradients(image, transform, chart);
    }
    return texture(image, transformed_uv(transform, chart.uvs, 1.0));
}

#endif
