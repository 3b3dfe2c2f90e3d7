// anim/pose.h: a skeleton, and poses of it laid out for working on four joints at once.
//
// A skeleton's joints are its model's nodes, in the same order, so parents come first. Arithmetic
// on poses uses only operations that IEEE 754 defines exactly, so it has the same bits everywhere.
#pragma once

#include "cirrate/schema.h"

enum {
    CIR_LANES = 4
};

typedef float CirLanes __attribute__((vector_size(CIR_LANES * sizeof(float))));

// Joints 4N to 4N + 3, each relative to its parent. Lanes past the last joint hold no change.
typedef struct CirJointGroup {
    CirLanes position[3];
    CirLanes rotation[4];
    CirLanes scale[3];
} CirJointGroup;

typedef struct CirPose {
    CirJointGroup *groups;
    float *shapes; // The weight of each blend shape.
} CirPose;

typedef struct CirSkeletonJoint {
    CirName name;
    uint32_t parent; // Or CIR_MODEL_NONE.
} CirSkeletonJoint;

// The morph targets of each node's mesh, in the order of the nodes.
typedef struct CirSkeletonShape {
    CirName name;
    uint32_t joint;
    float rest;
} CirSkeletonShape;

typedef struct CirSkeleton {
    CIR_LIST(CirSkeletonJoint) joints;
    CIR_LIST(CirSkeletonShape) shapes;
    CIR_LIST(uint8_t) rest; // CirJointGroups, as bytes so that they are aligned.
} CirSkeleton;

static inline uint32_t cir_skeleton_group_count(const CirSkeleton *skeleton)
{
    return (skeleton->joints.count + CIR_LANES - 1) / CIR_LANES;
}
