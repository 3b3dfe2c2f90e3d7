// What the bank's ornaments share: its brass, and lines of it.
#pragma once

const float PI = 3.14159265;

// Only partly metal, so that baked light, which has no highlights, still shows it as gold.
Texel brass(vec2 uv)
{
    float tarnish = 1.0 + 0.18 * noise(uv, 0.3, 41);
    return Texel(vec3(0.8, 0.47, 0.13) * tarnish, 1.0, 1.0, 0.34, 0.35, 1.0);
}

Texel paint(vec3 color, float height, float roughness)
{
    return Texel(color, 1.0, height, roughness, 0.0, 1.0);
}

// The share of a texel that a line covers, when its middle is this many metres away.
float line(float away, float width)
{
    return coverage(0.5 * width - abs(away));
}

// The metres from `offset` to the nearest of `count` rays that share a half turn about the origin.
float from_ray(vec2 offset, float count)
{
    float turns = atan(-offset.y, offset.x) / PI * count;
    return (fract(turns + 0.5) - 0.5) * PI / count * length(offset);
}
