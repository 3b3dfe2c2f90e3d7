// The list of threads, and the scheduler, which is one pass over it in each tick.
#include "script/cplus/threads/state.h"

#include "script/cplus/threads/stack.h"

#include <math.h>

// Of a tick: what adding up a time scale such as 0.7 may fall short by.
#define ROUNDING_TICKS 1e-3

enum {
    LITTER_SHARE = 8 // A sweep waits until one in this many has ended.
};

CirCplusThread *cir_cplus_add_thread(CirCplusRuntime *runtime, CirCplusHome *home, uint64_t number)
{
    CirCplusThread *thread = CIR_ARRAY_PUSH(runtime->context->heap, runtime->threads);
    if (thread == NULL) {
        return NULL;
    }

    thread->entity_index = home->instance->entity.index;
    thread->paused_tick = (uint32_t)runtime->context->world->globals.tick;
    thread->number = number;
    thread->home = home;
    home->thread_count++;
    runtime->thread_count += !home->instance->is_removed;
    return thread;
}

bool cir_cplus_resize_thread(CirCplusRuntime *runtime, CirCplusThread *thread, uint32_t word_count)
{
    CirCplusWords *words = &thread->words;
    const size_t old_size = words->count * sizeof *words->items;
    cir_cplus_pool_give_back(&runtime->pool, words->items, old_size);

    const size_t wanted = word_count * sizeof *words->items;
    words->items = wanted == 0 ? NULL : cir_cplus_pool_take(&runtime->pool, wanted);
    words->count = words->items == NULL ? 0 : word_count;

    CirCplusInstance *instance = thread->home->instance;
    const size_t size = words->count * sizeof *words->items;
    instance->thread_bytes = instance->thread_bytes - old_size + size;
    if (!instance->is_removed) {
        runtime->thread_bytes = runtime->thread_bytes - old_size + size;
    }
    return size == wanted;
}

static void release(CirCplusRuntime *runtime, CirCplusThread *thread)
{
    cir_cplus_resize_thread(runtime, thread, 0);
    thread->home->thread_count--;
    runtime->thread_count -= !thread->home->instance->is_removed;
    *thread = (CirCplusThread){.ticks_left = INFINITY};
}

void cir_cplus_end_thread(CirCplusRuntime *runtime, CirCplusThread *thread)
{
    release(runtime, thread);

    // So threads that never pause take no room, however many begin in one tick.
    while (runtime->threads.count > 0 &&
           runtime->threads.items[runtime->threads.count - 1].home == NULL) {
        runtime->threads.count--;
    }
}

void cir_cplus_sweep(CirCplusRuntime *runtime)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < runtime->threads.count; i++) {
        CirCplusThread *thread = &runtime->threads.items[i];
        if (cir_cplus_thread_is_alive(thread)) {
            runtime->threads.items[kept++] = *thread;
        } else if (thread->home != NULL) {
            release(runtime, thread);
        }
    }
    runtime->threads.count = kept;
    cir_cplus_sweep_instances(runtime);
}

void cir_cplus_clear(CirCplusRuntime *runtime)
{
    for (uint32_t i = 0; i < runtime->instances.count; i++) {
        cir_cplus_instance_remove(runtime, runtime->instances.items[i]);
    }
    cir_cplus_sweep(runtime);
    runtime->losses.count = 0;
    runtime->totals = (CirCplusTotals){0};
}

static bool is_littered(const CirCplusRuntime *runtime)
{
    const uint32_t ended = runtime->threads.count - runtime->thread_count;
    const uint32_t removed = runtime->instances.count - runtime->instance_by_entity.count;
    return ended > runtime->threads.count / LITTER_SHARE ||
           removed > runtime->instances.count / LITTER_SHARE;
}

// Counts threads down from `index`, and gives the first that is due, or else their number.
static uint32_t count_down(CirCplusRuntime *runtime, uint32_t index)
{
    const CirWorld *world = runtime->context->world;
    const CirPartitions *partitions = &world->partitions;
    const uint32_t tick = (uint32_t)world->globals.tick;
    CirCplusThread *threads = runtime->threads.items;
    const uint32_t count = runtime->threads.count;

    for (; index < count; index++) {
        CirCplusThread *thread = &threads[index];
        if (thread->paused_tick == tick) {
            continue;
        }

        const CirTraits traits = cir_partitions_traits(partitions, thread->entity_index);
        const float rate = cir_partition_rate(&partitions->items[traits.partition]);
        thread->ticks_left -= rate;
        if (thread->ticks_left <= ROUNDING_TICKS && rate > 0) {
            break;
        }
    }
    return index;
}

void cir_cplus_resume_threads(CirCplusRuntime *runtime)
{
    if (runtime->busy_depth > 0) {
        return;
    }
    if (is_littered(runtime)) {
        cir_cplus_sweep(runtime);
    }
    cir_cplus_announce_losses(runtime);

    uint32_t index = 0;
    while ((index = count_down(runtime, index)) < runtime->threads.count) {
        cir_cplus_resume(runtime, index++);
    }
}

uint32_t cir_cplus_thread_count(const CirCplusRuntime *runtime)
{
    return runtime->thread_count + runtime->losses.count;
}

static void visit_thread(CirCplusRuntime *runtime, const CirCplusThread *thread,
                         void (*visit)(void *data, const CirCplusThreadView *thread), void *data)
{
    const CirCplusWords words = thread->words;
    CirCplusHome *home = thread->home;
    const uint32_t slot_count = cir_cplus_count_slots(home->version, &words);

    cir_arena_reset(&runtime->scratch);
    CirCplusRun run = {
        .stack = CIR_ARENA_NEW(&runtime->scratch, CirCplusSlot, slot_count),
        .frames = CIR_ARENA_NEW(&runtime->scratch, CirCplusFrame, words.frame_count),
    };
    if (run.stack == NULL || run.frames == NULL) {
        return;
    }
    cir_cplus_unpack(home->version, &words, &run);

    const double ticks_per_second = (double)runtime->context->world->globals.ticks_per_second;
    const CirCplusThreadView view = {
        .number = thread->number,
        .self = home->instance->entity,
        .program = home->version->code.program,
        .globals = home->globals,
        .stack = run.stack,
        .frames = run.frames,
        .frame_count = run.frame_count,
        .seconds_left = (float)(CIR_MAX(thread->ticks_left, 0) / ticks_per_second),
        .is_on_old_code = cir_cplus_is_on_old_code(thread),
    };

    CirCplusHome *freshest = home->instance->freshest;
    cir_cplus_freshen(home);
    visit(data, &view);
    cir_cplus_freshen(freshest);
    cir_cplus_pack(home->version, runtime->binding, &run, &words);
}

void cir_cplus_visit_threads(CirCplusRuntime *runtime,
                             void (*visit)(void *data, const CirCplusThreadView *thread),
                             void *data)
{
    runtime->busy_depth++;
    for (uint32_t i = 0; i < runtime->threads.count; i++) {
        const CirCplusThread *thread = &runtime->threads.items[i];
        if (cir_cplus_thread_is_waiting(thread)) {
            visit_thread(runtime, thread, visit, data);
        }
    }
    runtime->busy_depth--;
}
