// See bullet_hole.procedural.

uniform BulletHole {
    vec3 hole_color;
    vec3 chip_color;
};

Texel pattern(vec2 uv)
{
    vec2 offset = uv * 2.0 - 1.0;
    float radius = length(offset);

    // Noise that depends only on the direction gives spokes.
    vec2 around = 0.5 + 0.25 * offset / max(radius, 1e-4);
    float rim = 0.44 + 0.16 * fractal_noise(around, 0.03, 3, 1);
    float grit = fractal_noise(uv, 0.014, 3, 2);
    float spoke = abs(noise(around + 0.012 * grit, 0.04, 3));

    float hole = smoothstep(0.2, 0.14, radius + 0.03 * grit);
    float crater = smoothstep(rim + 0.03, rim - 0.03, radius);
    float crack = smoothstep(0.035, 0.01, spoke * radius) * smoothstep(0.85, 0.45, radius);
    float soot = smoothstep(0.95, 0.3, radius + 0.15 * grit);
    float slope = smoothstep(0.1, rim, radius);

    Texel texel = plain_texel();
    vec3 chip = chip_color * (0.35 + 0.65 * slope) * (1.0 + 0.6 * grit);
    texel.color = mix(hole_color, chip, crater * (1.0 - hole) * (1.0 - 0.7 * crack));
    texel.alpha = max(crater, max(0.8 * crack, 0.5 * soot * soot));
    texel.height = mix(1.0, (0.8 * slope + 0.12 * grit) * (1.0 - hole), crater) - 0.08 * crack;
    texel.roughness = 0.95;
    texel.occlusion = 1.0 - hole;
    return texel;
}
