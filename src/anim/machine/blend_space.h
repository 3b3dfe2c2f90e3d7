// anim/machine/blend_space.h: clips placed at points of a plane, and their mix at any other point.
//
// A space of one dimension has its points along X and no triangles, as has any whose points lie in
// a line. A state that plays one clip has one point. Threads: any.
#pragma once

#include "cirrate/schema.h"

enum {
    CIR_MAX_BLEND_POINTS = 32,
    CIR_MAX_MIX = 3,
};

typedef struct CirBlendPoint {
    CirVec2 at;
    uint32_t clip;
    float offset; // The part of the clip that has passed at phase 0.
    bool reverse;
} CirBlendPoint;

// Indices of points, in rising order. Blending rotations depends a little on the order, and this
// one is the same on both sides of an edge.
typedef struct CirBlendEdge {
    uint32_t first;
    uint32_t second;
} CirBlendEdge;

typedef struct CirBlendTriangle {
    uint32_t first;
    uint32_t second;
    uint32_t third;
} CirBlendTriangle;

typedef struct CirBlendSpace {
    CIR_LIST(CirBlendPoint) points;
    CIR_LIST(CirBlendEdge) edges;
    CIR_LIST(CirBlendTriangle) triangles;
} CirBlendSpace;

// The weights are above 0, and add up to 1. It is empty only for a space with no points.
typedef struct CirMix {
    const CirBlendPoint *points[CIR_MAX_MIX];
    float weights[CIR_MAX_MIX];
    uint32_t count;
} CirMix;

extern const CirType cir_blend_space_type;

// A place outside the points gets the mix of the nearest one among them.
CirMix cir_blend_space_mix(const CirBlendSpace *space, CirVec2 at);

// The most points that a mix can have.
uint32_t cir_blend_space_widest_mix(const CirBlendSpace *space);

bool cir_blend_space_is_sound(const CirBlendSpace *space, uint32_t clip_count);

// Twice the area of a triangle, which is negative if its corners go clockwise.
static inline double cir_blend_area(CirVec2 first, CirVec2 second, CirVec2 third)
{
    return ((double)second.x - first.x) * ((double)third.y - first.y) -
           ((double)second.y - first.y) * ((double)third.x - first.x);
}
