// A patch with a wandering edge.

uniform Blot {
    vec3 color;
    float opacity;
    float softness;
    float roughness;
};

Texel pattern(vec2 uv)
{
    float radius = length(uv * 2.0 - 1.0);
    float inside = 0.68 - radius + 0.3 * fractal_noise(uv, vec2(0.4), 4, 0.4, 1);
    float alpha = opacity * smoothstep(0.0, softness, inside) * smoothstep(1.0, 0.9, radius);
    return Texel(color, alpha, 1.0, roughness, 0.0, 1.0);
}
