// The light pre-pass's first pass: only what a light needs to know of a surface.
// light_prepass/gather.glsl reads it back.
#version 450
#include "../packing.glsl"
#include "../pass.glsl"

layout(location = 0) out vec4 normal;
layout(location = 1) out vec4 gloss;

void main()
{
    Surface surface = pass_surface();
    normal = vec4(pack_normal(surface.world_normal), pack_thirds(surface.translucency));
    gloss = vec4(pack_direction(surface.geometric_normal), surface.roughness,
                 pack_byte(surface.light_sets));
}
