#version 450
// Blurs along each sharp edge, and not across it, which takes the stairs out.

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 linear_color;

uniform sampler2D source;
uniform Pass {
    vec2 target_size;
};

vec3 color_at(vec2 pixels)
{
    return textureLod(source, uv + pixels / target_size, 0.0).rgb;
}

float brightness_at(vec2 pixels)
{
    return sqrt(dot(color_at(pixels), vec3(0.3, 0.6, 0.1)));
}

void main()
{
    float falling = brightness_at(vec2(0.5, 0.5)) - brightness_at(vec2(-0.5, -0.5));
    float rising = brightness_at(vec2(0.5, -0.5)) - brightness_at(vec2(-0.5, 0.5));
    vec2 along_edge = vec2(rising - falling, rising + falling);

    // The nearer an edge is to level or upright, the longer its stairs are.
    vec2 reach = along_edge / (min(abs(along_edge.x), abs(along_edge.y)) + 0.03);
    reach = clamp(reach, -4.0, 4.0) * 0.3;
    linear_color = vec4((color_at(reach) + color_at(-reach)) * 0.5, 1.0);
}
