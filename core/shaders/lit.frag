#version 450
// The standard material, lit as it is drawn.

#include "lighting.glsl"
#include "standard.glsl"

layout(location = 0) out vec4 radiance;

void main()
{
    Surface surface = standard_surface();
    radiance = vec4(unlit ? surface.base_color : shade(surface), surface.alpha);
}
