// Writes what the profiler recorded as a Chrome trace.
#include "jobs/profiler.h"

#include <inttypes.h>
#include <string.h>

#include "base/json_writer.h"

enum {
    MAIN_TRACK = 1,
    GPU_TRACK,
    FIRST_WORKER_TRACK,
    MAX_WORKER_TRACKS = 256,
};

typedef struct Trace {
    const CirProfiler *profiler;
    CirBuffer *json;
    uint64_t workers[MAX_WORKER_TRACKS];
    uint32_t worker_count;
    bool has_gpu;
} Trace;

static uint32_t track_of(Trace *trace, uint64_t thread)
{
    if (thread == trace->profiler->main_thread) {
        return MAIN_TRACK;
    }
    if (thread == CIR_PROFILER_GPU) {
        trace->has_gpu = true;
        return GPU_TRACK;
    }

    uint32_t index = 0;
    while (index < trace->worker_count && trace->workers[index] != thread) {
        index++;
    }
    if (index == trace->worker_count && index < MAX_WORKER_TRACKS) {
        trace->workers[trace->worker_count++] = thread;
    }
    return FIRST_WORKER_TRACK + index;
}

// A scope that never ended has no length, so it is shown as a mark.
static void write_event(Trace *trace, const CirProfilerEvent *event)
{
    CirBuffer *json = trace->json;
    cir_buffer_write_text(json, ",\n{\"name\": ");
    cir_json_write_string(json, event->name, strlen(event->name));
    cir_buffer_format(json, ", \"pid\": 1, \"tid\": %" PRIu32 ", \"ts\": %.3f",
                      track_of(trace, event->thread),
                      (event->began - trace->profiler->started) * 1e6);

    if (event->ended == 0) {
        cir_buffer_write_text(json, ", \"ph\": \"i\"}");
    } else {
        cir_buffer_format(json, ", \"ph\": \"X\", \"dur\": %.3f}",
                          (event->ended - event->began) * 1e6);
    }
}

static void name_track(CirBuffer *json, uint32_t track)
{
    cir_buffer_format(json,
                      ",\n{\"name\": \"thread_name\", \"ph\": \"M\", \"pid\": 1, \"tid\": %" PRIu32
                      ", \"args\": {\"name\": ",
                      track);
    if (track < FIRST_WORKER_TRACK) {
        cir_buffer_write_text(json, track == MAIN_TRACK ? "\"main\"}}" : "\"GPU\"}}");
    } else {
        cir_buffer_format(json, "\"worker %" PRIu32 "\"}}", track - FIRST_WORKER_TRACK + 1);
    }
}

void cir_profiler_write_trace(const CirProfiler *profiler, CirBuffer *json)
{
    Trace trace = {.profiler = profiler, .json = json};
    cir_buffer_write_text(json, "{\"displayTimeUnit\": \"ms\", \"traceEvents\": [\n"
                                "{\"name\": \"process_name\", \"ph\": \"M\", \"pid\": 1, "
                                "\"args\": {\"name\": \"cirrate\"}}");

    const uint64_t oldest = profiler->first_serial + cir_profiler_dropped(profiler);
    for (uint64_t serial = oldest; serial < profiler->next_serial; serial++) {
        write_event(&trace, &profiler->events[serial % CIR_PROFILER_CAPACITY]);
    }

    name_track(json, MAIN_TRACK);
    if (trace.has_gpu) {
        name_track(json, GPU_TRACK);
    }
    for (uint32_t i = 0; i < trace.worker_count; i++) {
        name_track(json, FIRST_WORKER_TRACK + i);
    }
    cir_buffer_write_text(json, "\n]}\n");
}
