// What 10,000 waiting C+ threads cost, each on an entity of its own: asleep, and yielding.
#include <stdio.h>

#include "cirrate/cplus.h"
#include "cirrate/entity.h"
#include "cirrate/variables.h"
#include "workload.h"

enum {
    THREAD_COUNT = 10000,
    UNTIMED_TICKS = 300,
    TICKS = 1000,
};

static void add_guards(CirContext *context)
{
    for (uint32_t i = 0; i < THREAD_COUNT; i++) {
        const CirEntity guard = cir_entity_create(context, "guard", CIR_NO_ENTITY);
        cir_component_set(context, &cir_cplus_component, guard,
                          &(CirCplus){cir_name("guard.cplus")});
    }
}

static bool run_ticks(CirEngine *engine, uint32_t count, CirError *error)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!cir_engine_step(engine, error)) {
            return false;
        }
    }
    return true;
}

static bool time_ticks(CirEngine *engine, double *milliseconds, CirError *error)
{
    const double began = milliseconds_now();
    const bool has_run = run_ticks(engine, TICKS, error);
    *milliseconds = milliseconds_now() - began;
    return has_run;
}

// The engine hashes each tick for a while after a write from outside, which is not the threads'
// cost.
static bool send_and_settle(CirEngine *engine, const char *event, CirError *error)
{
    cir_event_send(cir_engine_context(engine), CIR_NO_ENTITY, event, NULL, 0);
    return run_ticks(engine, UNTIMED_TICKS, error);
}

static bool mark_sleeping(CirEngine *engine, CirError *error)
{
    const uint64_t bytes_before = cir_engine_stats(engine).heap_bytes;
    if (!send_and_settle(engine, "guard::sleep", error)) {
        return false;
    }

    // It counts the room that hashing them takes, too.
    const uint64_t bytes = cir_engine_stats(engine).heap_bytes - bytes_before;
    fprintf(stderr, "@figure thread_bytes=%f\n", (double)bytes / THREAD_COUNT);

    double time = 0;
    fputs("@begin\n", stderr);
    if (!time_ticks(engine, &time, error)) {
        return false;
    }
    fprintf(stderr, "@end steps=%d wall=%f\n", TICKS, time);
    return mark_copies(engine, false, error);
}

static bool mark_yielding(CirEngine *engine, CirError *error)
{
    CirContext *context = cir_engine_context(engine);
    double time = 0;
    if (!send_and_settle(engine, "guard::walk", error) || !time_ticks(engine, &time, error)) {
        return false;
    }

    const CirAny steps = cir_entity_get(context, cir_entity_find(context, "guard"), "cplus.steps");
    fprintf(stderr, "@figure yielding_ms=%f\n@check %d\n", time / TICKS, steps.as.integer);
    return !cir_call_take_error(context, error);
}

static bool measure(CirEngine *engine, CirError *error)
{
    CirContext *context = cir_engine_context(engine);
    cir_variable_set(context, "rewind.seconds", (CirAny){&cir_type_uint, {.natural = 0}});
    add_guards(context);

    CirSnapshot *idle = cir_engine_step(engine, error) ? cir_engine_snapshot(engine, error) : NULL;
    const bool is_measured = idle != NULL && mark_sleeping(engine, error) &&
                             cir_engine_restore(engine, idle, error) &&
                             mark_yielding(engine, error);
    cir_engine_free_snapshot(engine, idle);
    return is_measured;
}

const Workload cplus_threads_workload = {
    .name = "cplus_threads",
    .mode = CIR_ENGINE_NO_RENDER,
    .measure = measure,
};
