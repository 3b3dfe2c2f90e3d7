#version 450
// A surface, lit as it is drawn.

#include "../lighting.glsl"
#include "../pass.glsl"

layout(location = 0) out vec4 radiance;

void main()
{
    Surface surface = pass_surface();
    radiance = vec4(unlit ? surface.base_color : shade(surface), 1.0);
}
