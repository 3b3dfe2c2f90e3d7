// compile/level_compiler.h: compiles levels and units, merging in the units that they name.
#pragma once

#include "compile/job.h"
#include "world/levels/read.h"

enum {
    CIR_MAX_UNIT_DEPTH = 16
};

// What the files that one job reads have in common.
typedef struct CirLevelCompilation {
    CirCompileJob *job;
    CirMap id_lines;
    CirMap units; // From a name to its CirLevelData, or to NULL if it is broken.

    // The files that are being read, each named by the one before.
    const char *chain[CIR_MAX_UNIT_DEPTH];
    uint32_t depth;
} CirLevelCompilation;

CirLevelCompilation cir_level_compilation(CirCompileJob *job);
void cir_level_compilation_free(CirLevelCompilation *compilation);

// A reader for entities that came from `path`, which finds units in the project.
CirLevelReader cir_level_reader(CirLevelCompilation *compilation, const char *path);

// Whether `unit` names a map with it, which is then included whole.
bool cir_path_is_map(const char *path);

// Reads the job's file, as a level or as a unit, into its arena. NULL after reporting why not.
const CirLevelData *cir_job_read_level(CirCompileJob *job, const CirResourceType *type);

// Names what is built from a level that has just been read, its navigation meshes and its baked
// light, and emits it as the job's main output.
bool cir_job_emit_level(CirCompileJob *job, const CirLevelData *level);

extern const CirCompiler cir_level_compiler;
extern const CirCompiler cir_unit_compiler;
