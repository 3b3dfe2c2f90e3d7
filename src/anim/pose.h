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

typedef struct CirLocalPose {
    CirJointGroup *groups;
    float *shapes; // The weight of each blend shape.
} CirLocalPose;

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

// One joint of a pose, for code that works on a few.
typedef struct CirJointPose {
    CirVec3 position;
    CirQuat rotation;
    CirVec3 scale;
} CirJointPose;

static inline CirJointPose cir_pose_joint(CirLocalPose pose, uint32_t joint)
{
    const CirJointGroup *group = &pose.groups[joint / CIR_LANES];
    const uint32_t lane = joint % CIR_LANES;

    CirJointPose result;
    for (uint32_t i = 0; i < 3; i++) {
        result.position.raw[i] = group->position[i][lane];
        result.scale.raw[i] = group->scale[i][lane];
    }
    for (uint32_t i = 0; i < 4; i++) {
        result.rotation.raw[i] = group->rotation[i][lane];
    }
    return result;
}

static inline void cir_pose_set_joint(CirLocalPose pose, uint32_t joint, const CirJointPose *value)
{
    CirJointGroup *group = &pose.groups[joint / CIR_LANES];
    const uint32_t lane = joint % CIR_LANES;

    for (uint32_t i = 0; i < 3; i++) {
        group->position[i][lane] = value->position.raw[i];
        group->scale[i][lane] = value->scale.raw[i];
    }
    for (uint32_t i = 0; i < 4; i++) {
        group->rotation[i][lane] = value->rotation.raw[i];
    }
}

// Each gives CIR_MODEL_NONE if there is none of that name, and the first if there are several.
uint32_t cir_skeleton_find_joint(const CirSkeleton *skeleton, CirName name);
uint32_t cir_skeleton_find_shape(const CirSkeleton *skeleton, CirName name);

// What a pose takes: a multiple of 16. cir_pose_at lays one out in so many bytes, aligned to 16.
size_t cir_pose_size(const CirSkeleton *skeleton);
CirLocalPose cir_pose_at(const CirSkeleton *skeleton, void *memory);

void cir_pose_rest(const CirSkeleton *skeleton, CirLocalPose pose);

// Moves `pose` towards `other` by `weight`, times each joint's in `mask`, which may be NULL.
void cir_pose_blend(const CirSkeleton *skeleton, CirLocalPose pose, CirLocalPose other,
                    float weight, const CirLanes *mask);

// Copies the joints that have a weight above 0 in `mask`, or all if that is NULL.
void cir_pose_replace(const CirSkeleton *skeleton, CirLocalPose pose, CirLocalPose other,
                      const CirLanes *mask);

// As cir_pose_blend, for a pose of differences: positions and shapes are added, scales are
// multiplied, and a rotation becomes `rotation * difference`, which turns the joint in its own
// space.
void cir_pose_add(const CirSkeleton *skeleton, CirLocalPose pose, CirLocalPose difference,
                  float weight, const CirLanes *mask);

// Writes the transform from each joint's space to the model's.
void cir_pose_matrices(const CirSkeleton *skeleton, CirLocalPose pose, CirAffine *matrices);
