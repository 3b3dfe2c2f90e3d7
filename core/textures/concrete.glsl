// See concrete.procedural.

uniform Concrete {
    vec3 color;
    ivec2 panels;
    float pores;
    float stains;
    float trowel;
    float roughness;
};

// Flat patches that overlap, each with a lip where the trowel lifted.
float strokes(vec2 uv)
{
    float across = fractal_noise(uv, vec2(0.3, 0.16), 4, 0.45, 1);
    float down = fractal_noise(uv, vec2(0.14, 0.24), 4, 0.45, 2);
    return smoothstep(0.0, 0.07, across) * (0.7 - across) +
           smoothstep(0.1, 0.17, down) * (0.7 - down);
}

// The joints between the boards of the mould, and the holes of the rods that tied it.
void add_shuttering(inout Texel texel, Piece panel, float ragged)
{
    vec2 size = procedural.extent / vec2(panels);
    float from_tie = length(abs(panel.offset) - size * vec2(0.3, 0.25));
    float tie = shoulder(0.014 + 0.002 * ragged - from_tie, 0.005);
    float joint = 1.0 - shoulder(panel.inside + 0.002 * ragged, 0.006);

    texel.height -= 0.7 * tie + 0.35 * joint;
    texel.color *= (1.0 - 0.5 * tie) * (1.0 - 0.4 * joint);
    texel.color *= 1.0 - stains * (0.25 + 0.3 * ragged) * exp(-panel.inside / 0.03);
}

Texel pattern(vec2 uv)
{
    // The second term is always 0: see the note on lavapipe in docs/shaders.md.
    bool has_panels = min(panels.x, panels.y) > int(uv.x > 1e38);
    Piece panel = grid_piece(uv, max(vec2(panels), 1.0));
    vec4 pour = has_panels ? random(panel.id, 3) : vec4(0.5);

    float clouds = fractal_noise(uv + pour.xy, vec2(0.6), 6, 0.75, 4);
    float runs = fractal_noise(uv, vec2(0.12, 1.2), 4, 0.7, 5);
    float tooth = fractal_noise(uv, vec2(0.02), 2, 0.9, 6);
    float sand = grain(uv, 7);
    float airiness = pores * (0.25 + 0.5 * clouds);
    float hole = max(spots(uv + 0.0008 * tooth, 0.03, 0.6 * airiness, 8),
                     spots(uv, 0.012, airiness, 9));
    hole = smoothstep(0.0, 0.5, hole);

    Texel texel = plain_texel();
    texel.color = color * (1.0 + 0.06 * tooth + 0.07 * sand - 0.45 * hole);
    texel.color *= 1.0 + stains * (0.3 * (pour.z - 0.5) - clouds * vec3(0.36, 0.38, 0.42));
    texel.color *= 1.0 - 0.45 * stains * smoothstep(0.0, 0.9, runs + 0.5 * clouds);
    texel.roughness = roughness * (1.0 + 0.15 * clouds + 0.06 * sand);

    texel.height = 0.8 + 0.1 * (pour.w - 0.5) + 0.04 * tooth + 0.016 * sand - 0.4 * hole;
    texel.height += 0.05 * clouds + 0.22 * trowel * (strokes(uv) - 0.8);
    if (has_panels) {
        add_shuttering(texel, panel, tooth);
    }
    return texel;
}
