// Hands the profiler's record to a tool, a piece at a time, with the moments when frames began.
#include "cirrate/inspect.h"

#include <inttypes.h>

#include "app/engine.h"
#include "app/inspect/inspect.h"
#include "cirrate/api_table.h"
#include "cirrate/service.h"
#include "jobs/profiler.h"
#include "platform/clock.h"
#include "world/state.h"

// A tool that has fallen further behind than this gets only the newest.
enum {
    MOST_MARKS = 512,
    MOST_SCOPES = 1 << 16,
};

typedef struct Mark {
    double seconds;
    uint64_t tick;
} Mark;

typedef struct Marks {
    Mark ring[MOST_MARKS];
    uint64_t count;
    uint64_t taken_count;
    uint64_t taken_serial; // Of the first scope that has not been given out.
} Marks;

static void mark_frame(CirContext *context, void *data)
{
    Marks *marks = data;
    if (cir_jobs_profiler(context->jobs)->events != NULL) {
        const Mark mark = {cir_clock_seconds(), cir_world_tick(context->world)};
        marks->ring[marks->count++ % MOST_MARKS] = mark;
    }
}

const CirService cir_frame_marks_service = {
    .name = "frame_marks",
    .size = sizeof(Marks),
    .between_ticks = mark_frame,
};

static void write_frames(CirBuffer *json, const CirProfiler *profiler, Marks *marks)
{
    const uint64_t oldest = marks->count - CIR_MIN(marks->count, MOST_MARKS);
    cir_buffer_write_text(json, "{\"frames\": [");
    for (uint64_t i = CIR_MAX(oldest, marks->taken_count); i < marks->count; i++) {
        const Mark *mark = &marks->ring[i % MOST_MARKS];
        if (mark->seconds >= profiler->started) {
            cir_finding_next(json);
            cir_buffer_format(json, "[%.4f, %" PRIu64 "]",
                              (mark->seconds - profiler->started) * 1000, mark->tick);
        }
    }
    cir_buffer_write_text(json, "]");
    marks->taken_count = marks->count;
}

static void write_scope(CirBuffer *json, const CirProfiler *profiler, const CirProfilerEvent *event)
{
    cir_finding_next(json);
    cir_finding_text(json, "[", event->name);
    if (event->thread == profiler->main_thread || event->thread == CIR_PROFILER_GPU) {
        cir_finding_text(json, ", ", event->thread == CIR_PROFILER_GPU ? "GPU" : "main");
    } else {
        cir_buffer_format(json, ", \"%" PRIx64 "\"", event->thread);
    }

    const double seconds = event->ended == 0 ? 0 : event->ended - event->began;
    cir_buffer_format(json, ", %.4f, %.4f]", (event->began - profiler->started) * 1000,
                      seconds * 1000);
}

static void write_scopes(CirBuffer *json, const CirProfiler *profiler, Marks *marks)
{
    const uint64_t first = CIR_MAX(marks->taken_serial, profiler->first_serial);
    const uint64_t count = CIR_MIN(profiler->next_serial - first, MOST_SCOPES);
    cir_buffer_write_text(json, ", \"scopes\": [");
    for (uint64_t serial = profiler->next_serial - count; serial < profiler->next_serial;
         serial++) {
        write_scope(json, profiler, &profiler->events[serial % CIR_PROFILER_CAPACITY]);
    }
    cir_buffer_write_text(json, "]");
    marks->taken_serial = profiler->next_serial;
}

static void write_counts(CirBuffer *json, CirEngine *engine)
{
    const CirEngineStats stats = cir_engine_stats(engine);
    cir_buffer_format(json,
                      ", \"counts\": {\"entities\": %" PRIu32 ", \"draw_calls\": %" PRIu32
                      ", \"triangles\": %" PRIu64 ", \"heap_bytes\": %" PRIu64
                      ", \"target_bytes\": %" PRIu64 "}}",
                      engine->context.world->entities.live_count, stats.draw_calls, stats.triangles,
                      stats.heap_bytes, stats.target_bytes);
}

static const CirNode *profiler_take(CirContext *context)
{
    CirBuffer *json = cir_finding_begin(context);
    if (json == NULL || cir_jobs_profiler(context->jobs)->events == NULL) {
        return NULL;
    }

    // The job that draws has scopes open until then.
    cir_engine_join(context->engine);
    const CirProfiler *profiler = cir_jobs_profiler(context->jobs);
    Marks *marks = cir_service_data(context, &cir_frame_marks_service);
    write_frames(json, profiler, marks);
    write_scopes(json, profiler, marks);
    write_counts(json, context->engine);
    return cir_finding_end(context);
}

CIR_API_DEFINE(cir_inspect_scopes_api, CIR_INSPECT_SCOPES_API);
