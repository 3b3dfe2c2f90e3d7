#version 450
// Averages the 4x4 pattern of ssao.frag away, within each surface.

#include "ssao.glsl"

layout(location = 0) out float openness;

uniform sampler2D source;

void main()
{
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec3 position = view_position_of(texel * 2);
    vec3 facing = view_normal_of(texel * 2);

    vec2 sum = vec2(0.0);
    for (int i = 0; i < 16; i++) {
        ivec2 other = clamp(texel + ivec2(i & 3, i >> 2) - 1, ivec2(0), textureSize(source, 0) - 1);
        sum += vec2(texelFetch(source, other, 0).r, 1.0) * likeness(position, facing, other * 2);
    }
    openness = sum.x / sum.y;
}
