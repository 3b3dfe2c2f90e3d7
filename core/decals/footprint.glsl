// See footprint.procedural.

uniform Footprint {
    vec3 color;
    float roughness;
};

const vec2 SIZE = vec2(0.12, 0.28);

// About how many metres a point is inside an ellipse.
float inside_oval(vec2 offset, vec2 radii)
{
    return (1.0 - length(offset / radii)) * min(radii.x, radii.y);
}

Texel pattern(vec2 uv)
{
    // In metres, with Y to the toes. The sole curves towards the big toe.
    vec2 at = (uv - 0.5) * SIZE * vec2(1.0, -1.0);
    at.x += 0.9 * max(at.y, 0.0) * max(at.y, 0.0) - 0.004;

    float sole = min(inside_oval(at - vec2(0.0, 0.042), vec2(0.049, 0.089)), at.y + 0.03);
    float heel = min(inside_oval(at + vec2(0.004, 0.08), vec2(0.04, 0.052)), -0.05 - at.y);
    float inside = max(sole, heel);

    float chevrons = sin((at.y + 0.5 * abs(at.x)) * 290.0);
    float tread = max(smoothstep(-0.6, 0.0, chevrons), smoothstep(0.008, 0.004, inside));
    float wear = fractal_noise(uv, 0.05, 3, 1);

    Texel texel = plain_texel();
    texel.color = color * (1.0 + 0.5 * wear);
    texel.alpha = smoothstep(-0.002, 0.002, inside) * mix(0.3, 0.85, tread) * (0.9 + 0.3 * wear);
    texel.height = 1.0 - shoulder(inside, 0.006) * mix(0.4, 1.0, tread);
    texel.roughness = roughness;
    return texel;
}
