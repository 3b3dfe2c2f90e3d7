#include "compile/model/track.h"

#include <math.h>
#include <string.h>

// The parts of a cubic key, each `width` floats long.
enum {
    IN_TANGENT,
    VALUE,
    OUT_TANGENT,
    CUBIC_PARTS,
};

static bool is_cubic(const CirTrack *track)
{
    return track->interpolation == CIR_INTERPOLATION_CUBIC;
}

static size_t key_width(const CirTrack *track)
{
    return (size_t)track->width * (is_cubic(track) ? CUBIC_PARTS : 1);
}

static const float *key_part(const CirTrack *track, uint32_t key, uint32_t part)
{
    const float *first = CIR_ITEMS(track->values) + key * key_width(track);
    return is_cubic(track) ? first + (size_t)part * track->width : first;
}

// The last key at or before `time`, or else the first.
static uint32_t find_key(const CirTrack *track, float time)
{
    const float *times = CIR_ITEMS(track->times);
    uint32_t low = 0;
    uint32_t high = track->times.count;
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        if (times[middle] <= time) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool is_between_keys(const CirTrack *track, uint32_t key, float time)
{
    return key + 1 < track->times.count && time > CIR_ITEMS(track->times)[key];
}

// `weights` are for the first value, its out-tangent, the second value and its in-tangent.
static void blend_cubic(const CirTrack *track, uint32_t key, const float weights[4], float *result)
{
    for (uint32_t i = 0; i < track->width; i++) {
        result[i] = weights[0] * key_part(track, key, VALUE)[i] +
                    weights[1] * key_part(track, key, OUT_TANGENT)[i] +
                    weights[2] * key_part(track, key + 1, VALUE)[i] +
                    weights[3] * key_part(track, key + 1, IN_TANGENT)[i];
    }
}

static void blend_linear(const CirTrack *track, uint32_t key, float t, float *result)
{
    const float *from = key_part(track, key, VALUE);
    const float *to = key_part(track, key + 1, VALUE);
    float from_weight = 1 - t;
    float to_weight = t;

    if (track->target == CIR_TRACK_ROTATION) {
        const float cosine = from[0] * to[0] + from[1] * to[1] + from[2] * to[2] + from[3] * to[3];

        // Near an angle of zero the spherical weights divide by zero, and equal the plain ones.
        if (fabsf(cosine) < 0.9999f) {
            const float angle = acosf(fabsf(cosine));
            from_weight = sinf(angle * (1 - t)) / sinf(angle);
            to_weight = sinf(angle * t) / sinf(angle);
        }
        to_weight = cosine < 0 ? -to_weight : to_weight;
    }

    for (uint32_t i = 0; i < track->width; i++) {
        result[i] = from_weight * from[i] + to_weight * to[i];
    }
}

void cir_track_sample(const CirTrack *track, float time, float *value)
{
    const uint32_t key = find_key(track, time);
    if (!is_between_keys(track, key, time) || track->interpolation == CIR_INTERPOLATION_STEP) {
        memcpy(value, key_part(track, key, VALUE), sizeof(float) * track->width);
        return;
    }

    const float *times = CIR_ITEMS(track->times);
    const float span = times[key + 1] - times[key];
    const float t = (time - times[key]) / span;
    if (is_cubic(track)) {
        const float hermite[4] = {
            (2 * t - 3) * t * t + 1,
            span * ((t - 2) * t + 1) * t,
            (3 - 2 * t) * t * t,
            span * (t - 1) * t * t,
        };
        blend_cubic(track, key, hermite, value);
    } else {
        blend_linear(track, key, t, value);
    }
}

// Writes the key that could be put in at `time` without changing the curve.
static void make_key(const CirTrack *track, float time, float *result)
{
    const uint32_t key = find_key(track, time);
    if (!is_between_keys(track, key, time)) {
        memcpy(result, key_part(track, key, IN_TANGENT), sizeof(float) * key_width(track));
        return;
    }
    if (!is_cubic(track)) {
        cir_track_sample(track, time, result);
        return;
    }

    const float *times = CIR_ITEMS(track->times);
    const float span = times[key + 1] - times[key];
    const float t = (time - times[key]) / span;
    const float slope[4] = {
        6 * (t - 1) * t / span,
        (3 * t - 4) * t + 1,
        6 * (1 - t) * t / span,
        (3 * t - 2) * t,
    };
    const size_t width = track->width;
    blend_cubic(track, key, slope, result + IN_TANGENT * width);
    cir_track_sample(track, time, result + VALUE * width);
    blend_cubic(track, key, slope, result + OUT_TANGENT * width);
}

bool cir_track_cut(CirArena *arena, CirTrack *track, float start, float end)
{
    const float *old_times = CIR_ITEMS(track->times);
    const uint32_t old_count = track->times.count;
    const size_t width = key_width(track);
    float *times = CIR_ARENA_NEW(arena, float, old_count + 2);
    float *values = CIR_ARENA_NEW(arena, float, (old_count + 2) * width);
    if (times == NULL || values == NULL) {
        return false;
    }

    // Beyond its keys a track holds still, and it will go on doing that without new ones.
    const float first = fminf(fmaxf(start, old_times[0]), old_times[old_count - 1]);
    const float last = fminf(fmaxf(end, old_times[0]), old_times[old_count - 1]);

    times[0] = last > first ? first - start : 0;
    make_key(track, first, values);
    uint32_t count = 1;

    for (uint32_t key = 0; key < old_count; key++) {
        if (old_times[key] > first && old_times[key] < last) {
            times[count] = old_times[key] - start;
            memcpy(&values[count++ * width], key_part(track, key, IN_TANGENT),
                   sizeof(float) * width);
        }
    }
    if (last > first) {
        times[count] = last - start;
        make_key(track, last, &values[count++ * width]);
    }

    CIR_SET_ITEMS(track->times, times, count);
    CIR_SET_ITEMS(track->values, values, (uint32_t)(count * width));
    return true;
}
