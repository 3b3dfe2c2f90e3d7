// Brings a mesh its baked light: from its place in a lightmap, or from the probes around it.
// src/render/baked/mesh_light.c writes what this reads.
#ifndef BAKED_LIGHT_GLSL
#define BAKED_LIGHT_GLSL

#include "sky/gradient.glsl"
#include "surface_type.glsl"

// The engine gives both to any pass that draws meshes.
uniform samplerBuffer baked_instances;
uniform sampler2D baked_lightmap;

// Then no pixel works out the sky's light, and one that no live light reaches needs no normal.
const bool HAS_SKY_IN_VERTICES = matte && !scene_has_sky_map && !scene_has_probes;

// The probes' light, and how far it takes the place of the sky's. Or, with w below 0, coordinates
// in the lightmap and its scale.
vec4 baked_vertex(int instance, vec3 world_normal, vec2 lightmap_uv)
{
    ivec3 sides = instance * 6 + ivec3(0, 2, 4) + ivec3(lessThan(world_normal, vec3(0.0)));
    vec4 x = texelFetch(baked_instances, sides.x);
    vec4 y = texelFetch(baked_instances, sides.y);
    vec4 z = texelFetch(baked_instances, sides.z);

    vec3 normal = unit_length(world_normal);
    vec3 from_probes = mat3(x.rgb, y.rgb, z.rgb) * (normal * normal);
    if (HAS_SKY_IN_VERTICES) {
        from_probes = mix(gradient_diffuse(normal), from_probes, y.w);
    }
    return vec4(y.w < 0.0 ? vec3(lightmap_uv * x.xy + x.zw, y.x) : from_probes, y.w);
}

void add_baked_light(inout Surface surface, vec4 vertex)
{
    vec3 texel = textureLod(baked_lightmap, vertex.xy, 0.0).rgb;
    vec3 curved = texel * texel;
    vec3 from_lightmap = curved * vertex.z / (1.0 - 0.99 * curved);
    surface.baked_light = mix(vertex.rgb, from_lightmap, bvec3(vertex.w < 0.0));
    surface.baked_share = HAS_SKY_IN_VERTICES ? 1.0 : abs(vertex.w);
}

#endif
