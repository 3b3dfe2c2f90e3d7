// anim/animator/match.h: whether an animator poses the mesh that its author meant it to.
#pragma once

#include "anim/animator/puppet.h"

// Options, such as `?lightmapped`, do not change a model's nodes. Threads: any.
bool cir_is_same_model(CirName first, CirName second);

// Fails the call if the entity's mesh is of another model, or if what it would pose is on a child.
// A skeleton with no mesh at all is no mistake: it can still carry attachments.
void cir_puppet_check_mesh(CirContext *context, const CirPuppet *puppet,
                           const CirAnimator *animator);
