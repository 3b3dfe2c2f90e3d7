// The toon pipeline's opaque surfaces. The normal is for the outlines.
#version 450
#include "../packing.glsl"
#include "../pass.glsl"
#include "../toon/ramp.glsl"

layout(location = 0) out vec4 radiance;
layout(location = 1) out vec4 normal;

void main()
{
    Surface surface = whole_surface();
    radiance = vec4(unlit ? surface.base_color : toon_shade(surface), 1.0);

    // Only now, since the rim compares this pixel with its neighbours.
    cut_out(surface.alpha);

    // The mesh's own normal, or every bump of a normal map would be outlined. Alpha is the
    // strength of the ink: foliage has so many edges that full ink would blacken it.
    normal = vec4(pack_normal(surface.geometric_normal), alpha == ALPHA_MASK ? 1.0 / 3.0 : 1.0);
}
