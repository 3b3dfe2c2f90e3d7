// asset/suspects.h: finds the file that makes the compiler crash.
//
// Every unit that was being compiled when it died is a suspect, and the next compiler takes those
// one at a time. A unit that kills it then is the culprit, and fails until it is edited.
#pragma once

#include "asset/message.h"
#include "base/array.h"
#include "platform/process.h"

typedef struct CirSuspicion {
    CirName unit;
    bool is_running;
    bool runs_alone;
    CirProcessEnd end; // Has a cause if this unit is a culprit.
} CirSuspicion;

typedef struct CirSuspects {
    CirHeap *heap;
    CIR_ARRAY(CirSuspicion) units;
} CirSuspects;

// Follows a message from the compiler. False when memory runs out.
bool cir_suspects_observe(CirSuspects *suspects, const CirMessage *message);

// Call when the compiler has died. False if it was compiling nothing.
bool cir_suspects_accuse(CirSuspects *suspects, const CirProcessEnd *end);

// Fills in the suspects for the next compiler. False when memory runs out.
bool cir_suspects_list(const CirSuspects *suspects, CirArena *arena, CirSetup *setup);

void cir_suspects_free(CirSuspects *suspects);
