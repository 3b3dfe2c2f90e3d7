#version 450
// Doubles a level of bloom and mixes it into the next, so the chain keeps its energy. With LAST,
// that next level is the scene. The colour is premultiplied.

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 glow;

uniform sampler2D source;
uniform Settings {
    float bloom;
    float bloom_spread;
    float bloom_threshold;
};

vec3 tap(float x, float y)
{
    return textureLod(source, uv + vec2(x, y) / textureSize(source, 0), 0.0).rgb;
}

void main()
{
#ifdef LAST
    // Light that is scattered leaves its pixel; but above a threshold, a glow is only added.
    float strength = clamp(bloom, 0.0, 1.0);
    glow = vec4(tap(0, 0), clamp(1.0 - bloom_threshold, 0.0, 1.0)) * strength;
#else
    vec3 sides = tap(-1, 0) + tap(1, 0) + tap(0, -1) + tap(0, 1);
    vec3 corners = tap(-1, -1) + tap(1, -1) + tap(-1, 1) + tap(1, 1);
    vec3 tent = (4.0 * tap(0, 0) + 2.0 * sides + corners) / 16.0;
    glow = vec4(tent, 1.0) * clamp(bloom_spread, 0.0, 1.0);
#endif
}
