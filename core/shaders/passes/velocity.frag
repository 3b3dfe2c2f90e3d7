#version 450
// How far a mesh's own motion has carried it across the picture, back to where it was, in `uv`. The
// camera's motion is left out, so zero is right wherever this does not draw.

#include "../frame.glsl"
#include "../varyings.glsl"

layout(location = 0) out vec2 velocity;

uniform History {
    mat4 previous_view_projection;
};

vec2 previous_place(vec3 world_position)
{
    // A first-person mesh has come along with the camera.
    mat4 then = is_first_person(gl_FragCoord.z) ? frame.view_projection : previous_view_projection;
    vec4 clip = then * vec4(world_position, 1.0);
    return clip.xy / max(clip.w, 1e-6) * vec2(0.5, -0.5);
}

void main()
{
    vec2 moved = previous_place(vertex_world_position - vertex_world_motion) -
                 previous_place(vertex_world_position);
    velocity = clamp(moved, -2.0, 2.0);
}
