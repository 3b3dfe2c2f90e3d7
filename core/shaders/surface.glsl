// What lighting needs to know of one point. A fragment shader fills this, and lighting.glsl does
// the rest.
#ifndef SURFACE_GLSL
#define SURFACE_GLSL

#include "varyings.glsl"

struct Surface {
    vec3 world_position;
    vec3 world_normal;
    vec3 base_color;
    float alpha;
    float metallic;
    float roughness;
    float occlusion; // How much of the sky's light arrives.
    vec3 emission;
};

// Unlike normalize(), this survives the tiny and huge lengths that a scaled object's normals have.
vec3 unit_length(vec3 direction)
{
    float largest = max(max(abs(direction.x), abs(direction.y)), abs(direction.z));
    return largest > 0.0 ? normalize(direction / largest) : vec3(0.0, 1.0, 0.0);
}

// A half-rough surface of the vertex colour. Seen from behind, it faces the other way.
Surface plain_surface()
{
    vec3 world_normal = unit_length(vertex_world_normal) * (gl_FrontFacing ? 1.0 : -1.0);
    return Surface(vertex_world_position, world_normal, vertex_color.rgb, vertex_color.a, 0.0, 0.5,
                   1.0, vec3(0.0));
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
