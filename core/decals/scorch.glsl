// See scorch.procedural.

uniform Scorch {
    vec3 soot_color;
    vec3 singe_color;
};

Texel pattern(vec2 uv)
{
    vec2 offset = uv * 2.0 - 1.0;
    float radius = length(offset);

    // Noise that depends only on the direction gives streaks.
    vec2 around = 0.5 + 0.25 * offset / max(radius, 1e-4);
    float streaks = fractal_noise(around, 0.07, 4, 1);
    float blotches = fractal_noise(uv, 0.12, 4, 2);
    float heat = 1.0 - radius * (1.15 + 0.5 * streaks) + 0.12 * blotches;

    float crust = smoothstep(0.55, 0.8, heat);
    float crack = smoothstep(0.12, 0.0, abs(noise(uv, 0.06, 3)));

    Texel texel = plain_texel();
    texel.color = mix(singe_color, soot_color, smoothstep(0.1, 0.5, heat));
    texel.alpha = 0.97 * smoothstep(0.0, 0.55, heat) * smoothstep(0.98, 0.8, radius);
    texel.height = 0.8 - crust * (0.4 * crack + 0.2 * blotches);
    texel.roughness = mix(1.0, 0.55, crust * (1.0 - crack));
    return texel;
}
