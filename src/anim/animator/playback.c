// Makes each tick's program: a game's own or a controller's, with the played clips faded over it.
#include "anim/animator/animators.h"

#include "asset/model.h"
#include "world/state.h"

#include <math.h>

static const CirAnimationClip *clip_of(const CirNamedStep *named, const CirAnimationSet *set)
{
    return &CIR_ITEMS(set->clips)[named->step.clip];
}

static void remove_steps(CirNamedSteps *steps, uint32_t first, uint32_t count)
{
    steps->count -= count;
    for (uint32_t i = first; count > 0 && i < steps->count; i++) {
        steps->items[i] = steps->items[i + count];
    }
}

CirNamedStep *cir_playback_current(const CirPlayback *playback)
{
    const CirNamedSteps *played = &playback->played;
    CirNamedStep *last = played->count == 0 ? NULL : &played->items[played->count - 1];
    return last != NULL && !last->step.is_leaving ? last : NULL;
}

bool cir_playback_has_ended(const CirNamedStep *played, const CirAnimationSet *set)
{
    const CirAnimationClip *clip = clip_of(played, set);
    const float time = played->step.time;
    if (clip->duration == 0) {
        return time != 0;
    }
    return !cir_pose_step_loops(&played->step, clip) &&
           (played->speed < 0 ? time <= 0 : time >= clip->duration);
}

// The one whose loss shows least.
static uint32_t faintest(const CirNamedSteps *played)
{
    uint32_t found = 0;
    float least = 1;
    float uncovered = 1;
    for (uint32_t i = played->count; i-- > 0;) {
        const float weight = played->items[i].step.weight;
        if (weight * uncovered <= least) {
            found = i;
            least = weight * uncovered;
        }
        uncovered *= 1 - weight;
    }
    return found;
}

static float rate_of_fade(float seconds)
{
    return 1 / CIR_MAX(seconds, 1e-6f);
}

void cir_playback_play(CirContext *context, CirPuppet *puppet, uint32_t clip,
                       const CirPlayOptions *options)
{
    CirPlayback *playback = puppet->playback;
    const float speed = options->speed == 0 ? 1 : options->speed;

    CirNamedStep *current = cir_playback_current(playback);
    if (current != NULL && current->step.clip == clip && !options->restart) {
        current->speed = speed;
        current->step.looping = options->loop;
        if (!cir_playback_has_ended(current, puppet->set)) {
            return;
        }
    }
    if (current != NULL) {
        current->step.is_leaving = true;
    }
    if (playback->played.count == CIR_MAX_PLAYED_CLIPS) {
        remove_steps(&playback->played, faintest(&playback->played), 1);
    }

    CirNamedStep *added = CIR_ARRAY_PUSH(context->heap, playback->played);
    if (added == NULL) {
        cir_call_fail_memory(context);
        return;
    }

    const float duration = CIR_ITEMS(puppet->set->clips)[clip].duration;
    const CirPoseStep step = {
        CIR_POSE_SAMPLE,
        clip,
        .time = speed < 0 && options->time == 0 ? duration : options->time,
        .weight = options->fade > 0 ? 0.0f : 1.0f,
        .looping = options->loop,
    };
    *added = cir_step_named(&step, puppet->set);
    added->speed = speed;
    added->fade_rate = rate_of_fade(options->fade);
}

void cir_playback_stop(CirPlayback *playback, float fade)
{
    if (fade <= 0) {
        playback->played.count = 0;
    }

    // One that is on its way out keeps to its time, so that this may be called each tick.
    for (uint32_t i = 0; i < playback->played.count; i++) {
        CirNamedStep *played = &playback->played.items[i];
        const float rate = -CIR_MAX(played->step.weight, 1e-3f) * rate_of_fade(fade);
        played->fade_rate = CIR_MIN(played->fade_rate, rate);
        played->step.is_leaving = true;
    }
}

void cir_playback_follow(CirContext *context, CirPuppet *puppet, const CirAnimator *animator)
{
    CirPlayback *playback = puppet->playback;
    if (animator->clip == playback->started) {
        CirNamedStep *current = cir_playback_current(playback);
        if (current != NULL) {
            current->step.looping = animator->loop;
        }
        return;
    }

    // There is nothing to fade from until it has been seen.
    const float fade = playback->program.count == 0 ? 0 : animator->fade;
    if (animator->clip == 0) {
        cir_playback_stop(playback, fade);
        playback->started = 0;
        return;
    }

    CirError error;
    const uint32_t clip = cir_find_clip(puppet->set, cir_name_text(animator->clip), &error);
    if (clip == CIR_MODEL_NONE) {
        cir_levels_fail_field(context, puppet->entity, "animator", "clip", &error);
        return;
    }
    cir_playback_play(context, puppet, clip, &(CirPlayOptions){fade, .loop = animator->loop});
    playback->started = animator->clip;
}

static bool bind_all(CirNamedSteps *steps, const CirAnimationSet *set)
{
    for (uint32_t i = 0; i < steps->count; i++) {
        if (!cir_step_bind(&steps->items[i], set)) {
            return false;
        }
    }
    return true;
}

void cir_playback_bind(CirPuppet *puppet)
{
    CirPlayback *playback = puppet->playback;
    for (uint32_t i = playback->played.count; i-- > 0;) {
        CirNamedStep *played = &playback->played.items[i];
        if (!cir_step_bind(played, puppet->set)) {
            // The component still names it, so it is reported, and starts again if it comes back.
            playback->started = played->step.is_leaving ? playback->started : 0;
            remove_steps(&playback->played, i, 1);
        }
    }

    if (!bind_all(&playback->draft, puppet->set)) {
        playback->draft.count = 0;
    }
    if (!bind_all(&playback->own, puppet->set)) {
        playback->own.count = 0;
    }
    if (!bind_all(&playback->program, puppet->set)) {
        playback->program.items[0] = (CirNamedStep){{CIR_POSE_REST}};
        playback->program.count = 1;
    }
}

// First brings the time back into the clip, so that it is as exact after hours as at the start.
static void advance_time(CirNamedStep *named, const CirAnimationClip *clip, float seconds)
{
    CirPoseStep *step = &named->step;
    if (clip->duration == 0) {
        step->previous_time = step->time == 0 ? 0.0f : 1.0f;
    } else if (!cir_pose_step_loops(step, clip)) {
        step->previous_time = cir_pose_step_time(step, clip);
    } else {
        const bool is_inside = fabsf(step->time) < clip->duration;
        step->previous_time = is_inside ? step->time : fmodf(step->time, clip->duration);
    }

    const float moved = named->speed * seconds;
    step->time = step->previous_time + (clip->duration == 0 ? fabsf(moved) : moved);
}

static void advance_played(CirPuppet *puppet, float seconds, float fade_seconds)
{
    CirNamedSteps *played = &puppet->playback->played;
    for (uint32_t i = played->count; i-- > 0;) {
        CirNamedStep *named = &played->items[i];
        const CirAnimationClip *clip = clip_of(named, puppet->set);
        advance_time(named, clip, seconds);
        named->step.weight += named->fade_rate * fade_seconds;
        named->step.weight = cir_pose_step_weight(&named->step);

        if (named->step.weight == 0 && named->fade_rate < 0) {
            remove_steps(played, i, 1);
        } else if (named->step.weight == 1 && !clip->is_additive) {
            remove_steps(played, 0, i);
            return;
        }
    }
}

// The SAMPLE of `earlier` that stands where `steps[index]` does among those of its clip; or NULL.
static const CirNamedStep *find_earlier(const CirNamedSteps *earlier, const CirNamedStep *steps,
                                        uint32_t index)
{
    uint32_t rank = 0;
    for (uint32_t i = 0; i < index; i++) {
        rank += steps[i].clip == steps[index].clip;
    }

    for (uint32_t i = 0; i < earlier->count; i++) {
        if (earlier->items[i].clip == steps[index].clip && rank-- == 0) {
            return &earlier->items[i];
        }
    }
    return NULL;
}

static bool check_draft(CirContext *context, const CirPuppet *puppet)
{
    const CirNamedSteps *draft = &puppet->playback->draft;
    int32_t depth = 0;
    for (uint32_t i = 0; i < draft->count; i++) {
        depth += cir_pose_operation_growth(draft->items[i].step.operation);
    }

    if (depth != 1) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "the steps given to \"%s\" in one tick leave %d poses; join them into one, "
                      "with poses.blend, poses.set or poses.add",
                      cir_entity_name(context, puppet->entity), depth);
    }
    return depth == 1;
}

static void advance_own(CirContext *context, CirPuppet *puppet, float seconds)
{
    CirPlayback *playback = puppet->playback;
    const bool is_new = playback->draft.count > 0 && check_draft(context, puppet);
    if (is_new) {
        const CirNamedSteps earlier = playback->own;
        playback->own = playback->draft;
        playback->draft = earlier;
    }

    for (uint32_t i = 0; i < playback->own.count; i++) {
        CirNamedStep *named = &playback->own.items[i];
        if (named->step.operation != CIR_POSE_SAMPLE) {
            continue;
        }
        if (named->speed != 0) {
            advance_time(named, clip_of(named, puppet->set), seconds);
            continue;
        }

        // The game moves this time itself, so it has come from where the last program had it.
        const CirNamedStep *earlier =
            is_new ? find_earlier(&playback->draft, playback->own.items, i) : NULL;
        named->step.previous_time = earlier == NULL ? named->step.time : earlier->step.time;
    }
    playback->draft.count = 0;
}

static void compose(const CirPuppet *puppet, CirPoseProgram *program)
{
    const CirPlayback *playback = puppet->playback;
    const CirNamedSteps *played = &playback->played;
    const CirNamedSteps *base = playback->own.count > 0 ? &playback->own : &playback->driven;
    const bool is_hidden = played->count > 0 && played->items[0].step.weight == 1 &&
                           !clip_of(&played->items[0], puppet->set)->is_additive;

    uint32_t count = 0;
    uint32_t next = 0;
    if (is_hidden) {
        program->steps[count++] = played->items[next++].step;
    } else if (base->count == 0) {
        program->steps[count++] = (CirPoseStep){CIR_POSE_REST};
    } else {
        for (; count < base->count; count++) {
            program->steps[count] = base->items[count].step;
        }
    }

    // Over a very long program, the oldest do not fit.
    const uint32_t room = (CIR_MAX_POSE_STEPS - count) / 2;
    for (next = CIR_MAX(next + room, played->count) - room; next < played->count; next++) {
        const CirNamedStep *named = &played->items[next];
        const bool is_additive = clip_of(named, puppet->set)->is_additive;
        program->steps[count++] = named->step;
        program->steps[count++] = (CirPoseStep){is_additive ? CIR_POSE_ADD : CIR_POSE_BLEND,
                                                .weight = named->step.weight};
    }
    program->count = count;
}

static bool gives_same_pose(const CirPoseStep *a, const CirPoseStep *b)
{
    return a->time == b->time && a->weight == b->weight && a->operation == b->operation &&
           a->clip == b->clip && a->weight_set == b->weight_set && a->looping == b->looping;
}

// False when memory runs out.
static bool keep_program(CirHeap *heap, CirPuppet *puppet, const CirPoseProgram *program)
{
    CirPlayback *playback = puppet->playback;
    CirNamedSteps *kept = &playback->program;
    if (kept->count != program->count) {
        playback->needs_pose = true;
        if (!CIR_ARRAY_RESIZE(heap, *kept, program->count)) {
            return false;
        }
    }

    for (uint32_t i = 0; i < program->count; i++) {
        playback->needs_pose |= !gives_same_pose(&kept->items[i].step, &program->steps[i]);
        kept->items[i] = cir_step_named(&program->steps[i], puppet->set);
    }
    return true;
}

static bool keep_shapes(CirHeap *heap, CirPlayback *playback)
{
    const CirHeldShapes *shapes = &playback->shapes;
    CirHeldShapes *kept = &playback->posed_shapes;
    if (kept->count != shapes->count) {
        playback->needs_pose = true;
        if (!CIR_ARRAY_RESIZE(heap, *kept, shapes->count)) {
            return false;
        }
    }

    for (uint32_t i = 0; i < shapes->count; i++) {
        playback->needs_pose |= kept->items[i].name != shapes->items[i].name ||
                                kept->items[i].weight != shapes->items[i].weight;
        kept->items[i] = shapes->items[i];
    }
    return true;
}

void cir_playback_advance(CirContext *context, CirPuppet *puppet, float seconds, float fade_seconds,
                          CirPoseProgram *program)
{
    advance_played(puppet, seconds, fade_seconds);
    advance_own(context, puppet, seconds);
    compose(puppet, program);
    puppet->playback->driven.count = 0;

    if (!keep_program(context->heap, puppet, program) ||
        !keep_shapes(context->heap, puppet->playback)) {
        cir_call_fail_memory(context);
    }
}

bool cir_puppet_drive(CirContext *context, CirPuppet *puppet, const CirPoseProgram *program)
{
    CirNamedSteps *driven = &puppet->playback->driven;
    if (!cir_pose_program_is_valid(program, puppet->set)) {
        cir_call_fail(context, CIR_ERROR_VALUE, "\"%s\" has been given a pose that cannot be made",
                      cir_entity_name(context, puppet->entity));
        return false;
    }
    if (!CIR_ARRAY_RESERVE(context->heap, *driven, program->count)) {
        cir_call_fail_memory(context);
        return false;
    }

    for (uint32_t i = 0; i < program->count; i++) {
        driven->items[i].step = program->steps[i];
    }
    driven->count = program->count;
    return true;
}

bool cir_puppet_is_new(const CirPuppet *puppet)
{
    return puppet->playback->program.count == 0 && puppet->playback->driven.count == 0;
}

void cir_puppet_program(const CirPuppet *puppet, CirPoseProgram *program)
{
    const CirNamedSteps *kept = &puppet->playback->program;
    for (uint32_t i = 0; i < kept->count; i++) {
        program->steps[i] = kept->items[i].step;
    }
    program->count = kept->count;
}
