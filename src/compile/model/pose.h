// compile/model/pose.h: a scene at one moment, and its vertices as they are drawn then.
#pragma once

#include "compile/model/import.h"

// Each array has an item for each node.
typedef struct CirModelPose {
    CirAffine *transforms; // Into the model's space.
    float **weights;
} CirModelPose;

// A NULL `clip` gives the rest pose.
bool cir_model_pose_evaluate(CirImport *scene, const CirImportClip *clip, float time,
                             CirModelPose *pose);

// Whether the node's skin or morph weights move these vertices from where they are stored.
bool cir_model_pose_deforms(const CirImport *scene, const CirModelPose *pose, uint32_t node,
                            const CirVertices *vertices);

// Gives the positions, normals and tangents after morphing and skinning, and the transform from
// their space to the model's.
bool cir_model_pose_deform(CirImport *scene, const CirModelPose *pose, uint32_t node,
                           const CirVertices *vertices, CirVertices *deformed,
                           CirAffine *transform);
