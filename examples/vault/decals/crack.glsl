// Cracks that thin as they run out from a blow.

Texel pattern(vec2 uv)
{
    vec2 bent = uv + 0.025 * vec2(noise(uv, 0.1, 1), noise(uv, 0.1, 2));
    float width = 0.012 * (0.85 - length(uv * 2.0 - 1.0));
    float alpha = coverage(width - polygon_piece(bent, 0.24, 0.0, 3).inside);
    return Texel(vec3(0.008), alpha * step(0.0, width), 1.0, 1.0, 0.0, 1.0);
}
