// compile/model/pose.h: a scene at one moment, and its vertices as they are drawn then.
#pragma once

#include "compile/model/scene.h"

// Each array has an item for each node.
typedef struct CirPose {
    CirAffine *transforms; // Into the model's space.
    float **weights;
} CirPose;

// A NULL `clip` gives the rest pose.
bool cir_pose_evaluate(CirScene *scene, const CirSceneClip *clip, float time, CirPose *pose);

// Whether the node's skin or morph weights move these vertices from where they are stored.
bool cir_pose_deforms(const CirScene *scene, const CirPose *pose, uint32_t node,
                      const CirVertices *vertices);

// Gives the positions, normals and tangents after morphing and skinning, and the transform from
// their space to the model's.
bool cir_pose_deform(CirScene *scene, const CirPose *pose, uint32_t node,
                     const CirVertices *vertices, CirVertices *deformed, CirAffine *transform);
