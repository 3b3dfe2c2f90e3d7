#version 450
// Adds the glow, darkens the corners, and maps the light to the display.

#include "core/shaders/tone_map.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 linear_color;

uniform sampler2D source;
uniform sampler2D glow;
uniform Settings {
    float exposure;
    float bloom_strength;
};

void main()
{
    vec3 radiance = texelFetch(source, ivec2(gl_FragCoord.xy), 0).rgb;
#ifdef BLOOM
    radiance += texture(glow, uv).rgb * bloom_strength;
#endif

    float vignette = 1.0 - 0.9 * dot(uv - 0.5, uv - 0.5);
    linear_color = vec4(tone_map(radiance * exposure * vignette), 1.0);
}
