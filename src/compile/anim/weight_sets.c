// Gives every joint its weight in each of a file's `weight_sets`.
#include "compile/anim/clips.h"
#include "compile/anim/names.h"

static bool make_weight_set(CirCompileJob *job, const CirSkeleton *skeleton,
                            const CirWeightSetSource *source, CirWeightSet *set)
{
    const size_t size = sizeof(CirLanes) * cir_skeleton_group_count(skeleton);
    float *weights = cir_arena_push(job->arena, size);
    bool *is_listed = CIR_ARENA_NEW(job->arena, bool, skeleton->joints.count);
    if (weights == NULL || is_listed == NULL) {
        return cir_report_memory(job->diagnostics);
    }
    set->name = source->name.name;
    CIR_SET_ITEMS(set->weights, (uint8_t *)weights, (uint32_t)size);

    bool valid = set->name != 0 || cir_report(job->diagnostics, CIR_ERROR_VALUE,
                                              ((CirPosition){job->path, source->name.place}),
                                              "a weight set needs a name");
    for (uint32_t i = 0; i < source->joints.count; i++) {
        const CirJointWeightSource *typed = &CIR_ITEMS(source->joints)[i];
        const uint32_t joint = cir_need_joint(job, skeleton, typed->joint);
        valid &= joint != CIR_MODEL_NONE;
        if (joint != CIR_MODEL_NONE) {
            weights[joint] = typed->weight;
            is_listed[joint] = true;
        }
    }

    for (uint32_t i = 0; i < skeleton->joints.count; i++) {
        const uint32_t parent = CIR_ITEMS(skeleton->joints)[i].parent;
        if (!is_listed[i] && parent != CIR_MODEL_NONE) {
            weights[i] = weights[parent];
        }
    }
    return valid;
}

bool cir_compile_weight_sets(CirCompileJob *job, const CirAnimationSource *source,
                             CirAnimationSet *set)
{
    const uint32_t count = source->weight_sets.count;
    CirWeightSet *sets = CIR_ARENA_NEW(job->arena, CirWeightSet, count);
    if (sets == NULL) {
        return cir_report_memory(job->diagnostics);
    }
    CIR_SET_ITEMS(set->weight_sets, sets, count);

    bool valid = true;
    for (uint32_t i = 0; i < count; i++) {
        valid &= make_weight_set(job, &set->skeleton, &CIR_ITEMS(source->weight_sets)[i], &sets[i]);
    }
    return valid;
}
