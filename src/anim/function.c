// Checks and runs programs. What a program passes on its way is in passage.c.
#include "anim/function.h"

#include <math.h>

static bool is_valid_step(const CirPoseStep *step, const CirAnimationSet *set)
{
    return step->operation <= CIR_POSE_ADD && step->looping <= CIR_LOOP_REPEAT &&
           (step->operation != CIR_POSE_SAMPLE || step->clip < set->clips.count) &&
           step->weight_set <= set->weight_sets.count && isfinite(step->time) &&
           isfinite(step->previous_time) && isfinite(step->weight);
}

bool cir_pose_program_is_valid(const CirPoseProgram *program, const CirAnimationSet *set)
{
    int32_t depth = 0;
    for (uint32_t i = 0; i < CIR_MIN(program->count, (uint32_t)CIR_MAX_POSE_STEPS); i++) {
        depth += cir_pose_operation_growth(program->steps[i].operation);
        if (depth < 1 || depth > CIR_MAX_POSE_DEPTH || !is_valid_step(&program->steps[i], set)) {
            return false;
        }
    }
    return depth == 1 && program->count <= CIR_MAX_POSE_STEPS;
}

float cir_pose_step_time(const CirPoseStep *step, const CirAnimationClip *clip)
{
    if (step->time >= 0 && step->time < clip->duration) {
        return step->time;
    }
    if (!cir_pose_step_loops(step, clip)) {
        return step->time < 0 ? 0 : clip->duration;
    }

    const float remainder = fmodf(step->time, clip->duration);
    return remainder < 0 ? remainder + clip->duration : remainder;
}

static void push(const CirPoseStep *step, const CirAnimationSet *set, CirLocalPose pose)
{
    if (step->operation == CIR_POSE_REST) {
        cir_pose_rest(&set->skeleton, pose);
        return;
    }

    const CirAnimationClip *clip = &CIR_ITEMS(set->clips)[step->clip];
    cir_clip_sample(clip, &set->skeleton, cir_pose_step_time(step, clip), pose);
}

static void combine(const CirPoseStep *step, const CirAnimationSet *set, CirLocalPose below,
                    CirLocalPose top)
{
    const CirLanes *mask = cir_pose_step_mask(step, set);
    if (step->operation == CIR_POSE_SET) {
        cir_pose_replace(&set->skeleton, below, top, mask);
    } else if (step->operation == CIR_POSE_BLEND) {
        cir_pose_blend(&set->skeleton, below, top, cir_pose_step_weight(step), mask);
    } else {
        cir_pose_add(&set->skeleton, below, top, cir_pose_step_weight(step), mask);
    }
}

CirLocalPose cir_pose_program_run(const CirPoseProgram *program, const CirAnimationSet *set,
                                  void *stack)
{
    const CirSkeleton *skeleton = &set->skeleton;
    const size_t size = cir_pose_size(skeleton);

    uint8_t *unused = stack;
    for (uint32_t i = 0; i < program->count; i++) {
        const CirPoseStep *step = &program->steps[i];
        if (cir_pose_operation_growth(step->operation) > 0) {
            push(step, set, cir_pose_at(skeleton, unused));
            unused += size;
        } else {
            unused -= size;
            combine(step, set, cir_pose_at(skeleton, unused - size), cir_pose_at(skeleton, unused));
        }
    }
    return cir_pose_at(skeleton, stack);
}
