// Shelves of ledgers.
#include "inlay.glsl"

const vec3 BINDINGS[4] = vec3[](vec3(0.2, 0.07, 0.025), vec3(0.02, 0.11, 0.1),
                                vec3(0.3, 0.2, 0.09), vec3(0.03, 0.05, 0.1));

Texel pattern(vec2 uv)
{
    Piece book = grid_piece(uv, vec2(32.0, 5.0));
    vec4 luck = random(book.id, 1);
    vec4 set = random(floor(book.id / vec2(4.0, 1.0)), 2); // Volumes come in fours.

    float above_shelf = 0.16 - book.offset.y;
    float height = 0.23 + 0.09 * set.y + 0.015 * luck.x;
    float spine = shoulder(0.031 - abs(book.offset.x), 0.02);

    Texel texel = paint(BINDINGS[int(set.x * 3.99)] * (0.7 + 0.6 * luck.y) * spine, spine, 0.6);
    float bands = line(abs(above_shelf - 0.5 * height) - 0.36 * height, 0.008);
    float label = line(above_shelf - 0.65 * height, 0.04) * step(0.9, spine) * step(0.4, set.z);
    texel = mix_texels(texel, brass(uv), max(bands, 0.7 * label) * spine);

    bool is_gap = above_shelf > height || luck.z < 0.06;
    Texel shelf = paint(vec3(0.12, 0.05, 0.02), 1.0, 0.4);
    return mix_texels(is_gap ? paint(vec3(0.006), 0.0, 1.0) : texel, shelf, coverage(-above_shelf));
}
