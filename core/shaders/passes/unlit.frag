#version 450
// A surface's base colour, and nothing else. It is premultiplied.

#include "../pass.glsl"

layout(location = 0) out vec4 linear_color;

void main()
{
    Surface surface = pass_surface();
    linear_color = premultiplied(surface.base_color, surface.alpha);
}
