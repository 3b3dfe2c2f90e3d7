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
const float FIREFLY = 16.0;

vec3 tap(float x, float y)
{
    return safe_light(textureLod(source, uv + vec2(x, y) / textureSize(source, 0), 0.0).rgb);
}

// A box counts for less the brighter it is (Karis 2013), so a lone sparkle cannot flash.
vec4 weighed(vec3 box, float share, float exposure)
{
    return vec4(box, 1.0) * (share / (1.0 + brightest_of(box) * exposure / FIREFLY));
}

// Keeps what is above the threshold, with a knee as wide as the threshold itself.
vec3 glowing_part(vec3 light, float exposure)
{
    float threshold = max(bloom_threshold, 1e-6);
    float shown = max(brightest_of(light) * exposure, 1e-6);
    float knee = clamp(shown - 0.5 * threshold, 0.0, threshold);
    return light * (max(knee * knee / (2.0 * threshold), shown - threshold) / shown);
}
#else
vec3 tap(float x, float y)
{
    return textureLod(source, uv + vec2(x, y) / textureSize(source, 0), 0.0).rgb;
}
#endif

void main()
{
    vec3 middle = tap(0, 0);
    vec3 left = tap(-2, 0);
    vec3 right = tap(2, 0);
    vec3 up = tap(0, -2);
    vec3 down = tap(0, 2);
    vec3 inner = 0.25 * (tap(-1, -1) + tap(1, -1) + tap(-1, 1) + tap(1, 1));
    vec3 corners[4] = vec3[](0.25 * (middle + left + up + tap(-2, -2)),
                             0.25 * (middle + right + up + tap(2, -2)),
                             0.25 * (middle + left + down + tap(-2, 2)),
                             0.25 * (middle + right + down + tap(2, 2)));

#ifdef FIRST
    float exposure = scene_exposure();
    vec4 sum = weighed(inner, 0.5, exposure);
    for (int i = 0; i < 4; i++) {
        sum += weighed(corners[i], 0.125, exposure);
    }
    halved = vec4(glowing_part(sum.rgb / sum.a, exposure), 1.0);
#else
    halved = vec4(0.5 * inner + 0.125 * (corners[0] + corners[1] + corners[2] + corners[3]), 1.0);
#endif
}
