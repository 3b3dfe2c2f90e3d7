// What a pattern gives for each texel. A pattern needs no includes to use this folder's files.
#pragma once

#include "keys.glsl"
#include "layouts.glsl"
#include "noise.glsl"

// Each is from 0 to 1.
struct Texel {
    vec3 color; // Linear.
    float alpha;
    float height;
    float roughness;
    float metallic;
    float occlusion; // Besides that of the relief, which is worked out from the heights.
};

Texel plain_texel()
{
    return Texel(vec3(1.0), 1.0, 1.0, 0.5, 0.0, 1.0);
}

Texel mix_texels(Texel from, Texel to, float share)
{
    return Texel(mix(from.color, to.color, share), mix(from.alpha, to.alpha, share),
                 mix(from.height, to.height, share), mix(from.roughness, to.roughness, share),
                 mix(from.metallic, to.metallic, share), mix(from.occlusion, to.occlusion, share));
}

// The share of a texel that a shape covers, when its centre is this many metres inside the shape.
float coverage(float inside)
{
    return clamp(0.5 + inside / texel_metres(), 0.0, 1.0);
}

// Rises from 0 at an edge to 1 at `width` inside it, steeply at first, as a rounded edge does.
float shoulder(float inside, float width)
{
    float rest = 1.0 - clamp(inside / max(width, 1e-6), 0.0, 1.0);
    return 1.0 - rest * rest;
}
