// The toon pipeline's blended decals. They join their surfaces before the ink and the fog.
#version 450
#include "../pass.glsl"
#include "../toon/ramp.glsl"

layout(location = 0) out vec4 radiance;
layout(location = 1) out vec4 normal; // Whatever leaves the surface's as it is.

void main()
{
    Surface surface = whole_surface();
    if (alpha == ALPHA_MULTIPLY) {
        radiance = vec4(mix(vec3(1.0), surface.base_color, surface.alpha), 1.0);
        normal = vec4(1.0);
    } else {
        radiance = premultiplied(unlit ? surface.base_color : toon_shade(surface), surface.alpha);
        normal = vec4(0.0);
    }
}
