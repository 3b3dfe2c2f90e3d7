// compile/anim/limbs/fit.h: what the steps of fitting limbs to a model share.
//
// Each that gives a bool has reported why, if that is false.
#pragma once

#include "anim/limbs/geometry.h"
#include "compile/anim/limbs/limbs.h"

typedef struct CirLimbFit {
    CirCompileJob *job;
    const CirModel *model;
    const CirSkeleton *skeleton;

    // Each pose is the matrices of all the joints. The first is the rest pose, and the others are
    // taken from the clips.
    const CirAffine *poses;
    uint32_t pose_count;
} CirLimbFit;

static inline const CirAffine *cir_fit_pose(const CirLimbFit *fit, uint32_t pose)
{
    return fit->poses + (size_t)pose * fit->skeleton->joints.count;
}

#define cir_fit_fail(fit, place, ...)                                                              \
    cir_report((fit)->job->diagnostics, CIR_ERROR_VALUE,                                           \
               ((CirPosition){(fit)->job->path, (place)}), __VA_ARGS__)

// A copy of a list's items that may be written, which the list then points to. NULL after
// reporting that memory has run out.
#define CIR_FIT_EDIT(fit, list) cir_fit_edit(fit, &(list).span, sizeof *(list).item_type)
void *cir_fit_edit(const CirLimbFit *fit, CirSpan *span, size_t item_size);

// Fills in the index.
bool cir_fit_find_joint(const CirLimbFit *fit, CirJointName *joint);

bool cir_fit_ragdoll(const CirLimbFit *fit, CirRagdollDesc *ragdoll);

// Gives each part its `ends` and `radius`, in the model's space at rest.
bool cir_fit_capsules(const CirLimbFit *fit, CirRagdollPartDesc *parts, uint32_t count);

// Gives a part but the first its `axis`, `neutral` and limits. Its `ends` are as above.
bool cir_fit_limits(const CirLimbFit *fit, CirRagdollPartDesc *part, uint32_t parent_joint);
