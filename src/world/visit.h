// world/visit.h: lets a console's line or a socket's message look into any world.
//
// During a visit, `world.use` between ticks changes the current world for the visitor alone. No
// tick or snapshot sees that, and the game's own choice is back once the visit ends. Visits nest.
#pragma once

#include "base/context.h"

void cir_visit_begin(CirContext *context);
void cir_visit_end(CirContext *context);

// Makes a partition the current one: for the visitor, or else for the game.
void cir_visit_use_partition(CirContext *context, uint32_t index);
