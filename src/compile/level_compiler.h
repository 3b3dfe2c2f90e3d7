// compile/level_compiler.h: compiles levels and units, merging in the units that they name.
#pragma once

#include "compile/job.h"
#include "world/level.h"

// Reads the job's file, as a level or as a unit, into its arena. NULL after reporting why not.
const CirLevelData *cir_job_read_level(CirCompileJob *job, const CirResourceType *type);

extern const CirCompiler cir_level_compiler;
extern const CirCompiler cir_unit_compiler;
