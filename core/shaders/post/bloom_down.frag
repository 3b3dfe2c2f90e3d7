#version 450
// Halves an image with the 13-tap filter of Jimenez (2014): five overlapping boxes, which do not
// pulse as a light moves across the pixels. With FIRST, the source is the scene itself.

#include "common.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 halved;

uniform sampler2D source;

#ifdef FIRST
#include "exposure.glsl"

uniform Settings {
    float bloom_threshold;
};

// Light up to about this many times white counts in full.
const float FIREFLY = 32.0;

// A tap counts for less the brighter it is (Karis 2013), so a lone sparkle cannot flash. Weighing
// the boxes would not do: the middle four pixels are in all five of them.
vec4 tap(float x, float y)
{
    vec3 light = safe_light(textureLod(source, uv + vec2(x, y) / textureSize(source, 0), 0.0).rgb);
    return vec4(light, 1.0) / (1.0 + brightest_of(light) * scene_exposure() / FIREFLY);
}

// Keeps what is above the threshold, with a knee as wide as the threshold itself.
vec3 glowing_part(vec3 light)
{
    float threshold = max(bloom_threshold, 1e-6);
    float shown = max(brightest_of(light) * scene_exposure(), 1e-6);
    float knee = clamp(shown - 0.5 * threshold, 0.0, threshold);
    return light * (max(knee * knee / (2.0 * threshold), shown - threshold) / shown);
}
#else
vec4 tap(float x, float y)
{
    return vec4(textureLod(source, uv + vec2(x, y) / textureSize(source, 0), 0.0).rgb, 1.0);
}

vec3 glowing_part(vec3 light)
{
    return light;
}
#endif

void main()
{
    vec4 inner = tap(0, 0) + tap(-1, -1) + tap(1, -1) + tap(-1, 1) + tap(1, 1);
    vec4 sides = tap(-2, 0) + tap(2, 0) + tap(0, -2) + tap(0, 2);
    vec4 corners = tap(-2, -2) + tap(2, -2) + tap(-2, 2) + tap(2, 2);
    vec4 sum = 4.0 * inner + 2.0 * sides + corners;
    halved = vec4(glowing_part(sum.rgb / sum.a), 1.0);
}
