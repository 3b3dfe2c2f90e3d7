// What a program passes between its two times: ground, by root motion, and its clips' events.
#include "anim/function.h"

#include "asset/model.h"

#include <math.h>

enum {
    MOST_LAPS = 16 // In one tick. A clip that is played faster loses the rest.
};

// How much of the final pose each SAMPLE gives.
typedef struct Shares {
    float of_step[CIR_MAX_POSE_STEPS];
} Shares;

static const CirAnimationClip *clip_of(const CirPoseStep *step, const CirAnimationSet *set)
{
    return step->operation == CIR_POSE_SAMPLE ? &CIR_ITEMS(set->clips)[step->clip] : NULL;
}

static void scale_shares(Shares *shares, uint32_t begin, uint32_t end, float factor)
{
    for (uint32_t i = begin; i < end; i++) {
        shares->of_step[i] *= factor;
    }
}

// At one joint; or with CIR_MODEL_NONE at the best of them, so that a mask hides nothing below it.
static void find_shares(const CirPoseProgram *program, const CirAnimationSet *set, uint32_t joint,
                        Shares *shares)
{
    // Each pose on the stack was made by a run of steps, which starts here.
    uint32_t starts[CIR_MAX_POSE_DEPTH + 1] = {0};
    uint32_t depth = 0;

    for (uint32_t i = 0; i < program->count; i++) {
        const CirPoseStep *step = &program->steps[i];
        shares->of_step[i] = step->operation == CIR_POSE_SAMPLE ? 1.0f : 0.0f;
        if (cir_pose_operation_growth(step->operation) > 0) {
            starts[++depth] = i;
            continue;
        }

        const CirLanes *mask = cir_pose_step_mask(step, set);
        const bool is_weighed = mask != NULL && joint != CIR_MODEL_NONE;
        const float reach = is_weighed ? mask[joint / CIR_LANES][joint % CIR_LANES] : 1;
        const float replaced = reach > 0 ? 1.0f : 0.0f;
        const float weight =
            step->operation == CIR_POSE_SET ? replaced : cir_pose_step_weight(step) * reach;

        const uint32_t top = starts[depth--];
        scale_shares(shares, top, i, weight);
        if (step->operation != CIR_POSE_ADD && (mask == NULL || is_weighed)) {
            scale_shares(shares, starts[depth], top, 1 - weight);
        }
    }
}

// The part of a tick that lies in one lap of a clip, in the clip's own seconds. Doubles hold these
// differences exactly, so one tick's end is the next one's start.
typedef struct Stretch {
    double from;
    double to;
} Stretch;

typedef struct Laps {
    Stretch items[MOST_LAPS];
    uint32_t count;
} Laps;

static double within(double time, const CirAnimationClip *clip)
{
    return CIR_MIN(CIR_MAX(time, 0), (double)clip->duration);
}

// Leaves out what has no length.
static void find_laps(const CirPoseStep *step, const CirAnimationClip *clip, Laps *laps)
{
    const double from = step->previous_time;
    const double to = step->time;
    const bool loops = cir_pose_step_loops(step, clip);
    const double first = loops ? floor(from / clip->duration) : 0;

    laps->count = 0;
    for (uint32_t i = 0; i < (loops ? MOST_LAPS : 1); i++) {
        const double start = (to > from ? first + i : first - i) * clip->duration;
        const Stretch stretch = {within(from - start, clip), within(to - start, clip)};
        if (stretch.from != stretch.to) {
            laps->items[laps->count++] = stretch;
        }
        if (stretch.to == to - start) {
            break;
        }
    }
}

static CirRootMotion root_motion_of(const CirPoseStep *step, const CirAnimationClip *clip)
{
    Laps laps;
    find_laps(step, clip, &laps);

    CirRootMotion sum = {0};
    for (uint32_t i = 0; i < laps.count; i++) {
        const Stretch stretch = laps.items[i];
        const CirRootMotion lap =
            cir_clip_root_motion(clip, (float)stretch.from, (float)stretch.to);
        const float sine = sinf(sum.turn);
        const float cosine = cosf(sum.turn);

        sum.offset.x += lap.offset.x * cosine + lap.offset.z * sine;
        sum.offset.y += lap.offset.y;
        sum.offset.z += lap.offset.z * cosine - lap.offset.x * sine;
        sum.turn += lap.turn;
    }
    return sum;
}

CirRootMotion cir_pose_program_root_motion(const CirPoseProgram *program,
                                           const CirAnimationSet *set, float *share)
{
    CirRootMotion sum = {0};
    *share = 0;

    Shares shares;
    uint32_t weighed_joint = CIR_MODEL_NONE;
    for (uint32_t i = 0; i < program->count; i++) {
        const CirAnimationClip *clip = clip_of(&program->steps[i], set);
        if (clip == NULL || !clip->has_root_motion) {
            continue;
        }
        if (weighed_joint == CIR_MODEL_NONE || weighed_joint != clip->root_joint) {
            weighed_joint = clip->root_joint;
            find_shares(program, set, weighed_joint, &shares);
        }

        const float weight = shares.of_step[i];
        const CirRootMotion motion = root_motion_of(&program->steps[i], clip);
        sum.offset.x += motion.offset.x * weight;
        sum.offset.y += motion.offset.y * weight;
        sum.offset.z += motion.offset.z * weight;
        sum.turn += motion.turn * weight;
        *share = CIR_MIN(*share + weight, 1.0f);
    }
    return sum;
}

typedef struct Search {
    const CirPoseProgram *program;
    const CirAnimationSet *set;
    Shares shares;
    void (*visit)(void *data, const CirCrossing *crossing);
    void *data;
} Search;

static bool has_event(const CirAnimationClip *clip, CirName name)
{
    for (uint32_t i = 0; i < clip->events.count; i++) {
        if (CIR_ITEMS(clip->events)[i].name == name) {
            return true;
        }
    }
    return false;
}

static bool outranks(const Search *search, uint32_t step, uint32_t other)
{
    const CirPoseStep *steps = search->program->steps;
    const float *shares = search->shares.of_step;
    if (!steps[step].is_leaving != !steps[other].is_leaving) {
        return !steps[step].is_leaving;
    }
    if (!steps[step].is_following != !steps[other].is_following) {
        return !steps[step].is_following;
    }
    return shares[step] != shares[other] ? shares[step] > shares[other] : step < other;
}

static void offer_event(const Search *search, uint32_t step, CirName name)
{
    for (uint32_t i = 0; i < search->program->count; i++) {
        if (search->shares.of_step[i] > 0 && outranks(search, i, step) &&
            has_event(clip_of(&search->program->steps[i], search->set), name)) {
            return;
        }
    }
    search->visit(search->data, &(CirCrossing){name, search->shares.of_step[step]});
}

static bool reaches_end(Stretch stretch, const CirAnimationClip *clip)
{
    return stretch.to == (stretch.to > stretch.from ? clip->duration : 0);
}

// A stretch has its start, but not its end unless that is the clip's: so none has what the last
// had.
static void cross_stretch(const Search *search, uint32_t step, Stretch stretch)
{
    const CirAnimationClip *clip = clip_of(&search->program->steps[step], search->set);
    const bool is_forward = stretch.to > stretch.from;

    for (uint32_t i = 0; i < clip->events.count; i++) {
        const uint32_t index = is_forward ? i : clip->events.count - 1 - i;
        const CirClipEvent *event = &CIR_ITEMS(clip->events)[index];
        const double time = event->time;
        const bool is_inside = is_forward ? stretch.from <= time && time < stretch.to
                                          : stretch.from >= time && time > stretch.to;
        if (is_inside || (time == stretch.to && reaches_end(stretch, clip))) {
            offer_event(search, step, event->name);
        }
    }
}

static void cross_step(const Search *search, uint32_t index)
{
    const CirPoseStep *step = &search->program->steps[index];
    const CirAnimationClip *clip = clip_of(step, search->set);

    Laps laps;
    find_laps(step, clip, &laps);
    for (uint32_t i = 0; i < laps.count; i++) {
        cross_stretch(search, index, laps.items[i]);
    }

    // A clip of no length is all passed as its time leaves 0.
    const bool is_instant = clip->duration == 0 && step->previous_time == 0 && step->time != 0;
    if (is_instant) {
        cross_stretch(search, index, (Stretch){-1, 0});
    }

    const bool has_ended = is_instant || (!cir_pose_step_loops(step, clip) && laps.count > 0 &&
                                          reaches_end(laps.items[0], clip));
    if (has_ended && !step->is_leaving) {
        const CirCrossing end = {clip->name, search->shares.of_step[index], .is_end = true};
        search->visit(search->data, &end);
    }
}

void cir_pose_program_crossings(const CirPoseProgram *program, const CirAnimationSet *set,
                                void (*visit)(void *data, const CirCrossing *crossing), void *data)
{
    Search search;
    search.program = NULL;

    for (uint32_t i = 0; i < program->count; i++) {
        const CirPoseStep *step = &program->steps[i];
        const CirAnimationClip *clip = clip_of(step, set);
        if (clip == NULL || (clip->events.count == 0 && cir_pose_step_loops(step, clip))) {
            continue;
        }

        if (search.program == NULL) {
            search = (Search){program, set, .visit = visit, .data = data};
            find_shares(program, set, CIR_MODEL_NONE, &search.shares);
        }
        if (search.shares.of_step[i] > 0) {
            cross_step(&search, i);
        }
    }
}
