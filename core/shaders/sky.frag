#version 450
// The sky, behind everything else.

#include "frame.glsl"
#include "sky.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 radiance;

void main()
{
    // Two points on the pixel's ray give its direction for either kind of camera.
    vec3 view_direction = view_position_at(uv, 0.5) - view_position_at(uv, 0.0);
    vec3 world_direction = normalize(mat3(frame.inverse_view) * view_direction);

    // A product, since lavapipe mistreats a branch on a uniform: see docs/shaders.md.
    radiance = vec4(sky_radiance(world_direction) * float(sky_visible), 1.0);
}
