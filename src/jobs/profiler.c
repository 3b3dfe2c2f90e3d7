#include "jobs/profiler.h"

#include <string.h>

#include "base/context.h"
#include "jobs/jobs.h"
#include "platform/clock.h"
#include "platform/thread.h"

bool cir_profiler_record(CirProfiler *profiler, CirHeap *heap, CirError *error)
{
    if (profiler->events == NULL) {
        profiler->events =
            cir_heap_allocate(heap, CIR_PROFILER_CAPACITY * sizeof *profiler->events);
    }
    if (profiler->events == NULL) {
        return cir_fail_memory(error);
    }

    profiler->first_serial = profiler->next_serial;
    profiler->main_thread = cir_thread_current();
    profiler->started = cir_clock_seconds();
    return true;
}

void cir_profiler_free(CirProfiler *profiler, CirHeap *heap)
{
    cir_heap_free(heap, profiler->events);
    profiler->events = NULL;
}

static bool is_recording(const CirProfiler *profiler)
{
    return profiler != NULL && profiler->events != NULL;
}

// Cuts between characters, so that the trace stays valid UTF-8.
static void append_name(char name[CIR_PROFILER_NAME_SIZE], const char *text)
{
    const size_t used = strlen(name);
    const size_t room = CIR_PROFILER_NAME_SIZE - 1 - used;
    size_t length = CIR_MIN(strlen(text), room);
    while (length > 0 && ((uint8_t)text[length] & 0xC0) == 0x80) {
        length--;
    }

    memcpy(name + used, text, length);
    name[used + length] = '\0';
}

static CirProfilerEvent *event_of(CirScope scope)
{
    return &scope.profiler->events[scope.serial % CIR_PROFILER_CAPACITY];
}

// Taking a serial number is the only step that threads share.
static CirScope add_event(CirProfiler *profiler, const char *name, uint64_t thread, double began)
{
    const CirScope scope = {profiler,
                            __atomic_fetch_add(&profiler->next_serial, 1, __ATOMIC_RELAXED)};
    CirProfilerEvent *event = event_of(scope);
    *event = (CirProfilerEvent){.thread = thread, .began = began};
    append_name(event->name, name);
    return scope;
}

CirScope cir_profiler_begin(CirProfiler *profiler, const char *name)
{
    if (!is_recording(profiler)) {
        return (CirScope){0};
    }
    return add_event(profiler, name, cir_thread_current(), cir_clock_seconds());
}

void cir_profiler_add_gpu(CirProfiler *profiler, const char *name, double began, double ended)
{
    if (is_recording(profiler)) {
        event_of(add_event(profiler, name, CIR_PROFILER_GPU, began))->ended = ended;
    }
}

CirScope cir_scope_begin(CirContext *context, const char *name)
{
    return cir_profiler_begin(cir_jobs_profiler(context->jobs), name);
}

CirScope cir_scope_begin_member(CirContext *context, const char *owner, const char *name)
{
    const CirScope scope = cir_scope_begin(context, owner);
    if (scope.profiler != NULL) {
        append_name(event_of(scope)->name, ".");
        append_name(event_of(scope)->name, name);
    }
    return scope;
}

void cir_scope_end(CirScope scope)
{
    if (!is_recording(scope.profiler) || scope.serial < scope.profiler->first_serial) {
        return;
    }

    const uint64_t next = __atomic_load_n(&scope.profiler->next_serial, __ATOMIC_RELAXED);
    if (next - scope.serial <= CIR_PROFILER_CAPACITY) {
        event_of(scope)->ended = cir_clock_seconds();
    }
}

uint64_t cir_profiler_dropped(const CirProfiler *profiler)
{
    const uint64_t count = profiler->next_serial - profiler->first_serial;
    return count - CIR_MIN(count, CIR_PROFILER_CAPACITY);
}
