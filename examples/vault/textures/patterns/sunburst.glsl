// The bank's emblem: a sun that rises from the middle of the bottom edge.
#include "inlay.glsl"

uniform Sunburst {
    vec3 ground_color;
    vec3 ray_color;
};

Texel pattern(vec2 uv)
{
    vec2 offset = (uv - vec2(0.5, 1.0)) * procedural.extent;
    float radius = length(offset);
    float ray = coverage(0.035 * radius - abs(from_ray(offset, 16.0)));
    vec3 sky = mix(ground_color, ray_color, ray * (1.0 - 0.35 * radius));

    float spokes = line(from_ray(offset, 16.0), 0.012 + 0.012 * radius) * step(0.6, radius);
    float rings = max(line(radius - 0.5, 0.03), line(radius - 0.6, 0.02));
    float border = line(grid_piece(uv, vec2(1.0)).inside, 0.1);
    float ink = max(max(spokes, rings), max(border, coverage(0.42 - radius)));
    return mix_texels(paint(radius < 0.6 ? ground_color : sky, 0.4, 0.25), brass(uv), ink);
}
