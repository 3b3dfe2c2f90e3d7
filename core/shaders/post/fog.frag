#version 450
// Lays fog over all that is opaque, and the sky. The colour is premultiplied.

#include "../fog.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 veil;

uniform Settings {
    float fog_sky;
};

vec4 veil_over(float stored_depth)
{
    bool is_sky = stored_depth == 1.0;

    vec3 start = view_position_at(uv, 0.0);
    vec3 end = view_position_at(uv, is_sky ? 0.5 : stored_depth);
    end = is_sky ? start + normalize(end - start) * SKY_DISTANCE : end;

    vec4 fog_there = fog_before((frame.inverse_view * vec4(end, 1.0)).xyz);
    return fog_there * (is_sky ? clamp(fog_sky, 0.0, 1.0) : 1.0);
}

#ifdef SAMPLES

uniform sampler2DMS depth;

// The mean over a pixel's samples, which keeps an edge against the fog smooth.
void main()
{
    veil = vec4(0.0);
    for (int i = 0; i < SAMPLES; i++) {
        veil += veil_over(texelFetch(depth, ivec2(gl_FragCoord.xy), i).r) / float(SAMPLES);
    }
}

#else

uniform sampler2D depth;

void main()
{
    veil = veil_over(textureLod(depth, uv, 0.0).r);
}

#endif
