// Tarmac, with a broken line down its middle. The image is as wide as the road.
#include "textures/patterns/inlay.glsl"

Texel pattern(vec2 uv)
{
    float aside = abs(uv.x - 0.5) * procedural.extent;
    float wear = fractal_noise(uv, vec2(0.8, 4.0), 4, 0.6, 1);
    Texel tarmac = paint(vec3(0.07, 0.08, 0.09) * (1.0 + 0.4 * wear + 0.2 * grain(uv, 2)), 1.0, 0.6);
    tarmac.roughness += 0.15 * wear;

    float lines = max(line(aside, 0.18) * step(uv.y, 0.4), line(aside - 4.6, 0.14));
    return mix_texels(tarmac, paint(vec3(0.65, 0.58, 0.42), 1.0, 0.7), lines * (0.8 - 0.4 * wear));
}
