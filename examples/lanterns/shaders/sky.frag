#version 450

#include "dusk.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 radiance;

float star_at(vec3 direction)
{
    vec2 grid = direction.xz / (1.0 + direction.y) * 150.0;
    float brightness = max(random_at(floor(grid)) - 0.975, 0.0) * 40.0;
    return brightness * smoothstep(0.25, 0.0, length(fract(grid) - 0.5));
}

void main()
{
    vec3 direction = normalize(mat3(frame.inverse_view) * view_position_at(uv, 0.0));
    float stars = star_at(direction) * smoothstep(0.12, 0.3, direction.y);
    radiance = vec4(dusk(direction) + stars * 0.8, 1.0);
}
