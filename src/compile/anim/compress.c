#include "compile/anim/compress.h"

#include <cglm/struct.h>
#include <string.h>

#include "compile/anim/keys.h"
#include "compile/anim/pack.h"
#include "compile/model/track.h"

// The share of a curve's error that rounding may use up.
#define ROUNDING_SHARE (0.95f - CIR_LINE_SHARE)

enum {
    // A channel's targets have 16 bits, so a strand keeps within so many floats of a pose.
    WINDOW_FLOATS = 1024 * CIR_GROUP_FLOATS,
    NORM_PROBES = 8,
};

// How a curve is to be kept. Those with equal plans share a strand.
typedef struct Plan {
    CirKeyTimes times;
    CirInterpolation interpolation;
    bool needs_more_keys; // Such curves go apart, so that the others do not pay for those.
    bool has_shapes;
    uint32_t first; // As a strand's.
    bool is_done;
} Plan;

typedef struct Compressor {
    const CirClipDraft *draft;
    CirArena *arena;
    uint32_t joint_floats;
    Plan *plans;          // For each curve.
    bool *is_turned;      // For each group.
    CirCurveList members; // Of the strand in hand.
    CirSeries *series;    // Likewise.
    uint32_t series_count;
    CirClipConstant *constants;
    uint32_t constant_count;
    CirClipStrand *strands;
    uint32_t strand_count;
} Compressor;

// Which float of a pose one component of a curve is, counted as a CirClipConstant's is.
static uint32_t float_of(const Compressor *compressor, uint32_t curve, uint32_t component)
{
    static const uint32_t offsets[CIR_JOINT_CURVES] = {
        [CIR_TRACK_POSITION] = offsetof(CirJointGroup, position) / sizeof(float),
        [CIR_TRACK_ROTATION] = offsetof(CirJointGroup, rotation) / sizeof(float),
        [CIR_TRACK_SCALE] = offsetof(CirJointGroup, scale) / sizeof(float),
    };
    const uint32_t first_shape = cir_shape_curve(compressor->draft->skeleton, 0);
    if (curve >= first_shape) {
        return compressor->joint_floats + (curve - first_shape);
    }

    const uint32_t joint = curve / CIR_JOINT_CURVES;
    return joint / CIR_LANES * CIR_GROUP_FLOATS + offsets[curve % CIR_JOINT_CURVES] +
           component * CIR_LANES + joint % CIR_LANES;
}

// What playing starts from.
static CirVec4 untouched(const Compressor *compressor, uint32_t curve)
{
    const CirClipDraft *draft = compressor->draft;
    const CirTrack *track = &draft->curves[curve];
    if (draft->is_additive) {
        const float scale = track->target == CIR_TRACK_SCALE ? 1 : 0;
        return (CirVec4){{scale, scale, scale, track->target == CIR_TRACK_ROTATION ? 1 : 0}};
    }

    CirVec4 value = {0};
    for (uint32_t i = 0; i < track->width; i++) {
        const uint32_t index = float_of(compressor, curve, i);
        value.raw[i] =
            index < compressor->joint_floats
                ? ((const float *)CIR_ITEMS(draft->skeleton->rest))[index]
                : CIR_ITEMS(draft->skeleton->shapes)[index - compressor->joint_floats].rest;
    }
    return value;
}

// Normalising magnifies the rounding of a quaternion that is much shorter than 1.
static bool stays_long(const CirTrack *curve)
{
    const float *times = CIR_ITEMS(curve->times);
    for (uint32_t key = 1; key < curve->times.count; key++) {
        for (uint32_t i = 0; i <= NORM_PROBES; i++) {
            CirVec4 value;
            const float time = glm_lerp(times[key - 1], times[key], (float)i / NORM_PROBES);
            cir_track_sample(curve, time, value.raw);
            if (glms_vec4_norm(value) < ROUNDING_SHARE + 0.1f) {
                return false;
            }
        }
    }
    return true;
}

static bool make_plan(const Compressor *compressor, uint32_t curve, Plan *plan)
{
    const CirClipDraft *draft = compressor->draft;
    const CirTrack *track = &draft->curves[curve];
    const CirCurveList alone = {&curve, cir_draft_moves(draft, curve) ? 1 : 0};

    plan->has_shapes = track->target == CIR_TRACK_WEIGHTS;
    const uint32_t before = plan->has_shapes ? compressor->joint_floats : 0;
    plan->first = (float_of(compressor, curve, 0) - before) / WINDOW_FLOATS * WINDOW_FLOATS;

    const bool is_kept = track->interpolation == CIR_INTERPOLATION_STEP ||
                         (track->interpolation == CIR_INTERPOLATION_CUBIC &&
                          (track->target != CIR_TRACK_ROTATION || stays_long(track)));
    if (alone.count > 0 && is_kept) {
        plan->interpolation = track->interpolation;
        plan->times = (CirKeyTimes){CIR_ITEMS(track->times), track->times.count};
        return true;
    }

    if (!cir_keys_given(draft, alone, &plan->times)) {
        return false;
    }
    plan->needs_more_keys = !cir_keys_suffice(draft, alone, plan->times);
    return true;
}

static bool plans_agree(const Plan *first, const Plan *second)
{
    return first->times.count == second->times.count &&
           first->interpolation == second->interpolation &&
           first->needs_more_keys == second->needs_more_keys &&
           first->has_shapes == second->has_shapes && first->first == second->first &&
           memcmp(first->times.items, second->times.items, sizeof(float) * first->times.count) == 0;
}

// A rotation takes the sign that is nearer to the key before, so that playing need not ask.
// `values` gets a run of rows for each component.
static void sample_keys(const CirTrack *curve, const CirClipStrand *strand, CirVec4 before,
                        float *values)
{
    const size_t count = strand->times.count;
    const float *times = CIR_ITEMS(strand->times);
    for (size_t key = 0; key < count; key++) {
        // Of two keys at one time, the first holds only until then.
        const bool is_replaced = key + 1 < count && times[key + 1] == times[key];
        const float time = is_replaced ? nextafterf(times[key], -INFINITY) : times[key];
        CirVec4 value = cir_curve_at(curve, time);
        if (curve->target == CIR_TRACK_ROTATION && glms_vec4_dot(value, before) < 0) {
            value = glms_vec4_negate(value);
        }
        for (uint32_t i = 0; i < curve->width; i++) {
            values[i * count + key] = value.raw[i];
        }
        before = value;
    }
}

// A Bezier curve lies within its controls, so rounding those moves it no further than it does them.
static void find_controls(const CirTrack *curve, size_t row_count, float *values)
{
    const float *times = CIR_ITEMS(curve->times);
    const size_t width = curve->width;
    for (size_t i = 0; i < width; i++) {
        for (size_t key = 0; key < curve->times.count; key++) {
            const float *given = &CIR_ITEMS(curve->values)[3 * key * width + i];
            float *row = &values[i * row_count + 3 * key];
            row[0] = given[width];
            if (key > 0) {
                row[-1] = row[0] - given[0] * (times[key] - times[key - 1]) / 3;
            }
            if (key + 1 < curve->times.count) {
                row[1] = row[0] + given[2 * width] * (times[key + 1] - times[key]) / 3;
            }
        }
    }
}

// How far each component may be off, for the whole value to keep within the error. A rotation turns
// by twice as much as its quaternion moves.
static float component_slack(const CirTrack *curve, float error)
{
    const float whole = curve->target == CIR_TRACK_ROTATION ? error / 2 : error;
    return whole * ROUNDING_SHARE / sqrtf((float)curve->width);
}

// Keeps it as a series or a constant, unless it stays at `usual`. Gives whether it is kept.
static bool add_component(Compressor *compressor, const CirClipStrand *strand, uint32_t target,
                          CirSeries series, float usual)
{
    series.low = series.values[0];
    series.high = series.values[0];
    for (size_t row = 1; row < cir_strand_row_count(strand); row++) {
        series.low = fminf(series.low, series.values[row]);
        series.high = fmaxf(series.high, series.values[row]);
    }

    // A constant is cheap, and an error that never averages out is more easily seen.
    const float tight = series.slack / 8;
    if (series.high - usual <= tight && usual - series.low <= tight) {
        return false;
    }

    if (series.high - series.low <= 2 * series.slack) {
        const float middle = series.low / 2 + series.high / 2;
        compressor->constants[compressor->constant_count++] = (CirClipConstant){target, middle};
    } else {
        const uint32_t before = strand->has_shapes ? compressor->joint_floats : 0;
        series.target = (uint16_t)(target - before - strand->first);
        compressor->series[compressor->series_count++] = series;
    }
    return true;
}

static bool add_curve(Compressor *compressor, const CirClipStrand *strand, uint32_t index)
{
    const CirClipDraft *draft = compressor->draft;
    const CirTrack *curve = &draft->curves[index];
    const size_t row_count = cir_strand_row_count(strand);
    float *values = CIR_ARENA_NEW(draft->arena, float, row_count * curve->width);
    if (values == NULL) {
        return false;
    }

    const CirVec4 usual = untouched(compressor, index);
    if (strand->interpolation == CIR_INTERPOLATION_CUBIC) {
        find_controls(curve, row_count, values);
    } else {
        sample_keys(curve, strand, usual, values);
    }

    const float slack = component_slack(curve, draft->errors[index]);
    for (uint32_t i = 0; i < curve->width; i++) {
        const uint32_t target = float_of(compressor, index, i);
        const CirSeries series = {.values = &values[i * row_count], .slack = slack};
        if (add_component(compressor, strand, target, series, usual.raw[i]) &&
            curve->target == CIR_TRACK_ROTATION) {
            compressor->is_turned[target / CIR_GROUP_FLOATS] = true;
        }
    }
    return true;
}

static void gather_members(Compressor *compressor, uint32_t first)
{
    compressor->members.count = 0;
    for (uint32_t i = first; i < compressor->draft->curve_count; i++) {
        if (plans_agree(&compressor->plans[first], &compressor->plans[i])) {
            compressor->plans[i].is_done = true;
            compressor->members.items[compressor->members.count++] = i;
        }
    }
}

static bool add_strand(Compressor *compressor, Plan plan)
{
    const CirClipDraft *draft = compressor->draft;
    if (plan.interpolation == CIR_INTERPOLATION_LINEAR &&
        !cir_keys_fit(draft, compressor->members, &plan.times)) {
        return false;
    }

    CirClipStrand *strand = &compressor->strands[compressor->strand_count];
    *strand = (CirClipStrand){
        .first = plan.first, .has_shapes = plan.has_shapes, .interpolation = plan.interpolation};
    const float *times =
        cir_arena_copy(compressor->arena, plan.times.items, sizeof(float) * plan.times.count);
    CIR_SET_ITEMS(strand->times, times, plan.times.count);

    bool is_added = times != NULL;
    compressor->series_count = 0;
    for (uint32_t i = 0; is_added && i < compressor->members.count; i++) {
        is_added = add_curve(compressor, strand, compressor->members.items[i]);
    }
    if (!is_added || compressor->series_count == 0) {
        return is_added;
    }

    compressor->strand_count++;
    return cir_strand_pack(compressor->series, compressor->series_count, draft->arena,
                           compressor->arena, strand);
}

static bool fill_clip(const Compressor *compressor, CirAnimationClip *clip)
{
    CirArena *arena = compressor->arena;
    const uint32_t group_count = cir_skeleton_group_count(compressor->draft->skeleton);
    uint32_t *turned = CIR_ARENA_NEW(arena, uint32_t, group_count);
    const CirClipConstant *constants = cir_arena_copy(
        arena, compressor->constants, sizeof *constants * compressor->constant_count);
    const CirClipStrand *strands =
        cir_arena_copy(arena, compressor->strands, sizeof *strands * compressor->strand_count);
    if (turned == NULL || constants == NULL || strands == NULL) {
        return false;
    }

    uint32_t turned_count = 0;
    for (uint32_t i = 0; i < group_count; i++) {
        if (compressor->is_turned[i]) {
            turned[turned_count++] = i;
        }
    }
    CIR_SET_ITEMS(clip->turned, turned, turned_count);
    CIR_SET_ITEMS(clip->constants, constants, compressor->constant_count);
    CIR_SET_ITEMS(clip->strands, strands, compressor->strand_count);
    return true;
}

bool cir_clip_compress(const CirClipDraft *draft, CirArena *arena, CirAnimationClip *clip)
{
    const uint32_t group_count = cir_skeleton_group_count(draft->skeleton);
    const size_t float_count =
        (size_t)group_count * CIR_GROUP_FLOATS + draft->skeleton->shapes.count;
    Compressor compressor = {
        .draft = draft,
        .arena = arena,
        .joint_floats = group_count * CIR_GROUP_FLOATS,
        .plans = CIR_ARENA_NEW(draft->arena, Plan, draft->curve_count),
        .is_turned = CIR_ARENA_NEW(draft->arena, bool, group_count),
        .members = {CIR_ARENA_NEW(draft->arena, uint32_t, draft->curve_count)},
        .series = CIR_ARENA_NEW(draft->arena, CirSeries, float_count),
        .constants = CIR_ARENA_NEW(draft->arena, CirClipConstant, float_count),
        .strands = CIR_ARENA_NEW(draft->arena, CirClipStrand, draft->curve_count),
    };
    bool is_made = compressor.plans != NULL && compressor.is_turned != NULL &&
                   compressor.members.items != NULL && compressor.series != NULL &&
                   compressor.constants != NULL && compressor.strands != NULL;

    for (uint32_t i = 0; is_made && i < draft->curve_count; i++) {
        is_made = make_plan(&compressor, i, &compressor.plans[i]);
    }
    for (uint32_t i = 0; is_made && i < draft->curve_count; i++) {
        if (!compressor.plans[i].is_done) {
            gather_members(&compressor, i);
            is_made = add_strand(&compressor, compressor.plans[i]);
        }
    }
    return is_made && fill_clip(&compressor, clip);
}
