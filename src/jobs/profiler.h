// jobs/profiler.h: the record behind cirrate/profiler.h: a ring of the latest scopes.
//
//     const CirScope scope = cir_profiler_begin(cir_jobs_profiler(jobs), "cull");
//     cir_scope_end(scope);
//
// Each CirJobs has one, since those are the threads that it watches. Threads: any may begin and end
// scopes; the rest is for the main thread, while no task runs.
#pragma once

#include "base/buffer.h"
#include "cirrate/error.h"
#include "cirrate/profiler.h"

enum {
    CIR_PROFILER_CAPACITY = 1 << 18, // Scopes that are kept. The oldest make way.
    CIR_PROFILER_NAME_SIZE = 64,
    CIR_PROFILER_GPU = 0, // In place of a thread.
};

typedef struct CirProfilerEvent {
    char name[CIR_PROFILER_NAME_SIZE];
    uint64_t thread;
    double began; // By cir_clock_seconds.
    double ended; // 0 while it is open.
} CirProfilerEvent;

// Zero is stopped.
typedef struct CirProfiler {
    CirProfilerEvent *events; // NULL while stopped.
    uint64_t next_serial;     // Never reset, so a scope from before a start cannot end a newer one.
    uint64_t first_serial;
    uint64_t main_thread;
    double started;
} CirProfiler;

// Forgets what was recorded before.
bool cir_profiler_record(CirProfiler *profiler, CirHeap *heap, CirError *error);

// Stops, and frees what was recorded.
void cir_profiler_free(CirProfiler *profiler, CirHeap *heap);

// `profiler` may be NULL.
CirScope cir_profiler_begin(CirProfiler *profiler, const char *name);

// Adds a stretch of time that the device measured.
void cir_profiler_add_gpu(CirProfiler *profiler, const char *name, double began, double ended);

// How many scopes have made way for newer ones.
uint64_t cir_profiler_dropped(const CirProfiler *profiler);

// Writes the Trace Event Format, which Perfetto and chrome://tracing read.
void cir_profiler_write_trace(const CirProfiler *profiler, CirBuffer *json);
