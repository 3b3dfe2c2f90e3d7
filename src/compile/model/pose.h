// compile/model/pose.h: a scene at rest, and its vertices as they are drawn then.
#pragma once

#include "compile/model/import.h"

typedef struct CirRestPose {
    CirAffine *transforms; // From each node's space into the model's.
} CirRestPose;

bool cir_import_rest_pose(CirImport *scene, CirRestPose *pose);

// Whether the node's skin or morph weights move these vertices from where they are stored.
bool cir_model_pose_deforms(const CirImport *scene, uint32_t node, const CirVertices *vertices);

// Gives the positions, normals and tangents after morphing and skinning, and the transform from
// their space to the model's.
bool cir_model_pose_deform(CirImport *scene, const CirRestPose *pose, uint32_t node,
                           const CirVertices *vertices, CirVertices *deformed,
                           CirAffine *transform);
