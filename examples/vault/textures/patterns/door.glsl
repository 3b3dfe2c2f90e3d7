// A lacquered door, with a fan above a stepped tower of brass.
#include "inlay.glsl"

Texel pattern(vec2 uv)
{
    vec2 offset = (uv - vec2(0.5, 0.34)) * procedural.extent;
    float inside = grid_piece(uv, vec2(1.0)).inside;

    float fan = line(from_ray(offset, 10.0), 0.022) * step(offset.y, 0.0);
    float sun = coverage(0.17 - length(offset)) * step(offset.y, 0.0);
    float column = floor(abs(offset.x) / 0.16 + 0.5);
    float tower = line(abs(offset.x) - column * 0.16, 0.05) * step(0.12 + 0.17 * column, offset.y);

    float ink = max(max(fan, sun), max(tower, line(offset.y, 0.025))) * step(0.16, inside);
    ink = max(ink, max(line(inside, 0.14), line(inside - 0.16, 0.022)));
    return mix_texels(paint(vec3(0.012, 0.05, 0.055), 0.4, 0.25), brass(uv), ink);
}
