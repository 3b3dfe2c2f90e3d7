// compile/driver/unit.h: brings one unit, a file with its options, up to date.
//
//     CirUnit unit = {.workshop = workshop, .host = host, .view = view, .name = name};
//     cir_unit_identify(&unit);
//     if (!cir_unit_look_up(&unit)) {
//         cir_unit_compile(&unit, jobs);
//     }
//     cir_unit_free(&unit);
#pragma once

#include <stdatomic.h>

#include "compile/driver/cache.h"
#include "compile/job.h"
#include "compile/shared/store.h"

// What every unit of one project is compiled with. Threads: any, once opened.
typedef struct CirWorkshop {
    CirHeap *heap;
    const CirRegistry *registry;
    const CirCompiler *const *compilers;
    CirDiagnostics *store_diagnostics; // As for cir_store_create.
    CirSources sources;
    CirCache cache;
    CirStore *store;            // The shared cache, or NULL.
    const char *shared_prefix;  // It is only for the paths that start with this.
    _Atomic(CirName) languages; // See asset/variants.h.

    // Set by cir_workshop_use_plugins.
    const CirRegistry *base_registry;
    CirCache plugin_cache; // The same files, with the plug-ins' builds as part of the compiler's.
} CirWorkshop;

// Fill in the first four fields first. Close it whether or not this succeeds.
bool cir_workshop_open(CirWorkshop *workshop, const CirRoots *roots, CirError *error);
void cir_workshop_close(CirWorkshop *workshop);

// Goes on with a registry that plug-ins have added to. `builds` is a hash of those.
void cir_workshop_use_plugins(CirWorkshop *workshop, const CirRegistry *registry, uint64_t builds);

// Its `type` is NULL if nothing compiles such a file. `options` are those of its name, or "".
CirCompiler cir_workshop_compiler(const CirWorkshop *workshop, const char *path,
                                  const char *options);

// A resource that one unit needs of another.
typedef struct CirNeed {
    const CirResourceType *type; // May be NULL.
    CirName name;
    bool is_forced; // What is cached would not load.
} CirNeed;

typedef struct CirAnswer {
    uint64_t hash; // Equal for answers that are the same: its block's checksum, if it exists.
    bool exists;
    uint64_t slot; // With `key`, the file of blocks that holds it.
    uint64_t key;
    CirError error; // Why it does not exist.
    bool is_fatal;  // The fault is the needer's own.
} CirAnswer;

// What a unit sees of the driver that runs it.
typedef struct CirUnitHost CirUnitHost;
struct CirUnitHost {
    // Waits until that is up to date. False if this unit is dropped. Threads: one at a time.
    bool (*ask)(CirUnitHost *host, const CirNeed *need, CirAnswer *answer);

    void (*draft)(CirUnitHost *host, const CirBlock *block, const void *bytes); // May be NULL.
    void (*progress)(CirUnitHost *host, const char *step, float fraction);

    atomic_bool is_dropped;  // This run is of no more use.
    atomic_uint doubt_count; // Rises with each edit that may concern it.
};

typedef enum CirUnitStatus {
    CIR_UNIT_FAILED,
    CIR_UNIT_MISSING,
    CIR_UNIT_CANCELLED,
    CIR_UNIT_CACHED,
    CIR_UNIT_COMPILED,
} CirUnitStatus;

typedef struct CirUnit {
    const CirWorkshop *workshop;
    CirUnitHost *host;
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
    bool is_provisional; // Something has changed since it started, so it will run again.
    uint64_t slot;
    CirArena arena;
    CirBuffer record;
} CirUnit;

// Finds the unit's file and its compiler.
void cir_unit_identify(CirUnit *unit);

// As cir_dependency_holds, but also for what is needed of other units.
bool cir_unit_dependency_holds(const CirUnit *unit, const CirDependency *dependency,
                               uint64_t *stamp);

// True if the unit needs no compiling: it is in the cache, or cannot be compiled.
bool cir_unit_look_up(CirUnit *unit);

void cir_unit_compile(CirUnit *unit, CirJobs *jobs);

// Puts the unit's result in the project's cache: with its blocks, or only in its record.
bool cir_unit_store(CirUnit *unit, const CirBuffer *blocks, CirError *error);
bool cir_unit_write_result(const CirUnit *unit, CirError *error);

// Fails the unit with one error. Its key depends on that and on its file's contents.
void cir_unit_fail(CirUnit *unit, const CirError *error);

static inline bool cir_unit_succeeded(const CirUnit *unit)
{
    return unit->status == CIR_UNIT_CACHED || unit->status == CIR_UNIT_COMPILED;
}

// Where the output of a unit that succeeded is.
CirPath cir_unit_blocks_path(const CirUnit *unit);

void cir_unit_free(CirUnit *unit);
