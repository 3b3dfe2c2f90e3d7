// See paving.procedural.

uniform Paving {
    float stone_size;
    float joint_width;
    float rounding;
    vec3 stone_color;
    vec3 second_color;
    vec3 joint_color;
    vec3 moss_color;
    float moss;
};

Texel stone(vec2 uv, Piece piece, float inside)
{
    vec4 kind = random(piece.id, 4);
    vec4 lie = random(piece.id, 5) - 0.5;
    vec2 own_uv = uv + kind.zw;
    float beds = fractal_noise(own_uv, vec2(0.3, 0.2), 5, 0.5, 6);
    float mottle = fractal_noise(own_uv, vec2(0.09), 4, 0.85, 7);
    float crystals = grain(uv, 8);

    // Stone splits along its beds, which leaves shallow terraces.
    float layer = 3.0 * beds;
    float terraces = (floor(layer) + smoothstep(0.7, 1.0, fract(layer))) / 3.0;
    float edge = shoulder(inside, stone_size * (0.04 + 0.25 * rounding * rounding));

    Texel texel = plain_texel();
    texel.color = mix(stone_color, second_color, clamp(kind.x * kind.x + 0.5 * beds, 0.0, 1.0));
    texel.color *= 0.72 + 0.56 * kind.y;
    texel.color *= (1.0 + 0.42 * mottle + 0.2 * terraces + 0.17 * crystals) * (0.7 + 0.3 * edge);

    float face = 0.76 + 0.15 * lie.x + 0.3 * dot(lie.yz, piece.offset) / stone_size;
    face += 0.13 * terraces + 0.08 * beds + 0.04 * mottle + 0.006 * crystals;
    texel.height = mix(0.25, face, edge);
    texel.roughness = 0.88 - 0.2 * edge + 0.15 * mottle + 0.15 * lie.w;
    return texel;
}

Texel earth(vec2 uv)
{
    float pebble = smoothstep(0.0, 0.5, spots(uv, 0.016, 0.6, 9));
    float grit = grain(uv, 10);

    Texel texel = plain_texel();
    texel.color = mix(joint_color * (1.0 + 0.5 * grit), stone_color, 0.7 * pebble);
    texel.height = 0.22 + 0.08 * pebble + 0.025 * grit;
    texel.roughness = 1.0;
    return texel;
}

Texel pattern(vec2 uv)
{
    vec2 bend = vec2(noise(uv, 1.5 * stone_size, 1), noise(uv, 1.5 * stone_size, 2));
    vec2 bent_uv = uv + 0.13 * stone_size * bend / procedural.extent;
    Piece piece = polygon_piece(bent_uv, stone_size, stone_size * (0.015 + 0.07 * rounding), 3);

    float ragged = fractal_noise(uv, 0.35 * stone_size, 4, 11);
    float inside = piece.inside - 0.5 * joint_width + 0.02 * stone_size * ragged;
    inside -= 0.06 * stone_size * max(-ragged - 0.3, 0.0); // Chips.
    Texel texel = mix_texels(earth(uv), stone(uv, piece, inside), coverage(inside));

    // Moss fills the joints first, and then climbs the stones.
    float damp = 0.5 * fractal_noise(uv, vec2(0.6), 5, 0.75, 12) + moss - texel.height;
    float growth = smoothstep(0.1, 0.3, damp) * min(20.0 * moss, 1.0);
    float tufts = grain(uv, 13);
    texel.color = mix(texel.color, moss_color * (1.0 + 0.6 * tufts + 0.5 * ragged), growth);
    texel.height += growth * (0.06 + 0.03 * tufts);
    texel.roughness = mix(texel.roughness, 1.0, growth);
    return texel;
}
