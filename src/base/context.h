// base/context.h: what API functions work on. The engine fills it; each system reads its own part.
#pragma once

#include "base/diagnostics.h"
#include "base/heap.h"
#include "base/map.h"
#include "cirrate/module.h"

// Who is calling, which decides the functions that are allowed.
typedef enum CirPhase {
    CIR_PHASE_OUTSIDE, // Between ticks: anything goes.
    CIR_PHASE_TICK,
    CIR_PHASE_TICK_AGAIN, // A tick that has been simulated before, so its effects are dropped.
    CIR_PHASE_DRAW,
} CirPhase;

struct CirContext {
    CirPhase phase;
    CirError call_error;    // See cir_call_fail.
    bool has_outside_write; // See cir_timeline_note_write.
    uint64_t stepped_ticks; // All that engine.step has run: a script that calls it pays for them.

    CirHeap *heap;
    const CirRegistry *registry;
    CirDiagnostics *diagnostics;
    struct CirVariables *variables;
    struct CirJobs *jobs;
    struct CirAssets *assets;
    struct CirWorld *world;
    struct CirViews *views; // What the game has asked to draw this frame.
    struct CirEngine *engine;
    CirMap services; // From the address of a CirService to its data.
};

#define cir_call_fail_memory(context) cir_call_fail(context, CIR_ERROR_MEMORY, "out of memory")
