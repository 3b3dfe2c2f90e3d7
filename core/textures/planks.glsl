// See planks.procedural.

uniform Planks {
    int rows;
    int columns;
    float gap_width;
    vec3 wood_color;
    vec3 grain_color;
    float ring_width;
    float knots;
    bool nails;
    float roughness;
    float variation;
};

// The distance to the board's knot, in its radii. Large if it has none.
float knot_distance(Piece board, vec2 size)
{
    vec4 luck = random(board.id, 2);
    vec2 offset = board.offset - (luck.xy - 0.5) * size * 0.7;
    return luck.z < knots ? length(offset * vec2(0.6, 1.0)) / (0.005 + 0.008 * luck.w) : 100.0;
}

// The share of dark wood, from the tree's rings. A board is a slice that passes near the heart at
// a slight angle, which draws arches along its middle and straight lines beside them.
float rings(Piece board, vec2 size, vec2 own_uv, float knot)
{
    vec4 cut = random(board.id, 3);
    float across = board.offset.y + (cut.x - 0.5) * size.y * 1.3;
    across += 0.012 * noise(own_uv, vec2(0.6, 0.2), 4);
    float above = 0.05 + 0.06 * cut.y + 0.07 * (cut.z - 0.5) * board.offset.x;

    float radius = length(vec2(across, above)) + 0.014 * exp(-0.45 * knot);
    radius += 0.0022 * fractal_noise(own_uv, vec2(0.4, 0.035), 3, 0.45, 5);
    float years = radius / (ring_width * (0.7 + 0.6 * cut.w));

    // Wood darkens through the summer, and turns pale at once in spring.
    float season = fract(years);
    float blur = clamp(fwidth(years), 0.12, 0.5);
    float dark = season * season * (1.0 - smoothstep(1.0 - 1.5 * blur, 1.0, season));
    return dark * (0.8 + random(vec2(floor(years), board.id.y), 6).x);
}

// Two at each end.
float nail_coverage(Piece board, vec2 size)
{
    vec2 from_nail = abs(board.offset) - vec2(0.5 * size.x - 0.025, 0.28 * size.y);
    return nails ? coverage(0.003 - length(from_nail)) : 0.0;
}

Texel pattern(vec2 uv)
{
    vec2 count = vec2(columns, rows);
    vec2 size = procedural.extent / count;

    // Steps of the golden ratio keep the joints of neighbouring rows apart.
    float row = grid_piece(uv, count).id.y;
    float stagger = 0.382 * row + 0.2 * random(vec2(0.0, row), 1).x;
    Piece board = grid_piece(uv + vec2(stagger, 0.0) / count, count);
    vec4 luck = random(board.id, 7);
    vec4 tone = (random(board.id, 8) - 0.5) * variation;

    vec2 own_uv = luck.xy + board.offset / procedural.extent;
    float knot = knot_distance(board, size);
    float streaks = fractal_noise(own_uv, vec2(1.0, 0.06), 3, 0.7, 9);
    float fibres = fractal_noise(own_uv, vec2(0.12, 0.006), 2, 0.9, 10);
    float dark = 0.2 + 0.62 * rings(board, size, own_uv, knot) + 0.3 * streaks + 0.3 * fibres;
    dark += 0.9 * (1.0 - smoothstep(0.7, 1.2, knot)) + 0.35 * exp(-0.5 * knot);

    float inside = board.inside - 0.5 * gap_width;
    float edge = shoulder(inside, 0.004);
    float scuffs = fractal_noise(uv, 0.5, 4, 11);

    Texel wood = plain_texel();
    wood.color = wood_color * pow((grain_color + 1e-4) / (wood_color + 1e-4), vec3(dark));
    wood.color *= (1.0 + 0.6 * tone.x + tone.y * vec3(0.0, 0.1, 0.3)) * (0.7 + 0.3 * edge);
    wood.roughness = roughness * (0.9 + 0.35 * dark + 0.3 * scuffs + 0.2 * tone.z);
    float face = 0.85 + 0.15 * tone.z + 0.3 * tone.w * board.offset.y / size.y - 0.05 * dark;
    wood.height = mix(0.45, face, edge);

    Texel nail = Texel(vec3(0.1, 0.09, 0.08), 1.0, 0.7, 0.5, 1.0, 1.0);
    Texel gap = Texel(0.12 * grain_color, 1.0, 0.0, 1.0, 0.0, 0.5);
    return mix_texels(gap, mix_texels(wood, nail, nail_coverage(board, size)), coverage(inside));
}
