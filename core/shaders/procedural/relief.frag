#version 450
// Works out normals and occlusion from the heights that a pattern painted.
#include "keys.glsl"

layout(location = 0) out vec4 normal;
layout(location = 1) out vec4 data_factor;

uniform sampler2D heights; // Repeats, and is not filtered.

const int DIRECTIONS = 10;

// In metres, this many texels away.
float height_at(vec2 offset)
{
    vec2 uv = (gl_FragCoord.xy + offset) / procedural.size;
    return textureLod(heights, uv, 0.0).r * procedural.depth;
}

// The share of the sky's light that gets past the relief. It is judged from pairs of opposite
// points, whose rises cancel on a plain slope, out to twice the relief's depth.
float openness()
{
    float here = height_at(vec2(0.0));
    float reach = max(2.0 * procedural.depth / texel_metres(), 2.0);
    float hidden = 0.0;
    for (int i = 0; i < DIRECTIONS; i++) {
        float angle = 2.39996 * float(i);
        float radius = mix(1.0, reach, float(i * i) / float(DIRECTIONS * DIRECTIONS));
        vec2 offset = round(radius * vec2(cos(angle), sin(angle)));

        float rise = 0.5 * (height_at(offset) + height_at(-offset)) - here;
        float slope = max(rise, 0.0) / (length(offset) * texel_metres());
        hidden += slope * inversesqrt(1.0 + slope * slope);
    }
    return 1.0 - hidden / float(DIRECTIONS);
}

void main()
{
    // Green is up, and rows count downwards.
    vec2 rise = vec2(height_at(vec2(1.0, 0.0)) - height_at(vec2(-1.0, 0.0)),
                     height_at(vec2(0.0, -1.0)) - height_at(vec2(0.0, 1.0)));
    normal = vec4(normalize(vec3(-rise, 2.0 * texel_metres())) * 0.5 + 0.5, 1.0);
    data_factor = vec4(openness(), 1.0, 1.0, 1.0);
}
