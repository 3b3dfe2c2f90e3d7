// anim/set.h: all that animates one model. An `.animation` file compiles to this, and so does
// `MODEL?animation`, which has the model's own clips and nothing more.
#pragma once

#include "anim/clip.h"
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
} CirAnimationSet;

extern const CirResourceType cir_animation_resource;
