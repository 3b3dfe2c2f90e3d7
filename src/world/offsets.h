// world/offsets.h: draws entities a little away from where they are.
#pragma once

#include "world/transforms.h"

// From an entity's local pose to the one that is drawn.
typedef struct CirPoseOffset {
    CirVec3 position;
    CirQuat rotation;
    CirVec3 scale;
    bool is_set;
} CirPoseOffset;

typedef struct CirPoseOffsets {
    const CirPoseOffset *by_entity;
    uint32_t entity_count; // Entities from here on have none.
    float weight;          // The share of each that is shown.
} CirPoseOffsets;

CirPose cir_pose_add_offset(CirPose pose, const CirPoseOffset *offset, float weight);

// After cir_transforms_blend, and with its fraction: blends a subtree again, with offsets.
void cir_transforms_offset(CirTransforms *transforms, uint32_t top, const CirPoseOffsets *offsets,
                           float fraction);
