// render/view/hooks.h: runs the `prepare` of each modifier, and keeps what they ask for.
#pragma once

#include "jobs/jobs.h"
#include "render/setup.h"

typedef struct CirHookUpload {
    const CirGraphUse *use;
    CirGpuRange range;
} CirHookUpload;

// Work that goes on beside the later hooks.
typedef struct CirHookTask {
    CirTask task;
    const CirError *error; // Once it is done: reported, unless its code is 0.
    CirPlace place;
} CirHookTask;

// Zero is empty. It keeps its memory from view to view.
typedef struct CirHooks {
    CirSetup *setup;
    CirViewportSetup *viewport;
    const CirViewTargets *targets;

    CIR_ARRAY(CirHookUpload) uploads;
    const void *states[CIR_GRAPH_MAX_PASSES];
    CirHookTask tasks[CIR_GRAPH_MAX_PASSES];
    uint32_t task_count;
} CirHooks;

// Set the first three fields, and the view's part of `view`. Fills the schedule's `skips`.
// A view of no scene, as the overlay is, runs no hooks.
void cir_hooks_run(CirHooks *hooks, const CirViewCall *view);

// What was given to cir_view_upload for this use. NULL if nothing was.
const CirGpuRange *cir_hooks_find_upload(const CirHooks *hooks, const CirGraphUse *use);

// One of the passes of the modifier that is being prepared. They count from 0.
const CirGraphPass *cir_view_pass(const CirViewCall *call, uint32_t pass);

// Has the view wait for a task before it is scheduled. Once in a hook.
void cir_view_await(const CirViewCall *call, CirTask task, const CirError *error);
