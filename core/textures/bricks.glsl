// See bricks.procedural.

uniform Bricks {
    int columns;
    int rows;
    float shift;
    float mortar_width;
    vec3 brick_color;
    vec3 second_color;
    vec3 mortar_color;
    float variation;
    float wear;
};

// Metres inside the brick's outline, which is a little crooked and chipped.
float inside_brick(vec2 uv, Piece piece, vec2 size)
{
    vec4 lie = (random(piece.id, 2) - 0.5) * variation;
    vec2 offset = piece.offset + mortar_width * lie.xy * vec2(0.3, 0.15);
    offset.y += 0.3 * mortar_width * lie.z * offset.x / size.x;

    float inside = inside_box(offset, size - mortar_width, 0.006 * wear);
    float ragged = fractal_noise(uv, 0.035, 3, 3);
    return inside - wear * (0.0015 * ragged + 0.018 * max(ragged - 0.35, 0.0));
}

Texel clay(vec2 uv, Piece piece, vec2 size, float inside)
{
    vec4 firing = random(piece.id, 4);
    vec4 lie = random(piece.id, 5) - 0.5;

    // Each brick has its own part of the noise, so no mark runs on into the next.
    vec2 own_uv = uv + firing.zw;
    float mottle = fractal_noise(own_uv, vec2(0.11, 0.06), 4, 0.7, 6);
    float creases = fractal_noise(own_uv, vec2(0.03, 0.009), 2, 0.7, 7);
    float pit = wear * smoothstep(0.0, 0.6, spots(own_uv, 0.014, 0.2 + 0.3 * mottle, 8));
    float sand = grain(uv, 9);

    Texel texel = plain_texel();
    texel.color = mix(brick_color, second_color, clamp(firing.x * variation + 0.5 * mottle, 0, 1));
    float burn = smoothstep(0.65, 1.15, firing.y + 0.4 * mottle + 0.2 * piece.offset.x / size.x);
    texel.color = mix(texel.color, texel.color.r * vec3(0.34, 0.19, 0.14), burn * variation);
    texel.color *= 1.0 + 0.4 * lie.w * variation + 0.2 * creases + 0.2 * sand - 0.6 * pit;

    float face = 0.82 + variation * (0.2 * lie.x + 0.25 * dot(lie.yz, piece.offset / size));
    face += 0.05 * mottle + 0.045 * creases + 0.012 * sand - 0.2 * pit;
    texel.height = mix(0.3, face, shoulder(inside, 0.005));
    texel.roughness = 0.86 - 0.2 * burn + 0.08 * sand;
    return texel;
}

Texel mortar(vec2 uv, float inside)
{
    float lumps = fractal_noise(uv, 0.03, 2, 10);
    float sand = grain(uv, 11);
    float hollow = shoulder(-inside, 0.5 * mortar_width);

    Texel texel = plain_texel();
    texel.color = mortar_color * (0.75 + 0.25 * hollow + 0.2 * lumps + 0.25 * sand);
    texel.height = 0.3 - 0.12 * hollow + 0.1 * lumps + 0.025 * sand;
    texel.roughness = 0.95;
    return texel;
}

Texel pattern(vec2 uv)
{
    vec2 count = vec2(columns, rows);
    vec2 size = procedural.extent / count;
    float row = grid_piece(uv, count).id.y;
    float stray = 0.12 * variation * (random(vec2(0.0, row), 1).x - 0.5);
    Piece piece = grid_piece(uv + vec2(shift * mod(row, 2.0) + stray, 0.0) / count, count);

    float inside = inside_brick(uv, piece, size);
    Texel texel = mix_texels(mortar(uv, inside), clay(uv, piece, size, inside), coverage(inside));

    // Rain leaves soot in some places, and draws lime out in others.
    float weather = fractal_noise(uv, vec2(0.35, 0.6), 5, 0.75, 12);
    texel.color *= 1.0 - 0.5 * wear * smoothstep(0.0, 0.8, -weather);
    texel.color = mix(texel.color, mortar_color, 0.4 * wear * smoothstep(0.15, 0.9, weather));
    return texel;
}
