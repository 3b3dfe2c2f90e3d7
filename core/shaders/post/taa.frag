#version 450
// Blends a jittered frame into those before it (Karis 2014). What was seen is found again through
// the camera's motion and the mesh's, and is trusted only as far as it resembles what is there now.

#include "../frame.glsl"
#include "common.glsl"
#include "exposure.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 resolved;

uniform sampler2D source;
uniform sampler2D history;
uniform sampler2D depth;
uniform sampler2D velocity;

uniform Settings {
    mat4 reprojection;
    vec2 jitter;
    float history_length;
    float taa_feedback;
};

// Brightness and two colour differences, of light that is compressed so that a highlight cannot
// outweigh the rest of an edge.
vec3 to_blend_space(vec3 light)
{
    vec3 color = light / (1.0 + brightest_of(light));
    return color * mat3(0.25, 0.5, 0.25, 0.5, 0.0, -0.5, -0.25, 0.5, -0.25);
}

vec3 from_blend_space(vec3 blended)
{
    vec3 color = max(mat3(1.0, 1.0, 1.0, 1.0, 0.0, -1.0, -1.0, 1.0, -1.0) * blended, 0.0);
    return color / max(1.0 - brightest_of(color), 1e-5);
}

vec4 history_tap(float x, float y, float weight)
{
    return vec4(textureLod(history, vec2(x, y), 0.0).rgb, 1.0) * weight;
}

// A Catmull-Rom filter without its corners, in five taps. A bilinear one would blur every motion.
vec3 history_at(vec2 place)
{
    vec2 size = vec2(textureSize(history, 0));
    vec2 texel = floor(place * size - 0.5) + 0.5;
    vec2 t = place * size - texel;

    vec2 first = t * (t * (1.0 - 0.5 * t) - 0.5);
    vec2 third = t * (t * (2.0 - 1.5 * t) + 0.5);
    vec2 last = t * t * (0.5 * t - 0.5);
    vec2 inner = 1.0 - first - last;

    vec2 low = (texel - 1.0) / size;
    vec2 middle = (texel + third / inner) / size;
    vec2 high = (texel + 2.0) / size;
    vec4 sum = history_tap(middle.x, middle.y, inner.x * inner.y) +
               history_tap(low.x, middle.y, first.x * inner.y) +
               history_tap(high.x, middle.y, last.x * inner.y) +
               history_tap(middle.x, low.y, inner.x * first.y) +
               history_tap(middle.x, high.y, inner.x * last.y);
    return safe_light(sum.rgb / sum.a);
}

// How far the nearest surface around a pixel has to go to be where it was, in `uv`. The nearest, so
// that an outline's soft edge travels with its object.
vec2 motion_at(ivec2 pixel)
{
    ivec2 nearest = pixel;
    float least = texel_at(depth, pixel).r;
    for (int i = 0; i < 9; i++) {
        ivec2 other = pixel + ivec2(i % 3, i / 3) - 1;
        float seen = texel_at(depth, other).r;
        nearest = seen < least ? other : nearest;
        least = min(least, seen);
    }

    vec2 now = vec2(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0);
    vec4 then = reprojection * vec4(now, least, 1.0);
    vec2 moved = is_first_person(least) ? vec2(0.0) : then.xy / max(then.w, 1e-12) - now;
    return moved * vec2(0.5, -0.5) + texel_at(velocity, nearest).xy;
}

// Moves a colour straight towards the middle of a box until it is inside.
vec3 clipped(vec3 color, vec3 low, vec3 high)
{
    vec3 middle = 0.5 * (low + high);
    vec3 outside = abs(color - middle) / (0.5 * (high - low) + 1e-5);
    return middle + (color - middle) / max(brightest_of(outside), 1.0);
}

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec2 size = vec2(textureSize(source, 0));
    float exposure = max(scene_exposure(), 1e-9);

    vec4 filtered = vec4(0.0);
    vec3 mean = vec3(0.0);
    vec3 mean_square = vec3(0.0);
    vec3 low = vec3(1.0);
    vec3 high = vec3(-1.0);
    for (int i = 0; i < 9; i++) {
        ivec2 offset = ivec2(i % 3, i / 3) - 1;
        vec3 color = to_blend_space(safe_light(texel_at(source, pixel + offset).rgb) * exposure);
        vec2 from_middle = vec2(offset) - jitter * vec2(0.5, -0.5) * size;
        filtered += vec4(color, 1.0) * exp(-5.0 * dot(from_middle, from_middle));
        mean += color / 9.0;
        mean_square += color * color / 9.0;
        low = min(low, color);
        high = max(high, color);
    }

    // In motion the box shrinks to the colours' spread (Salvi 2016), which leaves no trails. At
    // rest it holds them all, so that thin details do not flicker.
    vec2 motion = motion_at(pixel);
    float moving = smoothstep(0.05, 1.0, length(motion * size));
    vec3 spread = sqrt(max(mean_square - mean * mean, 0.0)) * mix(3.0, 1.0, moving);
    vec3 past = to_blend_space(history_at(uv + motion) * exposure);
    past = clipped(past, max(low, mean - spread), min(high, mean + spread));

    // The first frames count equally, so that a cut settles at once.
    float feedback = clamp(taa_feedback, 0.0, 0.99) * mix(1.0, 0.92, moving);
    feedback = min(feedback, history_length / (history_length + 1.0));
    bool was_seen = all(lessThanEqual(abs(uv + motion - 0.5), vec2(0.5)));

    vec3 present = filtered.rgb / filtered.a;
    vec3 blended = was_seen ? mix(present, past, feedback) : present;
    resolved = vec4(safe_light(from_blend_space(blended) / exposure), 1.0);
}
