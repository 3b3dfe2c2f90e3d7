// Scopes, which time and label commands.
//
// Lists are recorded in any order, so each only notes where its scopes begin and end.
#include <stdio.h>

#include "gpu/device.h"

// NULL if memory runs out, which fails the frame.
static CirGpuMark *add_mark(CirGpuCommands *commands, bool is_timed)
{
    CirGpuMark *mark = CIR_ARRAY_PUSH(commands->gpu->heap, commands->marks);
    if (mark == NULL) {
        cir_fail_memory(&commands->failure);
        return NULL;
    }

    const uint32_t timestamp = is_timed ? commands->gpu->timestamp_count++ : CIR_GPU_UNTIMED;
    mark->timestamp = CIR_MIN(timestamp, CIR_GPU_UNTIMED);
    return mark;
}

void cir_gpu_set_scope_group(CirGpu *gpu, uint32_t group)
{
    gpu->scope_group = group;
}

void cir_gpu_begin_scope(CirGpuCommands *commands, const char *name)
{
    if (!cir_gpu_expect_recording(commands, "a scope")) {
        return;
    }

    CirGpu *gpu = commands->gpu;
    const uint32_t depth = commands->scope_depth++;
    const bool is_timed =
        depth < CIR_GPU_MAX_SCOPE_DEPTH && gpu->scope_count++ < CIR_GPU_MAX_SCOPES;
    if (depth < CIR_GPU_MAX_SCOPE_DEPTH) {
        commands->is_timed[depth] = is_timed;
    }

    CirGpuMark *mark = add_mark(commands, is_timed);
    if (mark != NULL) {
        snprintf(mark->name, sizeof mark->name, "%s", name);
        mark->group = gpu->scope_group;
    }
    gpu->backend->begin_scope(commands, name, mark == NULL ? CIR_GPU_UNTIMED : mark->timestamp);
}

void cir_gpu_end_scope(CirGpuCommands *commands)
{
    if (!cir_gpu_expect_recording(commands, "the end of a scope")) {
        return;
    }
    if (commands->scope_depth == 0 && commands->index == 0) {
        cir_gpu_report(commands->gpu, "the end of a scope that did not begin");
        return;
    }

    bool is_timed = true;
    if (commands->scope_depth > 0) {
        const uint32_t depth = --commands->scope_depth;
        is_timed = depth < CIR_GPU_MAX_SCOPE_DEPTH && commands->is_timed[depth];
    }

    CirGpuMark *mark = add_mark(commands, is_timed);
    if (mark != NULL) {
        mark->is_end = true;
    }
    commands->gpu->backend->end_scope(commands, mark == NULL ? CIR_GPU_UNTIMED : mark->timestamp);
}

void cir_gpu_begin_label(CirGpuCommands *commands, const char *name)
{
    if (cir_gpu_expect_recording(commands, "a label")) {
        commands->gpu->backend->begin_scope(commands, name, CIR_GPU_UNTIMED);
    }
}

void cir_gpu_end_label(CirGpuCommands *commands)
{
    if (cir_gpu_expect_recording(commands, "the end of a label")) {
        commands->gpu->backend->end_scope(commands, CIR_GPU_UNTIMED);
    }
}

typedef struct Pairing {
    CirGpuTimings *timings;
    uint32_t open[CIR_GPU_MAX_SCOPE_DEPTH]; // Indices of timings, or CIR_GPU_UNTIMED.
    uint32_t depth;
} Pairing;

static void pair_beginning(Pairing *pairing, const CirGpuMark *mark)
{
    const uint32_t depth = pairing->depth++;
    if (depth >= CIR_GPU_MAX_SCOPE_DEPTH) {
        return;
    }
    if (mark->timestamp == CIR_GPU_UNTIMED) {
        pairing->open[depth] = CIR_GPU_UNTIMED;
        return;
    }

    CirGpuTimings *timings = pairing->timings;
    const uint32_t index = timings->count++;
    timings->items[index] = (CirGpuTiming){.depth = depth, .group = mark->group};
    snprintf(timings->items[index].name, CIR_GPU_NAME_SIZE, "%s", mark->name);
    timings->starts[index] = mark->timestamp;
    timings->ends[index] = CIR_GPU_UNTIMED;
    pairing->open[depth] = index;
}

static void pair_end(CirGpu *gpu, Pairing *pairing, const CirGpuMark *mark)
{
    if (pairing->depth == 0) {
        cir_gpu_report(gpu, "the end of a scope that did not begin");
        return;
    }

    const uint32_t depth = --pairing->depth;
    if (depth < CIR_GPU_MAX_SCOPE_DEPTH && pairing->open[depth] != CIR_GPU_UNTIMED) {
        pairing->timings->ends[pairing->open[depth]] = mark->timestamp;
    }
}

void cir_gpu_gather_scopes(CirGpu *gpu)
{
    Pairing pairing = {&gpu->lanes[cir_gpu_lane(gpu)].timings};
    for (uint32_t list = 0; list < gpu->list_count; list++) {
        const CirGpuMarks *marks = &gpu->lists[list]->marks;
        for (uint32_t i = 0; i < marks->count; i++) {
            if (marks->items[i].is_end) {
                pair_end(gpu, &pairing, &marks->items[i]);
            } else {
                pair_beginning(&pairing, &marks->items[i]);
            }
        }
    }
    pairing.timings->timestamp_count = CIR_MIN(gpu->timestamp_count, CIR_GPU_MAX_TIMESTAMPS);

    if (pairing.depth > 0) {
        cir_gpu_report(gpu, "the frame ends inside a scope");
    }
    for (; pairing.depth > 0; pairing.depth--) {
        gpu->backend->end_scope(cir_gpu_last_list(gpu), CIR_GPU_UNTIMED);
    }
}
