// The upright hollows of a column.

uniform Flutes {
    int columns;
    vec3 color;
};

Texel pattern(vec2 uv)
{
    float across = (fract(uv.x * float(columns)) - 0.5) / 0.42;
    float hollow = sqrt(max(1.0 - across * across, 0.0));

    // The shade is painted in as well, since baked light has no direction to bring out the relief.
    Texel texel = plain_texel();
    texel.color = color * (1.0 - 0.4 * hollow * (0.6 + 0.4 * across));
    texel.color *= 1.0 + 0.08 * fractal_noise(uv, vec2(0.3, 1.0), 3, 0.6, 1);
    texel.height = 1.0 - hollow;
    texel.roughness = 0.4;
    return texel;
}
