// Slanting stripes of worn paint.
#include "inlay.glsl"

Texel pattern(vec2 uv)
{
    float away = (fract(6.0 * (uv.x + uv.y)) - 0.5) * procedural.extent / 8.5;
    float wear = smoothstep(0.35, 0.7, fractal_noise(uv, 0.15, 3, 1));
    Texel yellow = paint(vec3(0.7, 0.42, 0.04), 1.0, 0.6);
    return mix_texels(paint(vec3(0.02), 0.9, 0.6), yellow, line(away, 0.118) * (1.0 - 0.6 * wear));
}
