// Helps a fragment shader of a mesh to fill a Surface.
#ifndef SURFACE_GLSL
#define SURFACE_GLSL

#include "baked_light.glsl"
#include "varyings.glsl"

// A function, so that where its call is taken out the varying goes too.
void take_baked_light(inout Surface surface)
{
    add_baked_light(surface, vertex_baked_light);
}

// A half-rough surface of the vertex colour. Seen from behind, it faces the other way.
Surface plain_surface()
{
    vec3 world_normal = unit_length(vertex_world_normal) * (gl_FrontFacing ? 1.0 : -1.0);
    Surface surface = surface_at(vertex_world_position, world_normal);
    surface.base_color = vertex_color.rgb;
    surface.alpha = vertex_color.a;
    surface.light_sets = vertex_light_sets;
    if (has_baked_light) {
        take_baked_light(surface);
    }
    return surface;
}

// The coordinates for a material's texture `x`, from its uniform `mat2x4 x_uv`.
vec2 mapped_uv(mat2x4 mapping)
{
    vec3 uv = vec3(mapping[0].w == 0.0 ? vertex_uvs.xy : vertex_uvs.zw, 1.0);
    return vec2(dot(mapping[0].xyz, uv), dot(mapping[1].xyz, uv));
}

// Bends the surface's normal by a texel of a normal map.
vec3 mapped_normal(Surface surface, vec2 texel, float strength)
{
    // A compressed map holds no Z.
    vec2 slope = texel * 2.0 - 1.0;
    vec3 bent = vec3(slope * strength, sqrt(max(1.0 - dot(slope, slope), 1e-4)));

    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 normal = surface.world_normal * side;
    vec3 tangent = vertex_world_tangent.xyz - normal * dot(normal, vertex_world_tangent.xyz);
    if (tangent == vec3(0.0)) {
        return surface.world_normal;
    }

    tangent = unit_length(tangent);
    vec3 bitangent = cross(normal, tangent) * (vertex_world_tangent.w < 0.0 ? -1.0 : 1.0);
    return normalize(mat3(tangent, bitangent, normal) * bent) * side;
}

#endif
