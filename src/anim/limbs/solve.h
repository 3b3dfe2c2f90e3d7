// anim/limbs/solve.h: two-bone IK and look-at, on the matrices of a pose.
//
// All is in the model's space, where a turn is rigid however the joints are scaled or mirrored.
// Threads: any.
#pragma once

#include "anim/limbs/data.h"

typedef struct CirFigure {
    const CirSkeleton *skeleton;
    CirAffine *matrices;
} CirFigure;

typedef struct CirReach {
    CirVec3 target;
    CirVec3 pole;      // A point that the middle joint turns towards...
    float pole_weight; // ...by this share.
    float weight;
    bool keeps_stretch; // The limb goes as straight as it is now with no easing.
} CirReach;

// These two take along all that is below the joint. CIR_MODEL_NONE shifts every joint.
void cir_figure_turn(CirFigure figure, uint32_t joint, CirQuat rotation);
void cir_figure_shift(CirFigure figure, uint32_t joint, CirVec3 offset);

void cir_figure_reach(CirFigure figure, const CirLimb *limb, const CirReach *reach);

// The yaw from -Z and the pitch of a direction, in radians.
CirVec2 cir_look_angles(CirVec3 direction);

// Aims the chain's last joint at such angles.
void cir_figure_look(CirFigure figure, const CirLookChain *chain, CirVec2 angles, float weight);
