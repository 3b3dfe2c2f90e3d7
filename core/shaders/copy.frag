#version 450

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 value;

uniform sampler2D source;

void main()
{
    value = texture(source, uv);
}
