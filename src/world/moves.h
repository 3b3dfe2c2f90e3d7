// world/moves.h: turns the writing of a pose into the changes that `reports_moves` asks for.
#pragma once

#include "base/array.h"
#include "world/store.h"

typedef struct CirWorld CirWorld;

typedef struct CirMoves {
    CIR_ARRAY(CirStore *) stores; // Those of the components that ask.

    // The component whose own system is writing its entity's pose, and so is not told.
    const CirComponentType *mover;
} CirMoves;

// Call once the world's stores are made. False when memory runs out.
bool cir_moves_init(CirWorld *world);

// The entity, and so all below it, is being put somewhere else.
void cir_moves_report(CirWorld *world, uint32_t index);
