#version 450
// Spreads each texel over its disc, by gathering those whose discs cover this one (Jimenez 2014).
// The foreground is kept apart, since only it may spill over what is sharp. Both are premultiplied.

#include "lens.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 background;
layout(location = 1) out vec4 foreground;

uniform sampler2D source;
uniform sampler2D reach;

const int SAMPLE_COUNT = 48;
const float GOLDEN_ANGLE = 2.3999632;

// A point of Vogel's spiral, which fills a disc evenly, and in z its distance from the middle.
vec3 disc_point(int index, float radius)
{
    float angle = float(index) * GOLDEN_ANGLE;
    return vec3(cos(angle), sin(angle), 1.0) * (radius * sqrt((float(index) + 0.5) / SAMPLE_COUNT));
}

vec4 texel_near(vec2 offset)
{
    return texel_at(source, ivec2(floor(gl_FragCoord.xy + offset)));
}

// Behind the focus this is the texel's own blur. In front of it, it is a guess at what the texel
// hides, which shows through the foreground's soft edge.
vec3 gather_background(vec4 own)
{
    vec4 sum = vec4(own.rgb, 1.0) * 0.01;
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        vec3 point = disc_point(i, abs(own.a));
        vec4 other = texel_near(point.xy);
        float covers = clamp(other.a - point.z + 1.0, 0.0, 1.0) * blurriness(other.a);

        // A smaller disc is brighter, which keeps the outline of a nearer thing soft.
        float narrowing = own.a / max(min(other.a, own.a), 1.0);
        covers *= max(narrowing * narrowing, 1.0);

        float is_behind = other.a > 0.5 * own.a ? 1.0 : 0.001;
        sum += vec4(other.rgb, 1.0) * (own.a > 0.0 ? covers : is_behind);
    }
    return sum.rgb / sum.a;
}

// A wider disc is fainter. Each sample stands for an equal share of the area that is searched.
vec4 gather_foreground(float searched)
{
    vec4 sum = vec4(0.0);
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        vec3 point = disc_point(i, searched);
        vec4 other = texel_near(point.xy);
        float radius = max(-other.a, 0.5);
        float covers = clamp(radius - point.z + 0.5, 0.0, 1.0) * blurriness(-other.a);
        float share = searched * searched / (radius * radius * SAMPLE_COUNT);

        // Filtered, so that a highlight of one texel cannot fall between the samples.
        vec3 light = textureLod(source, uv + point.xy / frame.target_size, 0.0).rgb;
        sum += vec4(light, 1.0) * (covers * min(share, 0.5));
    }
    return sum / max(sum.a, 1.0);
}

void main()
{
    vec4 own = texel_near(vec2(0.0));
    float searched = textureLod(reach, uv, 0.0).r;

    background = vec4(0.0);
    if (blurriness(abs(own.a)) > 0.0) {
        background = vec4(gather_background(own), 1.0) * blurriness(abs(own.a));
    }

    foreground = vec4(0.0);
    if (blurriness(searched) > 0.0) {
        foreground = gather_foreground(searched + 0.5);
    }
}
