// See metal.procedural.

uniform Metal {
    int columns;
    int rows;
    float shift;
    float seam_width;
    float rivet_size;
    vec3 metal_color;
    vec3 rust_color;
    float roughness;
    float wear;
    float rust;
};

// Metres to the centre of the nearest rivet, in a row around the plate's edge.
float rivet_distance(Piece plate, vec2 size)
{
    vec2 span = max(size - 3.6 * rivet_size, 1e-3);
    vec2 pitch = span / max(round(span / (7.0 * rivet_size + 1e-3)), 1.0);
    vec2 from_corner = abs(plate.offset) - 0.5 * span;
    vec2 along = from_corner - pitch * min(round(from_corner / pitch), 0.0);
    return min(length(vec2(along.x, from_corner.y)), length(vec2(from_corner.x, along.y)));
}

// Layers of cells, each with one slightly bent stroke.
float scratches(vec2 uv)
{
    float deepest = 0.0;
    for (int layer = 0; layer < 5; layer++) {
        vec2 count = repeats_of(vec2(0.4 / float(layer + 1)));
        Piece cell = grid_piece(uv + 0.37 * float(layer), count);
        vec4 luck = random(cell.id, 20 + layer);
        float side = procedural.extent / count.x;

        vec2 heading = vec2(cos(3.1416 * luck.x), sin(3.1416 * luck.x));
        vec2 offset = cell.offset - (luck.yz - 0.5) * 0.4 * side;
        float along = dot(offset, heading) / (0.3 * side);
        float aside = dot(offset, vec2(-heading.y, heading.x));
        aside += 0.05 * side * (luck.y - 0.5) * along * along;

        float stroke = max(1.0 - abs(aside) / texel_metres(), 0.0) * max(1.0 - along * along, 0.0);
        deepest = max(deepest, stroke * smoothstep(0.4, 1.0, luck.w));
    }
    return deepest;
}

Texel rusty(vec2 uv)
{
    float flakes = fractal_noise(uv, vec2(0.03), 3, 0.8, 2);
    Texel texel = plain_texel();
    texel.color = rust_color * (1.0 + flakes * vec3(0.8, 0.9, 0.6) + 0.25 * grain(uv, 3));
    texel.height = 0.03 * flakes;
    texel.roughness = 0.9;
    return texel;
}

Texel pattern(vec2 uv)
{
    vec2 count = vec2(columns, rows);
    vec2 size = procedural.extent / count;
    float row = grid_piece(uv, count).id.y;
    Piece plate = grid_piece(uv + vec2(shift * mod(row, 2.0), 0.0) / count, count);

    bool is_one_sheet = seam_width == 0.0;
    vec4 luck = is_one_sheet ? vec4(0.5) : random(plate.id, 1);
    float inside = is_one_sheet ? 1.0 : plate.inside - 0.5 * seam_width;
    float from_rivet = rivet_size == 0.0 ? 1.0 : rivet_distance(plate, size) - 0.5 * rivet_size;

    vec2 own_uv = uv + luck.xy;
    float brushing = fractal_noise(own_uv, vec2(0.5, 0.012), 3, 1.2, 4);
    float smudges = fractal_noise(own_uv, vec2(0.3, 0.45), 5, 0.7, 5);
    float scratch = wear * scratches(uv);
    float crevice = max(exp(-inside / 0.025), 0.8 * exp(-abs(from_rivet) / 0.008));
    float grime = wear * clamp(0.7 * smudges + 0.8 * crevice + 0.2, 0.0, 1.0);

    Texel steel = plain_texel();
    steel.metallic = 1.0 - 0.5 * grime;
    steel.color = metal_color * (0.75 + 0.4 * luck.z + 0.12 * brushing) * (1.0 - 0.9 * grime);
    steel.color = mix(steel.color, 1.4 * metal_color, scratch);
    steel.roughness = roughness * (0.85 + 0.3 * luck.w + 0.2 * brushing) + 0.3 * grime;

    float face = 0.42 + 0.1 * wear * noise(own_uv, 0.3, 6) + 0.003 * brushing - 0.025 * scratch;
    float head = shoulder(-from_rivet, 0.5 * rivet_size);
    steel.height = mix(0.1, face, shoulder(inside, 0.004)) + 0.5 * head;

    // Rust starts where water lingers.
    float damp = 0.55 * fractal_noise(uv, vec2(0.3, 0.5), 6, 0.8, 7) + 0.45 * crevice;
    float rusted = smoothstep(-0.1, 0.35, damp - 0.75 + 1.3 * rust) * min(20.0 * rust, 1.0);
    Texel scale = rusty(uv);
    scale.height += steel.height;

    Texel seam = Texel(vec3(0.015), 1.0, 0.0, 0.9, 0.0, 0.6);
    return mix_texels(seam, mix_texels(steel, scale, rusted), coverage(inside));
}
