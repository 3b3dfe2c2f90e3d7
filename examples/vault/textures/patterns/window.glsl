// Leaded panes with the moon behind them: tall lights under a fan.
#include "inlay.glsl"

Texel pattern(vec2 uv)
{
    vec2 offset = (uv - vec2(0.5, 0.3)) * procedural.extent;
    Piece pane = grid_piece(uv, vec2(4.0, 5.0));

    float fan = max(line(from_ray(offset, 8.0), 0.025), line(length(offset) - 0.28, 0.03));
    float bars = max(line(pane.inside, 0.025), line(abs(offset.x) - 0.86, 0.015));
    float lead = max(offset.y < 0.0 ? fan : bars, line(offset.y, 0.05));
    lead = max(lead, line(grid_piece(uv, vec2(1.0)).inside, 0.12));

    vec3 night = mix(vec3(0.42, 0.58, 0.85), vec3(0.05, 0.13, 0.26), sqrt(uv.y));
    night *= 0.85 + 0.3 * random(pane.id, 1).x + 0.2 * fractal_noise(uv, vec2(0.9, 0.3), 3, 0.5, 2);
    return mix_texels(paint(night, 0.5, 0.2), paint(vec3(0.006), 1.0, 0.6), lead);
}
