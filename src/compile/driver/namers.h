// compile/driver/namers.h: remembers which unit names each file.
//
// When a file goes, the unit that names it is compiled again and reports that at the line where it
// was typed. The file's own unit then has nothing to add. Threads: one at a time.
#pragma once

#include "base/map.h"
#include "compile/driver/unit.h"

// One for each unit. It must stay at its address.
typedef struct CirNamer {
    uint32_t version; // What it named in earlier ones no longer counts.
} CirNamer;

// Set the heap of both.
typedef struct CirNamers {
    CirArena arena;
    CirMap by_path;
} CirNamers;

// Replaces what `namer` names by the files that the unit's result looked for.
void cir_namers_record(CirNamers *namers, CirNamer *namer, const CirUnit *unit);

void cir_namer_forget(CirNamer *namer);

bool cir_namers_have(const CirNamers *namers, const char *path);

void cir_namers_free(CirNamers *namers);
