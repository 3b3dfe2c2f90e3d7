// The Meridian Star in a ring, let into a floor.
#include "textures/patterns/inlay.glsl"

// Metres inside a star whose points are this long.
float inside_star(vec2 offset, float points, float reach)
{
    float wedge = 2.0 * PI / points;
    float angle = abs(mod(atan(offset.y, offset.x) + 0.5 * wedge, wedge) - 0.5 * wedge);
    vec2 folded = length(offset) * vec2(cos(angle), sin(angle));
    return 0.16 * (reach - folded.x) - folded.y;
}

Texel pattern(vec2 uv)
{
    vec2 offset = uv * 2.0 - 1.0;
    float radius = length(offset);
    float star = max(inside_star(offset, 4.0, 0.86), inside_star(offset, 8.0, 0.62));
    float rays = line(from_ray(offset, 16.0), 0.008) * step(radius, 0.8) * step(star, -0.03);
    float rings = max(line(radius - 0.95, 0.04), line(radius - 0.88, 0.012));

    Texel ground = paint(vec3(0.014, 0.05, 0.055), 1.0, 0.2);
    Texel texel = mix_texels(ground, brass(uv), max(coverage(star), max(rays, rings)));
    texel.alpha = coverage(0.97 - radius);
    return texel;
}
