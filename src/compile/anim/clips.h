// compile/anim/clips.h: makes a set's skeleton and clips.
#pragma once

#include "anim/set.h"
#include "compile/anim/source.h"
#include "compile/job.h"

// Reports what is wrong. If only some clips are wrong, the set still has the names of all. Its
// skeleton has no joints if the model itself is broken.
bool cir_compile_clips(CirCompileJob *job, const CirAnimationSource *source, CirAnimationSet *set);

// weight_sets.c: for a set that has its skeleton.
bool cir_compile_weight_sets(CirCompileJob *job, const CirAnimationSource *source,
                             CirAnimationSet *set);
