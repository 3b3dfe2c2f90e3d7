#version 450

#include "canvas.glsl"

layout(location = 0) out vec4 premultiplied_color;

void main()
{
    premultiplied_color = canvas_color();
}
