// anim/joint_offsets.h: what draw/smoothing.h does for entities, for the joints of their poses.
#pragma once

#include "draw/scene.h"

typedef struct CirOffsetPose {
    CirEntity entity; // Null: it has no offsets.
    CirName model;
    uint32_t first_joint;
    uint32_t joint_count;
} CirOffsetPose;

typedef struct CirOffsetPoses {
    CIR_ARRAY(CirOffsetPose) by_entity;

    // During a correction, each joint as it was shown. After it, the way there from the joint as it
    // is, in that joint's own space, so that an offset goes along with a limb that swings.
    CIR_ARRAY(CirAffine) joints;
} CirOffsetPoses;

// Zero is empty.
typedef struct CirJointOffsets {
    CirOffsetPoses latest;
    CirOffsetPoses spare;
} CirJointOffsets;

// Before cir_smoothing_begin, and after cir_smoothing_end. With no memory, nothing is smoothed.
void cir_joint_offsets_begin(CirJointOffsets *offsets, CirContext *context);
void cir_joint_offsets_end(CirJointOffsets *offsets, CirContext *context);

// After cir_poses_extract, with its fraction.
void cir_joint_offsets_apply(const CirJointOffsets *offsets, CirContext *context, CirScene *scene,
                             float fraction);

void cir_joint_offsets_free(CirJointOffsets *offsets, CirHeap *heap);
