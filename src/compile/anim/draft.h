// compile/anim/draft.h: a clip on its way from a model's tracks to the form that is played.
//
// It has a curve for every position, rotation, scale and shape of its skeleton, even one that never
// changes. Functions that give a bool give false when memory runs out, and report nothing.
//
// Ownership: the keys may be shared, so replace a curve and never write to it.
#pragma once

#include "anim/clip.h"
#include "asset/model.h"
#include "base/arena.h"

enum {
    CIR_JOINT_CURVES = 3
};

typedef struct CirClipDraft {
    CirArena *arena;
    const CirSkeleton *skeleton;
    float duration;
    bool is_additive;
    CirTrack *curves; // CIR_JOINT_CURVES for each joint, and then one of width 1 for each shape.
    uint32_t curve_count;
    float error;   // As an `.animation` file's.
    float *errors; // What that allows each curve, in its own units.
    size_t raw_size;
} CirClipDraft;

static inline uint32_t cir_joint_curve(uint32_t joint, CirTrackTarget target)
{
    return joint * CIR_JOINT_CURVES + target;
}

static inline uint32_t cir_shape_curve(const CirSkeleton *skeleton, uint32_t shape)
{
    return skeleton->joints.count * CIR_JOINT_CURVES + shape;
}

bool cir_skeleton_make(CirArena *arena, const CirModel *model, CirSkeleton *skeleton);
CirJointPose cir_skeleton_rest(const CirSkeleton *skeleton, uint32_t joint);

// A clip of no length that holds the rest pose.
bool cir_draft_make(CirArena *arena, const CirSkeleton *skeleton, float error, CirClipDraft *draft);

// Takes the part between two times of a clip of the model that the skeleton was made from.
bool cir_draft_take(CirClipDraft *draft, const CirClip *clip, float start, float end);

// Gives a joint new linear keys, one pose for each time.
bool cir_draft_set_joint(CirClipDraft *draft, uint32_t joint, const float *times,
                         const CirJointPose *poses, uint32_t count, bool sets_scale);

// A rotation has unit length. What the curve lacks of four components is 0.
CirVec4 cir_curve_at(const CirTrack *curve, float time);

// Whether it changes by more than rounding would explain.
bool cir_draft_moves(const CirClipDraft *draft, uint32_t curve);

CirJointPose cir_draft_joint(const CirClipDraft *draft, uint32_t joint, float time);

// From a joint's space to the model's. CIR_MODEL_NONE gives the identity.
CirAffine cir_draft_matrix(const CirClipDraft *draft, uint32_t joint, float time);

// Leaves only how the clip differs from the pose that `reference` has at `time`.
bool cir_draft_subtract(CirClipDraft *draft, const CirClipDraft *reference, float time);
