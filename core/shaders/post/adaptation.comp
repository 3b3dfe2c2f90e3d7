#version 450
// Meters the picture with a histogram, and moves the eye towards the exposure that suits it.

#include "common.glsl"

const int BIN_COUNT = 64;
const float DARKEST = -14.0; // In stops from a luminance of 1.
const float BRIGHTEST = 16.0;
const float BINS_IN_A_STOP = float(BIN_COUNT) / (BRIGHTEST - DARKEST);
const float STEPS_IN_A_BIN = 256.0;

// One invocation for each bin, and for each row of a square grid of samples.
layout(local_size_x = BIN_COUNT) in;

uniform sampler2D source;

// Stops, the time that they were reached, unused, and 1 once there has been a frame.
layout(rgba32f) uniform image2D adapted_eye;

uniform Settings {
    float time;
    float adaptation_target;
    vec2 adaptation_range;
    vec2 adaptation_seconds;
    vec2 adaptation_percentiles;
};

shared uint bins[BIN_COUNT];

// How far into each bin its samples lie, weighted. Without it the exposure would be off by up to a
// fifth of a stop, and would wobble as the light crossed the bins.
shared uint bin_steps[BIN_COUNT];

void count_sample(vec2 uv)
{
    float luminance = luminance_of(safe_light(textureLod(source, uv, 0.0).rgb));
    float stops = clamp(log2(max(luminance, 1e-9)), DARKEST, BRIGHTEST);
    float bin = min((stops - DARKEST) * BINS_IN_A_STOP, float(BIN_COUNT) - 0.001);

    // The middle counts three times as much as a corner. Pure black is not a thing that is lit.
    float weight = luminance > 0.0 ? mix(768.0, 256.0, 2.0 * dot(uv - 0.5, uv - 0.5)) : 0.0;
    atomicAdd(bins[int(bin)], uint(weight));
    atomicAdd(bin_steps[int(bin)], uint(weight) * uint(fract(bin) * STEPS_IN_A_BIN));
}

// The stops that bring the mean between two percentiles to the target; 0 for a black picture.
float wanted_stops()
{
    float total = 0.0;
    for (int i = 0; i < BIN_COUNT; i++) {
        total += float(bins[i]);
    }

    float low = clamp(adaptation_percentiles.x, 0.0, 99.0);
    float high = max(adaptation_percentiles.y, low + 1.0);
    vec2 window = vec2(low, high) * (total / 100.0);

    float below = 0.0;
    float kept = 0.0;
    float sum = 0.0;
    for (int i = 0; i < BIN_COUNT; i++) {
        float above = below + float(bins[i]);
        float share = max(min(above, window.y) - max(below, window.x), 0.0);
        float within = float(bin_steps[i]) / (max(float(bins[i]), 1.0) * STEPS_IN_A_BIN);
        sum += share * (DARKEST + (float(i) + within) / BINS_IN_A_STOP);
        kept += share;
        below = above;
    }
    return kept > 0.0 ? log2(max(adaptation_target, 1e-6)) - sum / kept : 0.0;
}

void main()
{
    int row = int(gl_LocalInvocationIndex);
    bins[row] = 0u;
    bin_steps[row] = 0u;
    barrier();

    // Each row is shifted, so that the grid cannot line up with a pattern in the picture.
    float shift = fract(float(row) * 0.618034);
    for (int column = 0; column < BIN_COUNT; column++) {
        count_sample(vec2(float(column) + shift, float(row) + 0.5) / float(BIN_COUNT));
    }
    barrier();

    if (row == 0) {
        float wanted = min(max(wanted_stops(), adaptation_range.x), adaptation_range.y);
        vec4 before = imageLoad(adapted_eye, ivec2(0));
        float seconds = time - before.g;
        float lag = wanted < before.r ? adaptation_seconds.x : adaptation_seconds.y;

        // A rewind or a load that turns the clock back starts afresh too.
        bool starts = before.a == 0.0 || seconds < 0.0 || lag <= 0.0;
        float stops = starts ? wanted : mix(wanted, before.r, exp(-seconds / lag));
        imageStore(adapted_eye, ivec2(0), vec4(clamp(stops, -30.0, 30.0), time, 0.0, 1.0));
    }
}
