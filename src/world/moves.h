// world/moves.h: turns the writing of a pose into the changes that `reports_moves` asks for.
#pragma once

#include "base/array.h"
#include "world/store.h"

typedef struct CirWorld CirWorld;

typedef struct CirMoves {
    CIR_ARRAY(CirStore *) stores; // Those of the components that ask.

    // The component whose own system is writing its entity's pose, and so is not told.
    const CirComponentType *mover;

    // Is told of each entity that teleports, for a system that sweeps the ways of the rest.
    void (*on_jump)(void *listener, uint32_t index);
    void *listener;
} CirMoves;

// Call once the world's stores are made. False when memory runs out.
bool cir_moves_init(CirWorld *world);

// The entity, and so all below it, is being put somewhere else.
void cir_moves_report(CirWorld *world, uint32_t index);

// The entity, and so all below it, did not pass through what lies between its last two poses.
void cir_moves_jump(CirWorld *world, uint32_t index);
