// Bands of zigzags, each between two rules.
#include "inlay.glsl"

uniform Chevrons {
    vec3 ground_color;
};

Texel pattern(vec2 uv)
{
    vec2 offset = grid_piece(uv, vec2(4.0)).offset;
    float zigzag = offset.y + abs(offset.x) * 0.7 - 0.0875;

    float ink = max(line(zigzag, 0.06), line(abs(zigzag) - 0.075, 0.016));
    ink = max(ink, line(abs(offset.y) - 0.225, 0.05));
    return mix_texels(paint(ground_color, 0.3, 0.25), brass(uv), ink);
}
