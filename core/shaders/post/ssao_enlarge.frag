#version 450
// Brings the blurred occlusion to full size, from those of its texels that lie on the same surface.

#include "ssao.glsl"

layout(location = 0) out float openness;

uniform sampler2D source;
uniform Settings {
    float ssao;
};

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 position = view_position_of(pixel);
    vec3 facing = view_normal_of(pixel);

    // The blur is centred half a texel past its own, so a texel stands for the pixel after its first.
    ivec2 first = (pixel - 1) >> 1;
    vec2 between = mix(vec2(0.5), vec2(0.05), equal(pixel & 1, ivec2(1)));

    vec2 sum = vec2(0.0);
    for (int i = 0; i < 4; i++) {
        ivec2 corner = ivec2(i & 1, i >> 1);
        ivec2 texel = clamp(first + corner, ivec2(0), textureSize(source, 0) - 1);
        vec2 shares = mix(1.0 - between, between, vec2(corner));
        float weight = shares.x * shares.y * coplanarity(position, facing, texel * 2);
        sum += vec2(texelFetch(source, texel, 0).r, 1.0) * weight;
    }

    bool is_sky = texel_at(depth, pixel).r == 1.0;
    openness = is_sky ? 1.0 : pow(max(sum.x / sum.y, 1e-3), max(ssao, 0.0));
}
