// compile/driver/last_build.h: answers a build at once if nothing has changed since the last.
//
// Looking up every unit, and checking the whole project again, would take seconds. So a build with
// no error leaves its warnings, and a hash of the stamps of every file that it could have read, the
// cache's included. The sources' stamps are from before it, so an edit during it is seen.
#pragma once

#include "compile/driver/unit.h"
#include "platform/thread.h"

typedef struct CirLastBuild {
    const CirWorkshop *workshop;
    uint64_t inputs; // 0: they cannot be told from others.

    CirMutex mutex; // Guards the rest.
    CirArena arena;
    CIR_ARRAY(CirNote) notes;
    bool is_spoiled;
} CirLastBuild;

void cir_last_build_init(CirLastBuild *last, const CirWorkshop *workshop);
void cir_last_build_free(CirLastBuild *last);

// Call it before building. If it gives true, it has reported that build's warnings again.
bool cir_last_build_holds(CirLastBuild *last, CirShard shard, CirDiagnostics *diagnostics,
                          uint32_t *unit_count);

// Tell it of each unit, of each note that is shown, and of trouble that may pass. Threads: any.
void cir_last_build_see_unit(CirLastBuild *last, const CirUnit *unit);
void cir_last_build_see_notes(CirLastBuild *last, const CirNote *notes, uint32_t count);
void cir_last_build_spoil(CirLastBuild *last);

// Call it once the build is over.
void cir_last_build_remember(CirLastBuild *last, uint32_t unit_count);
