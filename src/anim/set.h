// anim/set.h: all that animates one model. An `.animation` file compiles to this, and so does
// `MODEL?animation`, which has the model's own clips and nothing more.
#pragma once

#include "anim/clip.h"
#include "anim/limbs/data.h"
#include "anim/machine/machine.h"
#include "cirrate/module.h"

typedef struct CirWeightSet {
    CirName name;
    CIR_LIST(uint8_t) weights; // CirLanes: one for each group of joints. A shape takes its joint's.
} CirWeightSet;

typedef struct CirAnimationSet {
    CirName model;
    CirSkeleton skeleton;
    CIR_LIST(CirAnimationClip) clips;
    CIR_LIST(CirWeightSet) weight_sets;
    CirMachine machine;
    CirLimbs limbs;
} CirAnimationSet;

extern const CirResourceType cir_animation_resource;
extern const CirModule cir_animation_set_module;

// Each gives CIR_MODEL_NONE if there is none of that name. No two have the same.
uint32_t cir_animation_find_clip(const CirAnimationSet *set, CirName name);
uint32_t cir_animation_find_weight_set(const CirAnimationSet *set, CirName name);
