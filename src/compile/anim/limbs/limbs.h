// compile/anim/limbs/limbs.h: fits the keys `ik`, `look` and `ragdoll` to a model and its clips.
#pragma once

#include "anim/set.h"
#include "asset/model.h"
#include "compile/job.h"

// Fills `set->limbs` from what was typed, once the set has its skeleton and its clips.
bool cir_limbs_compile(CirCompileJob *job, const CirLimbs *typed, CirAnimationSet *set);
