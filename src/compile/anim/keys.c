#include "compile/anim/keys.h"

#include <cglm/struct.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"

enum {
    MOST_HALVINGS = 10, // Of the span between two given keys.
    MOST_SKIPPED = 48,  // Keys in a row, which keeps the search linear.
};

typedef struct Fitter {
    const CirClipDraft *draft;
    CirCurveList curves;
    CIR_ARRAY(float) times;
} Fitter;

void cir_keys_list_moving(const CirClipDraft *draft, uint32_t first, uint32_t count,
                          CirCurveList *list)
{
    for (uint32_t i = first; i < first + count; i++) {
        if (cir_draft_moves(draft, i)) {
            list->items[list->count++] = i;
        }
    }
}

static int compare_times(const void *left, const void *right)
{
    const float first = *(const float *)left;
    const float second = *(const float *)right;
    return (first > second) - (first < second);
}

static CirKeyTimes sort_distinct(float *times, size_t count)
{
    qsort(times, count, sizeof *times, compare_times);
    uint32_t kept = 1;
    for (size_t i = 1; i < count; i++) {
        if (times[i] > times[kept - 1]) {
            times[kept++] = times[i];
        }
    }
    return (CirKeyTimes){times, kept};
}

static size_t add_given(const CirTrack *curve, float duration, float *times, size_t count)
{
    const float *given = CIR_ITEMS(curve->times);
    for (uint32_t i = 0; i < curve->times.count; i++) {
        if (given[i] < 0 || given[i] > duration) {
            continue;
        }

        times[count++] = given[i] + 0.0f;
        if (i > 0 && given[i] > 0 &&
            (curve->interpolation == CIR_INTERPOLATION_STEP || given[i] == given[i - 1])) {
            times[count++] = nextafterf(given[i], 0);
        }
    }
    return count;
}

bool cir_keys_given(const CirClipDraft *draft, CirCurveList curves, CirKeyTimes *times)
{
    size_t room = 2;
    for (uint32_t i = 0; i < curves.count; i++) {
        room += 2 * (size_t)draft->curves[curves.items[i]].times.count;
    }
    float *all = CIR_ARENA_NEW(draft->arena, float, room);
    if (all == NULL) {
        return false;
    }

    size_t count = 1;
    all[count++] = curves.count > 0 ? draft->duration : 0;
    for (uint32_t i = 0; i < curves.count; i++) {
        count = add_given(&draft->curves[curves.items[i]], draft->duration, all, count);
    }
    *times = sort_distinct(all, count);
    return true;
}

bool cir_keys_join(CirArena *arena, CirKeyTimes more, CirKeyTimes *times)
{
    const size_t count = (size_t)times->count + more.count;
    float *all = CIR_ARENA_NEW(arena, float, count);
    if (all == NULL) {
        return false;
    }

    memcpy(all, times->items, sizeof(float) * times->count);
    memcpy(all + times->count, more.items, sizeof(float) * more.count);
    *times = sort_distinct(all, count);
    return true;
}

// What playing gives between two keys of one curve.
typedef struct Line {
    const CirTrack *curve;
    float start;
    float end;
    CirVec4 from;
    CirVec4 to;
} Line;

static CirVec4 on_side_of(CirVec4 rotation, CirVec4 other)
{
    return glms_vec4_dot(rotation, other) < 0 ? glms_vec4_negate(rotation) : rotation;
}

static Line make_line(const CirTrack *curve, float start, float end)
{
    Line line = {curve, start, end, cir_curve_at(curve, start), cir_curve_at(curve, end)};
    if (curve->target == CIR_TRACK_ROTATION) {
        line.to = on_side_of(line.to, line.from);
    }
    return line;
}

static bool line_passes(const Line *line, float time, float error)
{
    const float fraction = (time - line->start) / (line->end - line->start);
    const CirVec4 played = glms_vec4_lerp(line->from, line->to, fraction);
    const CirVec4 wanted = cir_curve_at(line->curve, time);
    if (line->curve->target == CIR_TRACK_ROTATION) {
        return 2 * glms_vec4_distance(glms_vec4_normalize(played), on_side_of(wanted, played)) <=
               error;
    }

    // No number of keys would bring large values closer than floats are to each other.
    return glms_vec4_distance(played, wanted) <= fmaxf(error, glms_vec4_norm(wanted) * 0x1p-21f);
}

// Whether one line from the first of these times to the last does for every curve.
static bool line_fits(const Fitter *fitter, const float *times, uint32_t count)
{
    for (uint32_t i = 0; i < fitter->curves.count; i++) {
        const uint32_t index = fitter->curves.items[i];
        const Line line = make_line(&fitter->draft->curves[index], times[0], times[count - 1]);
        const float error = fitter->draft->errors[index] * CIR_LINE_SHARE;

        for (uint32_t k = 1; k + 1 < count; k++) {
            if (!line_passes(&line, times[k], error)) {
                return false;
            }
        }
        for (uint32_t quarter = 1; quarter < 4; quarter++) {
            if (!line_passes(&line, glm_lerp(line.start, line.end, (float)quarter / 4), error)) {
                return false;
            }
        }
    }
    return true;
}

bool cir_keys_suffice(const CirClipDraft *draft, CirCurveList curves, CirKeyTimes times)
{
    const Fitter fitter = {draft, curves};
    bool fits = true;
    for (uint32_t i = 0; fits && i + 1 < times.count; i++) {
        fits = line_fits(&fitter, &times.items[i], 2);
    }
    return fits;
}

static bool add_time(Fitter *fitter, float time)
{
    float *added = CIR_ARRAY_PUSH(fitter->draft->arena->heap, fitter->times);
    if (added != NULL) {
        *added = time;
    }
    return added != NULL;
}

// Adds `end`, and what is needed before it.
static bool add_span(Fitter *fitter, float start, float end, uint32_t halvings)
{
    const float middle = glm_lerp(start, end, 0.5f);
    if (halvings == MOST_HALVINGS || middle <= start || middle >= end ||
        line_fits(fitter, (const float[]){start, end}, 2)) {
        return add_time(fitter, end);
    }
    return add_span(fitter, start, middle, halvings + 1) &&
           add_span(fitter, middle, end, halvings + 1);
}

// Writes those that are needed to `kept`, and counts them.
static uint32_t thin(const Fitter *fitter, float *kept)
{
    const float *times = fitter->times.items;
    const uint32_t count = fitter->times.count;
    uint32_t kept_count = 0;

    for (uint32_t first = 0; first < count;) {
        kept[kept_count++] = times[first];
        uint32_t reach = 1;
        while (first + reach + 1 < count && reach <= MOST_SKIPPED &&
               line_fits(fitter, &times[first], reach + 2)) {
            reach++;
        }
        first += reach;
    }
    return kept_count;
}

bool cir_keys_fit(const CirClipDraft *draft, CirCurveList curves, CirKeyTimes *times)
{
    Fitter fitter = {draft, curves};
    bool is_added = add_time(&fitter, times->items[0]);
    for (uint32_t i = 1; is_added && i < times->count; i++) {
        is_added = add_span(&fitter, times->items[i - 1], times->items[i], 0);
    }

    float *kept = is_added ? CIR_ARENA_NEW(draft->arena, float, fitter.times.count) : NULL;
    if (kept != NULL) {
        *times = (CirKeyTimes){kept, thin(&fitter, kept)};
    }
    CIR_ARRAY_FREE(draft->arena->heap, fitter.times);
    return kept != NULL;
}
