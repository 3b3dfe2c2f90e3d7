#version 450

#include "tone_map.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 linear_color;

uniform sampler2D source;
uniform Settings {
    float exposure;
};

void main()
{
    linear_color = vec4(tone_map(texture(source, uv).rgb * exposure), 1.0);
}
