// Paints any target for the console's `show`. The defines say how it must be declared.
#version 450
#include "frame.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

// What lies beside a target of another shape, and in place of one that is switched off.
vec3 stripes()
{
    return vec3(fract((gl_FragCoord.x + gl_FragCoord.y) / 16.0) < 0.5 ? 0.02 : 0.05);
}

#ifdef ABSENT

void main()
{
    color = vec4(stripes(), 1.0);
}

#else

#if defined INTEGERS && defined SAMPLES
uniform usampler2DMS source;
#elif defined INTEGERS
uniform usampler2D source;
#elif defined SAMPLES
uniform sampler2DMS source;
#else
uniform sampler2D source;
#endif

uniform Shown {
    float shown_mip;
    float shown_channel; // 0 is all, and 1 to 4 are red to alpha.
    float shown_low;     // Equal to shown_high if no range was given.
    float shown_high;
    float shown_is_depth;
    float shown_follows_view; // Its size is a multiple of the view's.
};

const float usual_metres = 32.0;

// A small view has fewer levels than the config allows.
int level()
{
#ifdef SAMPLES
    return 0;
#else
    return min(int(shown_mip), textureQueryLevels(source) - 1);
#endif
}

vec2 source_size()
{
#ifdef SAMPLES
    return vec2(textureSize(source));
#else
    return vec2(textureSize(source, level()));
#endif
}

vec3 within_range(vec3 value, float usual_high)
{
    float high = shown_low == shown_high ? usual_high : shown_high;
    return clamp((value - shown_low) / (high - shown_low), 0.0, 1.0);
}

#ifdef INTEGERS

// Neighbouring numbers get hues that are far apart, by the golden ratio. Zero is black.
vec3 color_of_number(uint number)
{
    float hue = float(number * 2654435769u >> 8) / 16777216.0;
    vec3 rainbow = clamp(abs(fract(hue + vec3(0.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0, 0.0, 1.0);
    return number == 0u ? vec3(0.0) : rainbow;
}

vec3 paint(ivec2 texel)
{
    uint number = texelFetch(source, texel, level())[max(int(shown_channel) - 1, 0)];
    return shown_low == shown_high ? color_of_number(number) : within_range(vec3(number), 1.0);
}

#else

// As a resolve would give it: the average of colours, and the first of depths.
vec4 fetch(ivec2 texel)
{
#ifdef SAMPLES
    int count = shown_is_depth != 0.0 ? 1 : textureSamples(source);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < count; i++) {
        sum += texelFetch(source, texel, i);
    }
    return sum / float(count);
#else
    return texelFetch(source, texel, level());
#endif
}

vec3 paint(ivec2 texel)
{
    vec4 stored = fetch(texel);
    vec3 value = shown_channel == 0.0 ? stored.rgb : vec3(stored[max(int(shown_channel) - 1, 0)]);
    if (any(isnan(value)) || any(isinf(value))) {
        return vec3(1.0, 0.0, 1.0);
    }

    // A depth of a fixed size, such as a shadow map, was not drawn through this view's lens.
    if (shown_is_depth != 0.0 && shown_follows_view != 0.0) {
        float metres = value.r < 1.0 ? -view_position_at(uv, value.r).z : frame.camera_far;
        return within_range(vec3(metres), min(usual_metres, frame.camera_far));
    }
    return within_range(value, 1.0);
}

#endif

void main()
{
    vec2 size = source_size();
    vec2 stretch = frame.target_size / size;
    vec2 place = shown_follows_view != 0.0
                     ? uv
                     : 0.5 + (uv - 0.5) * stretch / min(stretch.x, stretch.y);

    bool is_inside = all(greaterThanEqual(place, vec2(0.0))) && all(lessThan(place, vec2(1.0)));
    ivec2 texel = ivec2(clamp(place * size, vec2(0.0), size - 1.0));
    color = vec4(is_inside ? paint(texel) : stripes(), 1.0);
}

#endif
