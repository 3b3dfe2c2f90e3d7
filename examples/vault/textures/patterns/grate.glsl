// An iron lattice, with holes.
#include "inlay.glsl"

Texel pattern(vec2 uv)
{
    Piece hole = grid_piece(vec2(uv.x + uv.y, uv.x - uv.y), vec2(8.0));
    float frame = line(grid_piece(uv, vec2(2.0)).inside, 0.08);

    Texel iron = Texel(vec3(0.16, 0.19, 0.2), 1.0, 1.0, 0.45, 0.4, 1.0);
    iron.alpha = max(line(hole.inside, 0.085), frame);
    iron.height = iron.alpha;
    return iron;
}
