// jobs/jobs.h: runs tasks on a fixed set of threads.
//
//     CirTask cull = cir_jobs_add(jobs, &(CirTaskDesc){cull_range, &view, count, .grain = 1024});
//     CirTask sort = cir_jobs_add(jobs, &(CirTaskDesc){sort_all, &view, 1, .after = {cull}});
//     cir_jobs_wait(jobs, sort);
//
// Adding and running tasks allocates nothing. Threads: any, tasks included.
#pragma once

#include "base/heap.h"
#include "cirrate/error.h"
#include "jobs/profiler.h"

typedef struct CirJobs CirJobs;

// Zero is a task that is already done.
typedef struct CirTask {
    uint32_t index;
    uint32_t generation;
} CirTask;

// Does the items [begin, end). The ranges depend only on the count and the grain, never on the
// number of workers, so `begin / grain` can index results kept for each range.
typedef void CirRangeFunction(void *context, uint32_t begin, uint32_t end);

enum {
    CIR_TASK_MAX_AFTER = 4
};

typedef struct CirTaskDesc {
    CirRangeFunction *run;
    void *context;
    uint32_t count;
    uint32_t grain;                    // Items in each range. 0: 1.
    CirTask after[CIR_TASK_MAX_AFTER]; // Tasks that must finish first.
    const char *name;                  // For the profiler. NULL: "job".
} CirTaskDesc;

// `worker_count` includes the thread that waits, so 1 starts no thread. 0: one for each core.
CirJobs *cir_jobs_create(CirHeap *heap, uint32_t worker_count, CirError *error);

// Finishes every task first. Accepts NULL.
void cir_jobs_destroy(CirJobs *jobs);

uint32_t cir_jobs_worker_count(const CirJobs *jobs);

// Gives NULL for NULL.
CirProfiler *cir_jobs_profiler(CirJobs *jobs);

// With one worker, a task runs only once something waits.
CirTask cir_jobs_add(CirJobs *jobs, const CirTaskDesc *desc);

// Helps with the task, and with those that it comes after, until it is done.
void cir_jobs_wait(CirJobs *jobs, CirTask task);

// The same, but takes any work: for a long task that adds others, when little else is going on.
void cir_jobs_help_until(CirJobs *jobs, CirTask task);

// Adds a task and waits for it.
void cir_jobs_for(CirJobs *jobs, uint32_t count, uint32_t grain, CirRangeFunction *run,
                  void *context);
