#version 450
// The widest blur of the foreground in each tile of 4x4 texels; or, with SPREAD, the widest that
// reaches into the tile. The gather then searches no farther than it must.

#include "lens.glsl"

layout(location = 0) out float reach;

uniform sampler2D source;

void main()
{
    reach = 0.0;

#ifdef SPREAD
    float stride = max(widest_blur() / 16.0, 1.0);
    for (int i = 0; i < 81; i++) {
        vec2 tiles = round(vec2(i % 9 - 4, i / 9 - 4) * stride);
        float radius = texel_at(source, ivec2(gl_FragCoord.xy) + ivec2(tiles)).r;
        float gap = 4.0 * length(max(abs(tiles) - 1.5, 0.0));
        reach = max(reach, radius > gap ? radius : 0.0);
    }
#else
    ivec2 first = ivec2(gl_FragCoord.xy / frame.target_size * vec2(textureSize(source, 0)) - 1.5);
    for (int i = 0; i < 16; i++) {
        reach = max(reach, -texel_at(source, first + ivec2(i & 3, i >> 2)).a);
    }
#endif
}
