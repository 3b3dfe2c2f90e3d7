// Overlapping fans, for wallpaper, carpet and inlaid floors.
#include "inlay.glsl"

uniform Fans {
    int columns;
    vec3 ground_color;
    vec3 tip_color;
    vec3 line_color;
    float line_width;
    float roughness;
};

// From the centre of the nearest fan of a row, in fans. Every second row is shifted by a half.
vec2 from_fan(vec2 at, float row)
{
    return vec2(fract(at.x + 0.5 * row) - 0.5, at.y - 0.5 * row);
}

Texel pattern(vec2 uv)
{
    float metres = procedural.extent / float(columns);
    vec2 at = uv * float(columns);
    float row = floor(2.0 * at.y);
    vec2 lower = from_fan(at, row + 1.0);
    vec2 offset = length(lower) < 0.5 ? lower : from_fan(at, row);

    float rim = min(abs(length(lower) - 0.5), abs(length(offset) - 0.5)) * metres;
    vec2 from_tip = (offset - vec2(0.0, 0.5)) * metres;
    float ribs = line(from_ray(from_tip, 14.0), 0.5 * line_width) * step(length(offset), 0.41);
    float arc = line((length(offset) - 0.41) * metres, 0.5 * line_width);

    vec3 ground = mix(tip_color, ground_color, length(from_tip) / metres);
    ground *= 1.0 + 0.15 * fractal_noise(uv, 0.4, 3, 1);
    float ink = max(line(rim, line_width), 0.6 * max(ribs, arc));
    return mix_texels(paint(ground, 0.9, roughness), paint(line_color, 1.0, roughness), ink);
}
