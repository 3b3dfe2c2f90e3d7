// See tiles.procedural.

uniform Tiles {
    int columns;
    int rows;
    float grout_width;
    vec3 tile_color;
    vec3 second_color;
    vec3 grout_color;
    vec3 vein_color;
    float veins;
    float roughness;
    float variation;
};

// The share of the vein's colour. Each tile is cut from the block at a place and angle of its own.
float marble(Piece piece)
{
    vec4 cut = random(piece.id, 1);
    float angle = 6.283 * cut.z;
    mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
    vec2 uv = cut.xy + turn * piece.offset / procedural.extent;

    float folds = fractal_noise(uv, vec2(0.8, 0.3), 6, 0.5, 2);
    float cracks = fractal_noise(uv, vec2(0.3, 0.13), 4, 0.5, 3);
    float clouds = fractal_noise(uv, vec2(0.25, 0.12), 4, 0.75, 4);

    float bold = exp(-40.0 * abs(folds)) * 0.7 + exp(-7.0 * abs(folds)) * 0.3;
    float fine = exp(-30.0 * abs(cracks)) * smoothstep(-0.2, 0.6, -clouds);
    return min(bold * smoothstep(-0.6, 0.5, clouds) + 0.45 * fine + 0.15 * (clouds + 0.5), 1.0);
}

Texel pattern(vec2 uv)
{
    vec2 count = vec2(columns, rows);
    vec2 size = procedural.extent / count;
    Piece piece = grid_piece(uv, count);
    float inside = inside_box(piece.offset, size - grout_width, 0.003);
    vec4 lie = (random(piece.id, 5) - 0.5) * variation;
    float scuffs = fractal_noise(uv, 0.4, 4, 6);

    Texel tile = plain_texel();
    tile.color = mod(piece.id.x + piece.id.y, 2.0) < 1.0 ? tile_color : second_color;
    tile.color *= 1.0 + 0.2 * lie.x + lie.y * vec3(0.04, 0.0, -0.06);
    tile.color = mix(tile.color, vein_color, veins * marble(piece));
    tile.roughness = roughness * (1.0 + 0.3 * lie.y + smoothstep(-0.1, 0.9, scuffs));

    // No two tiles lie quite level, which is what breaks up a floor's reflections.
    float face = 0.8 + 0.38 * dot(lie.zw, piece.offset / size);
    tile.height = mix(0.25, face, shoulder(inside, 0.004));

    Texel grout = plain_texel();
    grout.color = grout_color * (1.0 + 0.5 * scuffs + 0.25 * grain(uv, 7));
    grout.height = 0.2 + 0.05 * grain(uv, 8);
    grout.roughness = 0.9;
    return mix_texels(grout, tile, coverage(inside));
}
