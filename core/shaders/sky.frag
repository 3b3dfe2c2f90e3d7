#version 450
// The sky, behind everything else.

#include "frame.glsl"
#include "sky/background.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 radiance;

void main()
{
    // Two points on the pixel's ray give its direction for either kind of camera.
    vec3 view_direction = view_position_at(uv, 0.5) - view_position_at(uv, 0.0);
    vec3 world_direction = normalize(mat3(frame.inverse_view) * view_direction);
    radiance = vec4(sky_background(world_direction), 1.0);
}
