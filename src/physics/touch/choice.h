// physics/touch/choice.h: picks the few points of a contact that the solver is given.
#pragma once

#include "physics/bullet/shim.h"
#include "physics/geometry/convex.h"

// The touches of two shapes, in the second's space.
typedef struct CirChoice {
    CirBasis first;
    const CirManifold *old; // The last step's.
    double reach;           // A touch within this is near. Others only keep a tumbling shape out.
    uint32_t count;
    CirTouch touches[48];
} CirChoice;

// There is room for any number, since the least useful are dropped on the way.
void cir_choice_offer(CirChoice *choice, CirTouch touch);

// Offers the old points that have not slid or parted, along the normal of the nearest touch.
void cir_choice_offer_old(CirChoice *choice, const CirTouch *nearest);

// Gives those that best hold the shapes apart, with the last step's impulses; or none, unless one
// is near. `second` is that shape's place in the world.
CirManifold cir_choice_finish(CirChoice *choice, const CirBasis *second);
