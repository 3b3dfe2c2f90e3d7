// app/state/determinism.h: runs a tick twice from one snapshot, to catch state that is kept
// outside.
#pragma once

#include "app/state/input_log.h"
#include "cirrate/engine.h"
#include "world/world.h"

// Zero is ready for use.
typedef struct CirDeterminismCheck {
    CirSnapshot before;
    CirSnapshot after;
} CirDeterminismCheck;

// Moves the game on by one tick, even if it fails. The error names the first field that differs.
bool cir_determinism_step(CirDeterminismCheck *check, CirEngine *engine, const CirTickInput *input,
                          CirError *error);

void cir_determinism_free(CirDeterminismCheck *check);
