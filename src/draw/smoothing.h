// draw/smoothing.h: hides the step that a corrected prediction makes. It changes no state.
//
//     cir_smoothing_begin(context); // The world is at the tick that is shown.
//     // Restore it, and simulate up to that tick again.
//     cir_smoothing_end(context);
//
// Each entity is then drawn where it was, by an offset that fades as the ticks go on. A correction
// takes in what is left of the one before, so a single weight serves every offset.
#pragma once

#include "cirrate/module.h"

typedef struct CirWorld CirWorld;

// List it after all that moves entities.
extern const CirModule cir_smoothing_module;

// Has teleports noted from now on. A game that is never corrected does not pay for that.
void cir_smoothing_prepare(CirContext *context);

void cir_smoothing_begin(CirContext *context);
void cir_smoothing_end(CirContext *context);

// The share of the latest correction that is still hidden, `fraction` through the latest tick.
float cir_smoothing_weight(CirContext *context, float fraction);

// False if the entity is gone, or has been made, reparented or teleported since the tick that the
// latest correction went back to, whether in the wrong run or in the right one.
bool cir_smoothing_covers(CirContext *context, CirEntity entity);

// cir_transforms_blend, with the offsets.
void cir_smoothing_blend(CirWorld *world, float fraction);
