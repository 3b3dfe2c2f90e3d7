// app/state/determinism.h: runs a tick again from one snapshot, to catch state that is kept
// outside.
//
// The first run is the game's own. The second has the script's locals as that run left them, as
// after a rewind. If any local is no longer as it was at the start, a third has them as they were
// then, as after a load. Only the first leaves its mark on the locals.
#pragma once

#include "app/state/input_log.h"
#include "base/map.h"
#include "cirrate/engine.h"
#include "world/world.h"

// Zero is ready for use.
typedef struct CirDeterminismCheck {
    CirSnapshot before;
    CirSnapshot after;
    CirMap warned; // The locals that have been seen to change.
} CirDeterminismCheck;

// Moves the game on by one tick, even if it fails. The error names the first field that differs.
// Warns, once, of each local that a tick changes to no effect so far.
bool cir_determinism_step(CirDeterminismCheck *check, CirEngine *engine, const CirTickInput *input,
                          CirError *error);

void cir_determinism_free(CirDeterminismCheck *check);
