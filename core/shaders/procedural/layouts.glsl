// Ways to divide the image into pieces, which repeat where uv does.
#pragma once

#include "noise.glsl"

struct Piece {
    vec2 id;      // Whole numbers, for random().
    vec2 offset;  // Metres from its centre.
    float inside; // Metres to its nearest edge.
};

// A grid of `count` rectangles, with one corner at the top left. Move uv.x by the row for a bond.
Piece grid_piece(vec2 uv, vec2 count)
{
    vec2 size = procedural.extent / count;
    vec2 offset = (fract(uv * count) - 0.5) * size;
    vec2 margin = 0.5 * size - abs(offset);
    return Piece(wrapped(floor(uv * count), count), offset, min(margin.x, margin.y));
}

// Metres inside a rectangle about the origin, whose corners are rounded.
float inside_box(vec2 offset, vec2 size, float radius)
{
    vec2 beyond = abs(offset) - 0.5 * size + radius;
    return radius - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0);
}

// From the centre of a cell near `at` to there, in cells.
vec2 from_centre(vec2 at, vec2 cell, vec2 count, int salt)
{
    return at - cell - 0.1 - 0.8 * random(wrapped(cell, count), salt).xy;
}

// Irregular polygons of about that size (a Voronoi diagram), with corners rounded by `rounding`.
Piece polygon_piece(vec2 uv, float size, float rounding, int salt)
{
    vec2 count = repeats_of(vec2(size));
    float metres = procedural.extent / count.x;
    vec2 at = uv * count;

    vec2 own = vec2(0.0);
    vec2 offset = vec2(9.0);
    for (int i = 0; i < 9; i++) {
        vec2 cell = floor(at) + vec2(i % 3, i / 3) - 1.0;
        vec2 other = from_centre(at, cell, count, salt);
        if (dot(other, other) < dot(offset, offset)) {
            own = cell;
            offset = other;
        }
    }

    // A soft minimum of the distances to the borders with each neighbour.
    float softness = max(rounding / metres, 0.01);
    float total = 0.0;
    for (int i = 0; i < 25; i++) {
        vec2 other = from_centre(at, own + vec2(i % 5, i / 5) - 2.0, count, salt);
        if (i != 12) {
            total += exp(-dot(0.5 * (other + offset), normalize(other - offset)) / softness);
        }
    }
    return Piece(wrapped(own, count), offset * metres, -log(max(total, 1e-37)) * softness * metres);
}

// Round spots: `share` of the cells of that size have one. 1 at its centre, and 0 outside it.
float spots(vec2 uv, float size, float share, int salt)
{
    vec2 count = repeats_of(vec2(size));
    vec4 luck = random(wrapped(floor(uv * count), count), salt);
    float radius = 0.08 + 0.25 * luck.z * luck.z * luck.z;
    vec2 centre = mix(vec2(radius), vec2(1.0 - radius), luck.xy);
    return luck.w < share ? max(1.0 - distance(fract(uv * count), centre) / radius, 0.0) : 0.0;
}
