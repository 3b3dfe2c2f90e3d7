#version 450
// Lays fog over all that is opaque, and the sky. The colour is premultiplied.

#include "../fog.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 veil;

uniform sampler2D depth;
uniform Settings {
    float fog_sky;
};

const float SKY_DISTANCE = 10000.0;

void main()
{
    float seen = textureLod(depth, uv, 0.0).r;
    bool is_sky = seen == 1.0;

    // The sky lies beyond the far plane, so that its haze does not depend on the camera's range.
    vec3 start = view_position_at(uv, 0.0);
    vec3 end = view_position_at(uv, is_sky ? 0.5 : seen);
    end = is_sky ? start + normalize(end - start) * SKY_DISTANCE : end;

    veil = fog_before((frame.inverse_view * vec4(end, 1.0)).xyz);
    veil *= is_sky ? clamp(fog_sky, 0.0, 1.0) : 1.0;
}
