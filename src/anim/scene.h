// anim/scene.h: gives the meshes of an extracted scene their animators' poses.
#pragma once

#include "draw/scene.h"

// Call after cir_scene_extract, with the same fraction. Fails only when memory runs out.
bool cir_poses_extract(CirScene *scene, const CirWorld *world, float fraction, CirError *error);

// Between two poses of a joint. Its axes keep their lengths, so a fast turn does not shrink it.
CirAffine cir_blend_joint(const CirAffine *from, const CirAffine *to, float fraction);
