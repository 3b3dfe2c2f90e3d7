// base/context.h: what API functions work on. The engine fills it; each system reads its own part.
#pragma once

#include "base/diagnostics.h"
#include "base/heap.h"
#include "base/map.h"
#include "cirrate/api.h"
#include "cirrate/module.h"

// Who is calling, which decides the functions that are allowed.
typedef enum CirPhase {
    CIR_PHASE_OUTSIDE, // Between ticks: anything goes.
    CIR_PHASE_TICK,
    CIR_PHASE_TICK_AGAIN, // A tick that has been simulated before, so its effects are dropped.
    CIR_PHASE_DRAW,
} CirPhase;

// How sure a client in network play is of the tick that it runs.
typedef enum CirCertainty {
    CIR_TICK_ORDINARY,
    CIR_TICK_GUESSED,    // Its input may prove wrong, so what cannot be undone is held back.
    CIR_TICK_CONFIRMING, // A guess run again with the final input, which does what was held back.
} CirCertainty;

struct CirContext {
    CirPhase phase;
    CirCertainty certainty;
    bool has_held_back;     // A guessed tick has asked for an effect.
    bool refuses_writes;    // The game is a match's, so only ticks may change it.
    bool keeps_exact_parts; // What is being loaded is a server's state: see CirSystem.save_exact.
    CirError call_error;    // See cir_call_fail.
    CirError effect_error;  // The first effect to fail in a tick, until that is reported.
    bool has_outside_write; // See cir_state_note_write.
    uint32_t visit_depth;   // See world/visit.h.
    bool awaits_load; // The game is starting only for --load to replace it: it must go unnoticed.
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

// For whoever has just run a game's or a system's callback: reports the call and the effect that
// failed in it, unless `seen` holds their causes. See base/error_filter.h.
void cir_call_report_errors(CirContext *context, CirMap *seen);

// "reads", "writes" and so on.
const char *cir_access_name(CirAccess access);

#define cir_call_fail_memory(context) cir_call_fail(context, CIR_ERROR_MEMORY, "out of memory")
