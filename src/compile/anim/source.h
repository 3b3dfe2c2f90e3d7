// compile/anim/source.h: an `.animation` file as it is typed.
#pragma once

#include "anim/limbs/data.h"
#include "cirrate/schema.h"
#include "compile/anim/machine/source.h"

// Of `time` and `phase`, the one that was left out is below 0.
typedef struct CirEventSource {
    CirWord name;
    float time;
    float phase;
} CirEventSource;

typedef enum CirAdditiveBase {
    CIR_NOT_ADDITIVE,
    CIR_ADDITIVE_TO_REST,
    CIR_ADDITIVE_TO_CLIP,
} CirAdditiveBase;

typedef struct CirAdditiveSource {
    CirAdditiveBase base;
    CirWord clip; // Empty: the additive clip itself.
    float time;
    CirPlace place;
} CirAdditiveSource;

typedef enum CirRootMotionUse {
    CIR_ROOT_MOTION_KEEP,
    CIR_ROOT_MOTION_EXTRACT,
    CIR_ROOT_MOTION_IN_PLACE,
} CirRootMotionUse;

typedef struct CirJointPair {
    CirWord theirs;
    CirWord ours;
} CirJointPair;

typedef struct CirClipOptions {
    CirName file; // 0: the model's.
    CirWord source;
    float start;
    float end; // 0: the source's.
    bool loop;
    CIR_LIST(CirEventSource) events;
    CirAdditiveSource additive;
    CirRootMotionUse root_motion;
    CirWord root;
    bool root_turn;
    CIR_LIST(CirJointPair) joints;
    float error; // 0: the file's.
} CirClipOptions;

typedef struct CirClipSource {
    CirWord name;
    CirClipOptions options;
} CirClipSource;

typedef struct CirJointWeightSource {
    CirWord joint;
    float weight;
} CirJointWeightSource;

typedef struct CirWeightSetSource {
    CirWord name;
    CIR_LIST(CirJointWeightSource) joints;
} CirWeightSetSource;

typedef struct CirAnimationSource {
    CirName model;
    float error;
    CIR_LIST(CirJointPair) joints;
    CIR_LIST(CirClipSource) clips;
    CIR_LIST(CirWeightSetSource) weight_sets;
    CirMachineSource machine;
    CirLimbs limbs;
} CirAnimationSource;

extern const CirType cir_animation_source_type;
