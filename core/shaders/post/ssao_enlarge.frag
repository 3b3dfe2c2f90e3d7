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

    // A tent over nine texels. Four would often hold none of a narrow face, such as a step's.
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 9; i++) {
        ivec2 unclamped = (pixel >> 1) + ivec2(i % 3, i / 3) - 1;
        ivec2 texel = clamp(unclamped, ivec2(0), textureSize(source, 0) - 1);

        // The blur is centred half a texel past its own, which is one pixel.
        vec2 shares = 4.0 - abs(vec2(unclamped * 2 + 1 - pixel));
        float weight = shares.x * shares.y * likeness(position, facing, texel * 2);
        sum += vec2(texelFetch(source, texel, 0).r, 1.0) * weight;
    }

    bool is_sky = texel_at(depth, pixel).r == 1.0;
    openness = is_sky ? 1.0 : pow(max(sum.x / sum.y, 1e-3), max(ssao, 0.0));
}
