#include "compile/map/brushes/workspace.h"

#include <string.h>

typedef struct Batch {
    CirWorkStep *step;
    void *context;
    uint32_t grain;
    CirWorkspace *children; // One for each range.
} Batch;

CirWorkspace cir_work_begin(const CirCompileJob *job)
{
    return (CirWorkspace){.arena = {.heap = job->heap}, .jobs = job->jobs};
}

bool cir_work_end(CirWorkspace *work, CirCompileJob *job)
{
    for (CirWorkspace *child = work->first_child; child != NULL; child = child->next_sibling) {
        cir_arena_free(&child->arena);
    }
    cir_arena_free(&work->arena);
    return !work->failed || cir_report_memory(job->diagnostics);
}

void *cir_work_new(CirWorkspace *work, size_t size)
{
    void *memory = cir_arena_push(&work->arena, size);
    work->failed |= memory == NULL;
    return memory;
}

bool cir_work_make_room(CirWorkspace *work, CirArray *array, size_t item_size)
{
    if (array->count < array->capacity) {
        return true;
    }

    const size_t capacity = CIR_MAX(2 * (size_t)array->capacity, 4);
    void *items =
        capacity > INT32_MAX ? NULL : cir_arena_push_uncleared(&work->arena, capacity * item_size);
    if (items == NULL) {
        work->failed = true;
        return false;
    }

    if (array->count > 0) {
        memcpy(items, array->items, array->count * item_size);
    }
    array->items = items;
    array->capacity = (uint32_t)capacity;
    return true;
}

static void run_range(void *context, uint32_t begin, uint32_t end)
{
    const Batch *batch = context;
    CirWorkspace *kept = &batch->children[begin / batch->grain];
    CirWorkspace passing = {.arena = {.heap = kept->arena.heap}};

    for (uint32_t i = begin; i < end && !kept->failed; i++) {
        batch->step(batch->context, i, kept, &passing);
        kept->failed |= passing.failed;
        cir_arena_reset(&passing.arena);
    }
    cir_arena_free(&passing.arena);
}

bool cir_work_each(CirWorkspace *work, uint32_t count, uint32_t grain, CirWorkStep *step,
                   void *context)
{
    const uint32_t range_count = (count + grain - 1) / grain;
    Batch batch = {step, context, grain, CIR_WORK_NEW(work, CirWorkspace, range_count)};
    if (work->failed) {
        return false;
    }

    for (uint32_t i = 0; i < range_count; i++) {
        batch.children[i].arena.heap = work->arena.heap;
        batch.children[i].next_sibling = work->first_child;
        work->first_child = &batch.children[i];
    }

    if (range_count == 1) {
        run_range(&batch, 0, count);
    } else if (range_count > 1) {
        cir_jobs_for(work->jobs, count, grain, run_range, &batch);
    }

    for (uint32_t i = 0; i < range_count; i++) {
        work->failed |= batch.children[i].failed;
    }
    return !work->failed;
}
