#version 450
// How much of the sky a point sees, from the horizons in a few slices through the depth target:
// the ground-truth ambient occlusion of Jimenez and others (2016).

#include "ssao.glsl"

layout(location = 0) out float openness;

uniform Settings {
    float ssao_radius;
    float jitter_phase;
};

const float HALF_PI = 1.5707963;
const int SLICE_COUNT = 2;
const int STEP_COUNT = 5;
const float WIDEST = 0.2; // Of the picture's height.

// Each 4x4 block holds every turn and every offset once, and the blur is of that size.
const int ORDER[16] = int[](0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5);

struct Point {
    ivec2 pixel;
    vec3 position;
    vec3 normal;
    vec3 to_eye;
    float radius; // In metres.
    float offset;
};

// The cosine of the angle from the eye to the highest thing within `reach`, which is in pixels.
float find_horizon(Point point, vec2 reach, float lowest)
{
    float horizon = lowest;
    for (int i = 0; i < STEP_COUNT; i++) {
        float along = (float(i) + point.offset) / float(STEP_COUNT);
        vec2 pixels = reach * along * along + 1.5 * normalize(reach);
        ivec2 pixel = point.pixel + ivec2(round(pixels));
        vec3 offset = view_position_of(pixel) - point.position;
        float metres = max(length(offset), 1e-9);

        // What is far in front hides nothing, or each object would have a dark halo. Nor does what
        // barely rises from the surface, which is only a sample that is rounded off the slice.
        float weight = clamp(2.0 - 2.0 * metres / point.radius, 0.0, 1.0);
        weight *= smoothstep(0.05, 0.2, dot(offset, point.normal) / metres);
        weight *= float(pixel == clamp(pixel, ivec2(0), textureSize(depth, 0) - 1));
        weight *= float(!is_first_person(texel_at(depth, pixel).r));
        horizon = max(horizon, mix(lowest, dot(offset, point.to_eye) / metres, weight));
    }
    return clamp(horizon, -1.0, 1.0);
}

// The light that arrives between the eye's direction and a horizon, weighted by the cosine.
float open_arc(float horizon, float tilt)
{
    return 0.25 * (cos(tilt) + 2.0 * horizon * sin(tilt) - cos(2.0 * horizon - tilt));
}

// What arrives within one slice, and what would if nothing were in the way.
vec2 measure_slice(Point point, float turn, float pixels)
{
    vec3 direction = vec3(cos(turn), sin(turn), 0.0);
    vec3 sideways = normalize(direction - point.to_eye * dot(direction, point.to_eye));
    vec2 projected = vec2(dot(point.normal, point.to_eye), dot(point.normal, sideways));
    float tilt = atan(projected.y, max(projected.x, 1e-4));

    vec2 reach = vec2(direction.x, -direction.y) * pixels;
    float ahead = acos(find_horizon(point, reach, -sin(tilt)));
    float behind = -acos(find_horizon(point, -reach, sin(tilt)));
    float seen = open_arc(ahead, tilt) + open_arc(behind, tilt);
    return vec2(seen, cos(tilt) + tilt * sin(tilt)) * length(projected);
}

void main()
{
    ivec2 texel = ivec2(gl_FragCoord.xy);
    openness = 1.0;
    float stored_depth = texel_at(depth, texel * 2).r;
    if (stored_depth == 1.0 || is_first_person(stored_depth)) {
        return;
    }

    Point point;
    point.pixel = texel * 2;
    point.position = view_position_of(point.pixel);
    point.normal = view_normal_of(point.pixel);
    point.to_eye = frame.eye.w > 0.0 ? normalize(-point.position) : vec3(0.0, 0.0, 1.0);

    float metres = pixel_metres(point.position);
    float pixels = clamp(ssao_radius / metres, 0.01, WIDEST * float(textureSize(depth, 0).y));
    point.radius = pixels * metres;

    int rank = ORDER[(texel.y & 3) * 4 + (texel.x & 3)];
    float turn = fract(float(rank) / 16.0 + jitter_phase * 0.618034);
    point.offset = fract((float(rank * 7 & 15) + 0.5) / 16.0 + jitter_phase * 0.375);

    vec2 sum = vec2(1e-6);
    for (int i = 0; i < SLICE_COUNT; i++) {
        sum += measure_slice(point, (float(i) + turn) * 2.0 * HALF_PI / float(SLICE_COUNT), pixels);
    }
    openness = clamp(sum.x / sum.y, 0.0, 1.0);
}
