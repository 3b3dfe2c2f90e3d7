// app/net/rollback/mismatch.h: tells how a client's state differs from its server's.
//
// Both states are a save's bytes, of the same tick: see app/state/save.h.
#pragma once

#include "base/path.h"
#include "cirrate/engine.h"
#include "cirrate/system.h"

// Names the first value that differs, and counts the rest.
CirPath cir_mismatch_describe(CirEngine *engine, CirStateReader own, CirStateReader served);

typedef struct CirMismatch {
    CirStateReader own;
    CirStateReader served;
    uint64_t tick;       // The match's, of these two states.
    uint64_t first_tick; // The first whose hashes were seen to differ.
    uint32_t player;
} CirMismatch;

// Warns of it, and writes both states beside the game's slots, for `cirrate diff`.
void cir_mismatch_report(CirEngine *engine, const CirMismatch *mismatch);
