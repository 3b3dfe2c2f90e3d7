// compile/driver/build_state.h: what lies behind a CirBuild.
#pragma once

#include "asset/block_file.h"
#include "compile/build.h"
#include "compile/driver/driver.h"
#include "platform/thread.h"

typedef struct CirBuildUnit {
    CirName name;
    bool has_succeeded;
    uint64_t slot;
    uint64_t key;
    const CirReference *outputs;
    uint32_t output_count;
    CirBlockFile *file; // Loaded when a `finish` first looks at it.
} CirBuildUnit;

// A reference, and the unit that made it; 0 if that was a `finish`.
typedef struct CirBuildUse {
    CirReference reference;
    CirName user;
} CirBuildUse;

struct CirBuild {
    const CirWorkshop *workshop;
    CirDriver *driver;
    CirDiagnostics *diagnostics;
    CirShard shard; // May be set before it runs.
    CirArena finish_arena;
    CIR_ARRAY(CirReference) held_back; // For cir_build_take_source.

    CirMutex mutex; // Guards the rest while the driver is busy.
    CirArena arena;
    CirMap by_name;
    CIR_ARRAY(CirBuildUnit *) units;
    CIR_ARRAY(CirBuildUse) parts;   // To check once their files have been compiled.
    CIR_ARRAY(CirBuildUse) waiting; // To request once the `finish` hooks have returned.
    bool ran_out_of_memory;
};

void cir_build_init(CirBuild *build, const CirWorkshop *workshop, CirDriver *driver,
                    CirDiagnostics *diagnostics);

// The driver must have been destroyed.
void cir_build_free(CirBuild *build);

// Pass on each answer of the driver, from its thread.
void cir_build_unit_finished(CirBuild *build, const CirUnit *unit);

// Builds everything, and gives the number of units that succeeded.
uint32_t cir_build_run(CirBuild *build);

typedef void CirSourceFound(void *context, CirName path, const CirCompiler *compiler);

// Calls `found` with each source file that a build starts from or that a `finish` may choose, and
// reports those with bad names.
bool cir_walk_project(const CirWorkshop *workshop, CirDiagnostics *diagnostics,
                      CirSourceFound *found, void *context);

// Calls `found` with every file in the same folders, whatever its kind.
bool cir_walk_every_file(const CirWorkshop *workshop, CirDiagnostics *diagnostics,
                         void (*found)(void *context, const char *path), void *context);
