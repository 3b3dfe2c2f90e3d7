// compile/driver/job_state.h: what lies behind a CirCompileJob.
#pragma once

#include "asset/block_file.h"
#include "base/array.h"
#include "base/map.h"
#include "compile/driver/unit.h"
#include "platform/thread.h"

typedef struct CirJobOutput {
    CirBuffer bytes;
    CirBlock block;
} CirJobOutput;

typedef struct CirJobState {
    CirCompileJob job; // First, so that a pointer to one is a pointer to the other.
    CirUnit *unit;

    atomic_bool is_cancelled; // The compiler has been told so, and may have stopped anywhere.
    atomic_uint settled_doubt_count;

    CirMutex asking;     // Guards these three. Taken before `mutex`.
    CirMap needed_files; // From the key of another unit's result to its CirBlockFile.
    CirError unmet_need; // Why cir_job_need last gave NULL.
    bool has_unmet_need;

    CirMutex mutex;  // Guards the rest, and the unit's arena.
    CirMap seen;     // The hash of each dependency, note and output so far.
    CirMap resolved; // The name that each path which was found has been turned into.
    CIR_ARRAY(CirDependency) dependencies;
    CIR_ARRAY(CirNote) notes;
    CIR_ARRAY(CirJobOutput) outputs;
    CIR_ARRAY(CirBuffer) files;
    const char *step; // With the next two, the progress last passed on.
    float fraction;
    double progress_time;
    bool has_failed;
    bool ran_out_of_memory;
} CirJobState;

static inline CirJobState *cir_job_state(CirCompileJob *job)
{
    return (CirJobState *)job;
}

// Runs the unit's compiler and fills in its result. If that succeeds, gives its blocks too.
CirUnitStatus cir_job_run(CirUnit *unit, CirJobs *jobs, CirBuffer *blocks);

void cir_job_free_needs(CirJobState *state);

// These take the lock. If memory runs out, the job fails.

void cir_job_depend(CirCompileJob *job, CirQuestion question, const char *path, uint64_t answer,
                    uint64_t stamp);

// A copy that lasts as long as the job, or NULL.
const char *cir_job_keep_text(CirCompileJob *job, const char *text);
