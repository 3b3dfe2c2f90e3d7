// The `poses` functions of cirrate/animation.h, by which a game writes a program of its own.
#include "anim/animator/animators.h"

#include "asset/model.h"
#include "cirrate/api_table.h"
#include "world/api/component.h"
#include "world/state.h"

#include <cglm/struct.h>

static bool check_room(CirContext *context, const CirNamedSteps *draft, CirPoseOperation operation)
{
    int32_t depth = cir_pose_operation_growth(operation);
    for (uint32_t i = 0; i < draft->count; i++) {
        depth += cir_pose_operation_growth(draft->items[i].step.operation);
    }

    if (depth < 1) {
        cir_call_fail(
            context, CIR_ERROR_VALUE,
            "this step joins two poses; first push them, with poses.sample or poses.rest");
        return false;
    }
    if (depth > CIR_MAX_POSE_DEPTH || draft->count == CIR_MAX_OWN_STEPS) {
        cir_call_fail(context, CIR_ERROR_LIMIT,
                      "a program has at most %d steps, and %d poses on its stack at once",
                      CIR_MAX_OWN_STEPS, CIR_MAX_POSE_DEPTH);
        return false;
    }
    return true;
}

static void append(CirContext *context, CirPuppet *puppet, CirPoseStep step, float speed)
{
    CirPlayback *playback = puppet->playback;
    if (!check_room(context, &playback->draft, step.operation)) {
        return;
    }

    // A clip would hide the program. One that is played later is laid over it.
    if (playback->own.count == 0 && playback->draft.count == 0) {
        cir_animation_stop(context, puppet->entity, 0);
    }

    CirNamedStep *added = CIR_ARRAY_PUSH(context->heap, playback->draft);
    if (added == NULL) {
        cir_call_fail_memory(context);
        return;
    }
    *added = cir_step_named(&step, puppet->set);
    added->speed = glm_clamp(speed, -CIR_MOST_CLIP_SPEED, CIR_MOST_CLIP_SPEED);
}

static void poses_sample(CirContext *context, CirEntity entity, const char *name, float seconds,
                         float speed)
{
    CirPuppet *puppet = cir_puppet_require(context, entity);
    if (puppet == NULL) {
        return;
    }

    const uint32_t clip = cir_require_name(context, puppet->set, cir_find_clip, name);
    if (clip != CIR_MODEL_NONE) {
        append(context, puppet, (CirPoseStep){CIR_POSE_SAMPLE, clip, seconds, seconds}, speed);
    }
}

static void poses_rest(CirContext *context, CirEntity entity)
{
    CirPuppet *puppet = cir_puppet_require(context, entity);
    if (puppet != NULL) {
        append(context, puppet, (CirPoseStep){CIR_POSE_REST}, 0);
    }
}

static void join(CirContext *context, CirEntity entity, CirPoseStep step, const char *within)
{
    CirPuppet *puppet = cir_puppet_require(context, entity);
    if (puppet == NULL) {
        return;
    }

    if (within[0] != '\0') {
        const uint32_t index = cir_require_name(context, puppet->set, cir_find_weight_set, within);
        if (index == CIR_MODEL_NONE) {
            return;
        }
        step.weight_set = index + 1;
    }
    append(context, puppet, step, 0);
}

static void poses_set(CirContext *context, CirEntity entity, const char *within)
{
    join(context, entity, (CirPoseStep){CIR_POSE_SET}, within);
}

static void poses_blend(CirContext *context, CirEntity entity, float weight, const char *within)
{
    join(context, entity, (CirPoseStep){CIR_POSE_BLEND, .weight = weight}, within);
}

static void poses_add(CirContext *context, CirEntity entity, float weight, const char *within)
{
    join(context, entity, (CirPoseStep){CIR_POSE_ADD, .weight = weight}, within);
}

static void poses_clear(CirContext *context, CirEntity entity)
{
    CirPuppet *puppet = cir_puppet_require(context, entity);
    if (puppet != NULL) {
        puppet->playback->draft.count = 0;
        puppet->playback->own.count = 0;
    }
}

CIR_API_DEFINE(cir_poses_api, CIR_POSES_API);
