// physics/touch/choice.h: picks the few points of a contact that the solver is given.
#pragma once

#include "physics/bullet/shim.h"
#include "physics/geometry/convex.h"

// The touches of two shapes, in the second's space.
typedef struct CirTouchChoice {
    CirBasis first;
    const CirManifold *old; // The last step's.
    double reach;           // A touch within this is near. Others only keep a tumbling shape out.
    uint32_t count;
    CirTouch touches[48];
} CirTouchChoice;

// There is room for any number, since the least useful are dropped on the way.
void cir_touch_choice_offer(CirTouchChoice *choice, CirTouch touch);

// Offers the old points that have not slid or parted, along the normal of the nearest touch.
void cir_touch_choice_offer_old(CirTouchChoice *choice, const CirTouch *nearest);

// Gives those that best hold the shapes apart, with the last step's impulses; or none, unless one
// is near. `second` is that shape's place in the world.
CirManifold cir_touch_choice_finish(CirTouchChoice *choice, const CirBasis *second);
