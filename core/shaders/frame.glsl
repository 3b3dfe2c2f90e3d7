// What the engine gives every shader in each view. Members are filled by name, so a shader may
// instead declare only those that it needs, in a block of its own.
#ifndef FRAME_GLSL
#define FRAME_GLSL

uniform Frame {
    mat4 view;
    mat4 projection; // Depth runs from 0 at the near plane to 1 at the far one.
    mat4 view_projection;
    mat4 inverse_view;
    mat4 inverse_projection;
    vec4 eye; // As camera_position with w = 1; for an orthographic camera, a direction with w = 0.
    vec3 camera_position;
    float camera_near;
    float camera_far;
    float time; // The game's, in seconds.
    uint frame_number;
    vec2 viewport_size; // In pixels.
    vec2 target_size;   // Of what this pass writes.
} frame;

vec3 direction_to_eye(vec3 world_position)
{
    return normalize(frame.eye.xyz - world_position * frame.eye.w);
}

// Whether a value of the depth target is a first-person mesh's. Those lie in front of all else, so
// it says nothing of how far away they are.
bool is_first_person(float depth)
{
    return depth < 1.0 / 128.0 && frame.eye.w > 0.0;
}

// The position in view space of the point at a pixel's `uv` and a value of the depth target.
vec3 view_position_at(vec2 uv, float depth)
{
    vec4 position = frame.inverse_projection * vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, depth, 1.0);
    return position.xyz / position.w;
}

#endif
