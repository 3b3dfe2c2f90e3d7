// compile/anim/names.h: looks up the names that an `.animation` file uses.
//
// Each function gives an index. If there is no such name, it reports that at the word's place in
// the job's file, with the nearest one, and gives CIR_MODEL_NONE.
#pragma once

#include "anim/set.h"
#include "asset/model.h"
#include "compile/job.h"

uint32_t cir_need_clip(CirCompileJob *job, const CirAnimationSet *set, CirWord word);
uint32_t cir_need_weight_set(CirCompileJob *job, const CirAnimationSet *set, CirWord word);

// Takes any name that cir_match_joint does.
uint32_t cir_need_joint(CirCompileJob *job, const CirSkeleton *skeleton, CirWord word);

// The same for any list whose items start with a CirName. `kind` is such as "clip".
#define CIR_NEED_NAME(job, kind, list, word)                                                       \
    cir_need_name(job, kind, CIR_ITEMS(list), (list).count, sizeof *CIR_ITEMS(list), word)
uint32_t cir_need_name(CirCompileJob *job, const char *kind, const void *items, uint32_t count,
                       size_t item_size, CirWord word);

// What exporters leave alone of a joint's name: `mixamorig:Left_Arm` and `leftarm` have the same.
uint64_t cir_bare_joint_name(CirName name);

// The first joint of that name, or else of that bare name. Reports nothing.
uint32_t cir_match_joint(const CirSkeleton *skeleton, CirName name);
