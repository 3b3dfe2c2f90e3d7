// play/character/planes.h: the few surfaces that a character touches, and what they leave it free
// to do.
#pragma once

#include "cirrate/types.h"

enum {
    CIR_MOST_PLANES = 12
};

// Each asks that a movement go at least `depths[i]` along `normals[i]`.
typedef struct CirPlanes {
    CirVec3 normals[CIR_MOST_PLANES];
    float depths[CIR_MOST_PLANES];
    uint32_t count;
} CirPlanes;

// Does nothing once it is full.
void cir_planes_add(CirPlanes *planes, CirVec3 normal, float depth);

// The movement nearest to `wanted` that goes into none of them. Depths are taken as zero. It is
// exact, so that a corner gives no movement at all, however sharp it is.
CirVec3 cir_planes_clip(const CirPlanes *planes, CirVec3 wanted);

// A short movement that gives each its depth, if there is one. Planes whose normal has a Y of at
// least `least_floor` push straight up, so that nothing creeps down a slope.
CirVec3 cir_planes_push(const CirPlanes *planes, float least_floor);
