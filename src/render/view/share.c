// Shares the recording of a view among jobs, each with a list of commands and about as many draws.
#include "render/view/recorder.h"

enum {
    // With fewer, a list would cost more to begin, hand over and submit than its job could save.
    LEAST_DRAWS_IN_A_LIST = 256
};

static uint32_t count_step_draws(const CirRecorder *recorder, uint32_t step)
{
    const uint32_t pass = recorder->viewport->schedule.steps[step].pass;
    const CirGraphPass *source = recorder->viewport->graph->passes[pass];
    if (source->kind != CIR_PASS_MESHES) {
        return 0;
    }
    if (!source->has_sub_views) {
        return recorder->meshes->batches.passes[pass].count;
    }

    uint32_t count = 0;
    const CirSubViews *sub_views = &recorder->meshes->sub_views;
    for (uint32_t i = 0; i < sub_views->count; i++) {
        const CirSubViewDraws *draws = &sub_views->items.items[i];
        if (draws->pass == pass && draws->batches.instance_count > 0) {
            count += draws->batches.passes[pass].count;
        }
    }
    return count;
}

// The cut that is nearest to having `wanted` draws before it.
static CirCut find_cut(const CirRecorder *recorder, const uint32_t *step_draws, uint32_t wanted)
{
    uint32_t step = 0;
    for (; wanted >= step_draws[step]; step++) {
        wanted -= step_draws[step];
    }
    if (step_draws[step] > 1 && cir_recorder_can_cut(recorder, step)) {
        return (CirCut){step, CIR_MAX(wanted, 1)};
    }

    const CirSchedule *schedule = &recorder->viewport->schedule;
    const bool is_before = wanted < step_draws[step] / 2 && !schedule->steps[step].continues;
    return (CirCut){is_before ? step : cir_schedule_end_of_run(schedule, step)};
}

static bool comes_before(CirCut left, CirCut right)
{
    return left.step < right.step || (left.step == right.step && left.draw < right.draw);
}

// Gives what follows the cut to a copy of `last`. False if the frame can have no more lists.
static bool split(CirRecorder *last, CirCut cut, CirRecorder *next)
{
    *next = *last;
    next->first = cut;
    next->uploads++;
    next->commands = cir_gpu_add_commands(last->device->gpu, NULL);
    if (next->commands != NULL) {
        last->end = cut;
    }
    return next->commands != NULL;
}

// The first of `parts` has the whole view. Gives how many there are.
static uint32_t divide(CirRecorder *parts, uint32_t most_parts)
{
    uint32_t step_draws[CIR_GRAPH_MAX_PASSES] = {0};
    uint64_t total = 0;
    for (uint32_t step = 0; step < parts->end.step; step++) {
        step_draws[step] = count_step_draws(parts, step);
        total += step_draws[step];
    }

    const uint32_t share_count = (uint32_t)CIR_MIN(total / LEAST_DRAWS_IN_A_LIST, most_parts);
    uint32_t count = 1;
    for (uint32_t i = 1; i < share_count; i++) {
        CirRecorder *last = &parts[count - 1];
        const CirCut cut = find_cut(last, step_draws, (uint32_t)(total * i / share_count));
        if (comes_before(last->first, cut) && comes_before(cut, last->end)) {
            count += split(last, cut, &parts[count]);
        }
    }
    return count;
}

// Done before planning, since every step of a plan must be recorded.
static bool make_room(const CirRecorder *recorder, uint32_t part_count)
{
    const size_t row_count = CIR_VIEW_ROW_COUNT + recorder->setup->config->settings.count;
    for (uint32_t i = 0; i < part_count; i++) {
        if (!CIR_ARRAY_RESIZE(recorder->device->heap, recorder->uploads[i].rows, row_count)) {
            return cir_report_memory(&recorder->device->diagnostics);
        }
    }
    return true;
}

static void record_parts(void *context, uint32_t begin, uint32_t end)
{
    CirRecorder *parts = context;
    for (uint32_t i = begin; i < end; i++) {
        cir_recorder_record(&parts[i]);
    }
}

void cir_recorder_run(CirRecorder *recorder)
{
    CirJobs *jobs = recorder->jobs;
    const uint32_t most_parts = CIR_MIN(cir_jobs_worker_count(jobs), CIR_VIEW_MAX_LISTS);
    if (!make_room(recorder, most_parts) || !cir_view_plan_make(recorder->plan, recorder->device)) {
        return;
    }

    CirRecorder parts[CIR_VIEW_MAX_LISTS];
    parts[0] = *recorder;
    parts[0].end = (CirCut){recorder->viewport->schedule.step_count};
    const uint32_t count = divide(parts, most_parts);
    if (count == 1) {
        cir_recorder_record(parts);
    } else {
        const CirTaskDesc task = {record_parts, parts, count, .name = "record list"};
        cir_jobs_wait(jobs, cir_jobs_add(jobs, &task));
    }

    recorder->commands = parts[count - 1].commands;
    for (uint32_t i = 0; i < count; i++) {
        if (parts[i].lacks_memory) {
            cir_report_memory(&recorder->device->diagnostics);
        }
    }
}
