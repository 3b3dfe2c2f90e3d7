// compile/driver/unit.h: brings one unit, a file with its options, up to date.
//
//     CirUnit unit = {.workshop = workshop, .view = {&workshop->sources}, .name = name};
//     if (!cir_unit_look_up(&unit)) {
//         cir_unit_compile(&unit, jobs);
//     }
//     cir_unit_free(&unit);
#pragma once

#include "compile/driver/cache.h"
#include "compile/job.h"

// What every unit of one project is compiled with. Threads: any, once opened.
typedef struct CirWorkshop {
    CirHeap *heap;
    const CirRegistry *registry;
    const CirCompiler *const *compilers;
    CirSources sources;
    CirCache cache;

    // Set by cir_workshop_use_plugins.
    const CirRegistry *base_registry;
    CirCache plugin_cache; // The same files, with the plug-ins' builds as part of the compiler's.
} CirWorkshop;

// Fill in the first three fields first. Close it whether or not this succeeds.
bool cir_workshop_open(CirWorkshop *workshop, const CirRoots *roots, CirError *error);
void cir_workshop_close(CirWorkshop *workshop);

// Goes on with a registry that plug-ins have added to. `builds` is a hash of those.
void cir_workshop_use_plugins(CirWorkshop *workshop, const CirRegistry *registry, uint64_t builds);

// Its `type` is NULL if nothing compiles such a file. `options` are those of its name, or "".
CirCompiler cir_workshop_compiler(const CirWorkshop *workshop, const char *path,
                                  const char *options);

typedef enum CirUnitStatus {
    CIR_UNIT_FAILED,
    CIR_UNIT_MISSING,
    CIR_UNIT_CACHED,
    CIR_UNIT_COMPILED,
} CirUnitStatus;

typedef struct CirUnit {
    const CirWorkshop *workshop;
    CirSourceView view;
    CirName name;
    const CirResourceType *wanted_as; // May be NULL.
    bool is_forced;                   // Pass over the cache.

    // What the functions below fill in. The notes have paths within the project.
    CirUnitStatus status;
    CirResult result;
    CirCompiler compiler;
    const CirCache *cache;
    CirPath path;
    CirName edited; // The file whose edit made this result differ from the last good one, or 0.
    uint64_t slot;
    CirArena arena;
    CirBuffer record;
} CirUnit;

// True if the unit needs no compiling: it is in the cache, or cannot be compiled.
bool cir_unit_look_up(CirUnit *unit);

void cir_unit_compile(CirUnit *unit, CirJobs *jobs);

// Fails the unit with one error. Its key depends on that and on its file's contents.
void cir_unit_fail(CirUnit *unit, const CirError *error);

static inline bool cir_unit_succeeded(const CirUnit *unit)
{
    return unit->status == CIR_UNIT_CACHED || unit->status == CIR_UNIT_COMPILED;
}

// Where the output of a unit that succeeded is.
CirPath cir_unit_blocks_path(const CirUnit *unit);

void cir_unit_free(CirUnit *unit);
