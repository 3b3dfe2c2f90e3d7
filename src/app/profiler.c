#include "app/profiler.h"

#include "app/engine.h"
#include "base/log.h"
#include "cirrate/api_table.h"
#include "cirrate/service.h"
#include "jobs/profiler.h"
#include "platform/clock.h"
#include "platform/files.h"

enum {
    MAX_DEPTH = 32
};

typedef struct Profiling {
    CirScope script_scopes[MAX_DEPTH];
    uint32_t script_depth; // Scopes past MAX_DEPTH are counted, and not timed.
    double gpu_ended;
} Profiling;

static bool create(CirContext *context, void *data, const CirEngineDesc *desc, CirError *error)
{
    (void)data;
    return !desc->profiles ||
           cir_profiler_record(cir_jobs_profiler(context->jobs), context->heap, error);
}

// A script that failed halfway has left its scopes open.
static void forget_open_scopes(CirContext *context, void *data)
{
    (void)context;
    Profiling *profiling = data;
    profiling->script_depth = 0;
}

// The device says how long each pass took but not when, so they are laid end to end from now.
static void add_gpu_passes(CirContext *context, void *data)
{
    Profiling *profiling = data;
    CirProfiler *profiler = cir_jobs_profiler(context->jobs);
    const CirGpu *gpu = context->engine->display.gpu;
    if (profiler->events == NULL || gpu == NULL) {
        return;
    }

    uint32_t count = 0;
    const CirGpuTiming *timings = cir_gpu_timings(gpu, &count);
    const double now = cir_clock_seconds();
    double next_at_depth[MAX_DEPTH + 1] = {CIR_MAX(now, profiling->gpu_ended)};
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t depth = CIR_MIN(timings[i].depth, MAX_DEPTH - 1);
        const double began = next_at_depth[depth];
        next_at_depth[depth + 1] = began;
        next_at_depth[depth] = began + timings[i].milliseconds / 1000;
        cir_profiler_add_gpu(profiler, timings[i].name, began, next_at_depth[depth]);
    }
    profiling->gpu_ended = next_at_depth[0];
}

static const CirService profiling_service = {
    .name = "profiler",
    .size = sizeof(Profiling),
    .create = create,
    .between_ticks = forget_open_scopes,
    .draw = add_gpu_passes,
};

// Only tools start and stop it: a game has no business writing files, nor pulling the record from
// under a job.
static CirProfiler *profiler_of(CirContext *context)
{
    if (context->jobs == NULL) {
        cir_call_fail(context, CIR_ERROR_ACCESS, "this world is not being run by an engine");
        return NULL;
    }
    if (context->engine != NULL) {
        cir_engine_join(context->engine);
    }
    return cir_jobs_profiler(context->jobs);
}

static void profiler_start(CirContext *context)
{
    CirError error;
    CirProfiler *profiler = profiler_of(context);
    if (profiler != NULL && !cir_profiler_record(profiler, context->heap, &error)) {
        cir_call_fail_memory(context);
    }
}

static bool write_trace(const CirProfiler *profiler, CirHeap *heap, const char *path,
                        CirError *error)
{
    CirBuffer json = {.heap = heap};
    cir_profiler_write_trace(profiler, &json);
    const bool written =
        json.failed ? cir_fail_memory(error) : cir_file_write(path, json.bytes, json.size, error);
    cir_buffer_free(&json);
    return written;
}

static void profiler_stop(CirContext *context, const char *path)
{
    CirProfiler *profiler = profiler_of(context);
    if (profiler == NULL) {
        return;
    }
    if (profiler->events == NULL) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "nothing has been timed; call profiler.start first");
        return;
    }

    // After a failure it goes on recording, so that another path can be tried.
    CirError error;
    if (path[0] != '\0' && !write_trace(profiler, context->heap, path, &error)) {
        cir_call_fail(context, error.code, "no trace in \"%s\": %s", path, error.message);
        return;
    }
    if (path[0] != '\0' && cir_profiler_dropped(profiler) > 0) {
        cir_log(CIR_LOG_INFO, "\"%s\" holds only the last %d scopes", path, CIR_PROFILER_CAPACITY);
    }
    cir_profiler_free(profiler, context->heap);
}

// Neither of these can fail, or a game would differ with the profiler on.
static void profiler_begin_scope(CirContext *context, const char *name)
{
    Profiling *profiling = cir_service_data(context, &profiling_service);
    if (profiling != NULL && profiling->script_depth++ < MAX_DEPTH) {
        profiling->script_scopes[profiling->script_depth - 1] = cir_scope_begin(context, name);
    }
}

static void profiler_end_scope(CirContext *context)
{
    Profiling *profiling = cir_service_data(context, &profiling_service);
    if (profiling != NULL && profiling->script_depth > 0 && --profiling->script_depth < MAX_DEPTH) {
        cir_scope_end(profiling->script_scopes[profiling->script_depth]);
    }
}

CIR_API_DEFINE(cir_profiler_api, CIR_PROFILER_API);

const CirModule cir_profiler_module = {
    .name = "profiler",
    .services = CIR_ALL(CirService, &profiling_service),
    .apis = CIR_ALL(CirApi, &cir_profiler_api),
};
