// What lighting needs to know of one point. This file uses no varyings, so a full-screen pass may
// fill a Surface from its targets.
#ifndef SURFACE_TYPE_GLSL
#define SURFACE_TYPE_GLSL

// The engine makes it true in a pass that draws meshes, once a scene has had baked light.
layout(constant_id = 90) const bool has_baked_light = false;

// The material's: it has no highlights and mirrors nothing, so that work is left out.
layout(constant_id = 91) const bool matte = false;

struct Surface {
    vec3 world_position;
    vec3 world_normal;     // Of unit length, with the bumps of any maps.
    vec3 geometric_normal; // The mesh's own, on the side that is seen. Shadows are offset along it.
    vec3 base_color;
    float alpha;
    float metallic;
    float roughness;
    float occlusion;    // How much of the sky's light arrives.
    float specular;     // From 0 to 1: a mask on the highlights of lights.
    float reflection;   // From 0 to 1: a mask on what it mirrors of the sky, probes and the screen.
    float translucency; // From 0 to 1: how much of the light on its far side shows through.
    vec3 emission;
    vec3 baked_light;  // What a white matte surface would give back of it.
    float baked_share; // From 0 to 1: how far that takes the place of the sky's light.
    uint light_sets;   // A light touches it if their masks share a bit.
};

// A white, half-rough surface in light set 0. Start from this, so that new members get a value.
Surface surface_at(vec3 world_position, vec3 world_normal)
{
    Surface surface;
    surface.world_position = world_position;
    surface.world_normal = world_normal;
    surface.geometric_normal = world_normal;
    surface.base_color = vec3(1.0);
    surface.alpha = 1.0;
    surface.metallic = 0.0;
    surface.roughness = 0.5;
    surface.occlusion = 1.0;
    surface.specular = 1.0;
    surface.reflection = 1.0;
    surface.translucency = 0.0;
    surface.emission = vec3(0.0);
    surface.baked_light = vec3(0.0);
    surface.baked_share = 0.0;
    surface.light_sets = 1u;
    return surface;
}

// Unlike normalize(), this survives the tiny and huge lengths that a scaled object's normals have.
vec3 unit_length(vec3 direction)
{
    float largest = max(max(abs(direction.x), abs(direction.y)), abs(direction.z));
    return largest > 0.0 ? normalize(direction / largest) : vec3(0.0, 1.0, 0.0);
}

#endif
