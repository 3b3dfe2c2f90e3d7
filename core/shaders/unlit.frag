#version 450
// The standard material's base colour, and nothing else.

#include "standard.glsl"

layout(location = 0) out vec4 linear_color;

void main()
{
    Surface surface = standard_surface();
    linear_color = vec4(surface.base_color, surface.alpha);
}
