#include "render/view/recorder.h"

static const CirGraphPass *pass_of(const CirRecorder *recorder, const CirStep *step)
{
    return recorder->viewport->graph->passes[step->pass];
}

// The schedule's choice, amended by what it cannot know.
static CirGpuLoad load_of(const CirRecorder *recorder, const CirStep *step, uint32_t use)
{
    // Each view after the first draws over what the back buffer holds.
    if (pass_of(recorder, step)->uses[use].resource == CIR_GRAPH_BACK_BUFFER &&
        recorder->back_buffer->state != CIR_GPU_STATE_NONE) {
        return CIR_GPU_LOAD_KEEP;
    }

    const CirGpuLoad load = step->uses[use].load;
    const CirTechnique *technique = recorder->viewport->passes[step->pass].technique;
    return load == CIR_GPU_LOAD_DONT_CARE && technique->link->may_leave_gaps ? CIR_GPU_LOAD_CLEAR
                                                                             : load;
}

static void record_barriers(CirRecorder *recorder, const CirStep *step)
{
    const CirGraphPass *pass = pass_of(recorder, step);
    CirGpuBarrier barriers[CIR_GRAPH_MAX_USES];
    uint32_t count = 0;

    for (uint32_t i = 0; i < pass->use_count; i++) {
        const CirGraphUse *use = &pass->uses[i];
        const CirStepUse *planned = &step->uses[i];
        if (!planned->needs_barrier) {
            continue;
        }

        CirStorage *storage = cir_recorder_storage(recorder, use->resource);
        CirGpuLoad load = load_of(recorder, step, i);
        if (use->access == CIR_GRAPH_STORAGE && load == CIR_GPU_LOAD_CLEAR) {
            cir_storage_clear(storage, recorder->commands, (CirVec4){{0}});
            load = CIR_GPU_LOAD_KEEP;
        }
        barriers[count++] =
            cir_storage_change_state(storage, planned->state, load != CIR_GPU_LOAD_KEEP);
    }
    cir_gpu_barriers(recorder->commands, barriers, count);
}

static CirGpuStore store_of(const CirRecorder *recorder, const CirStep *step, uint32_t resource)
{
    const CirGraphUse *uses = pass_of(recorder, step)->uses;
    uint32_t index = 0;
    while (uses[index].resource != resource) {
        index++;
    }
    return step->uses[index].store;
}

// A run of steps with the same targets loads as its first does, and stores as its last does.
static CirGpuPassDesc describe_run(const CirRecorder *recorder, const CirStep *first,
                                   const CirStep *last)
{
    const CirGraphPass *pass = pass_of(recorder, first);
    CirGpuPassDesc desc = {0};
    for (uint32_t i = 0; i < pass->use_count; i++) {
        const CirGraphUse *use = &pass->uses[i];
        if (!cir_graph_access_is_target(use->access)) {
            continue;
        }

        CirGpuAttachment *attachment =
            use->access == CIR_GRAPH_COLOR ? &desc.colors[desc.color_count++] : &desc.depth;
        *attachment = (CirGpuAttachment){
            .texture = cir_recorder_storage(recorder, use->resource)->texture,
            .load = load_of(recorder, first, i),
            .store = store_of(recorder, last, use->resource),
            .clear = cir_target_clear_value(recorder->viewport->graph, use->resource),
        };
    }
    return desc;
}

// The pass may be running only to clear its target.
static void record_canvas(CirRecorder *recorder, const CirStep *step)
{
    const CirTechnique *technique = recorder->viewport->passes[step->pass].technique;
    const CirCanvasPart part = pass_of(recorder, step)->canvas_part;
    if (technique == NULL || (recorder->viewport->schedule.canvas_parts >> part & 1) == 0) {
        return;
    }

    recorder->canvas_quads = recorder->canvas->quads[part];
    if (cir_recorder_bind(recorder, technique)) {
        cir_gpu_bind_pipeline(recorder->commands, technique->pipelines[0]);
        cir_device_canvas_draw(recorder->canvas, recorder->commands, part);
    }
}

static void record_step(CirRecorder *recorder, const CirStep *step)
{
    const CirGraphPass *pass = pass_of(recorder, step);
    CirPassCall call = {recorder->commands, pass->modifier, .width = 1, .height = 1};
    for (uint32_t i = pass->use_count; i > 0; i--) {
        const CirGraphUse *use = &pass->uses[i - 1];
        const CirStorage *storage = cir_recorder_storage(recorder, use->resource);
        if (use->access != CIR_GRAPH_READ && storage->texture.generation != 0) {
            call.width = storage->width;
            call.height = storage->height;
        }
    }
    CirViewValues *values = (CirViewValues *)recorder->setup->rows;
    values->target_size[0] = (CirVec4){{(float)call.width, (float)call.height}};

    if (pass->kind == CIR_PASS_MESHES) {
        cir_recorder_draw_meshes(recorder, step->pass);
        return;
    }
    if (pass->draws_canvas) {
        record_canvas(recorder, step);
        return;
    }

    const CirTechnique *technique = recorder->viewport->passes[step->pass].technique;
    call.workgroup_size = technique->link->workgroup_size;
    if (cir_recorder_bind(recorder, technique)) {
        cir_gpu_bind_pipeline(recorder->commands, technique->pipelines[0]);
        pass->record(&call);
    }
}

static CirName scope_of(const CirGraphPass *pass)
{
    return pass->layer->profiling_scope != 0 ? pass->layer->profiling_scope
                                             : pass->layer->name.name;
}

static const CirStep *last_of_run(const CirSchedule *schedule, const CirStep *step)
{
    while (step + 1 < schedule->steps + schedule->step_count && step[1].continues) {
        step++;
    }
    return step;
}

static void begin_run(CirRecorder *recorder, const CirStep *first, const CirStep *last)
{
    // Described first, since the barriers change the state that says whether a view came before.
    const CirGpuPassDesc desc = describe_run(recorder, first, last);
    for (const CirStep *step = first; step <= last; step++) {
        record_barriers(recorder, step);
    }
    if (pass_of(recorder, first)->kind != CIR_PASS_COMPUTE) {
        cir_gpu_begin_pass(recorder->commands, &desc);
    }
}

void cir_recorder_run(CirRecorder *recorder)
{
    const CirSchedule *schedule = &recorder->viewport->schedule;
    CirGpuCommands *commands = recorder->commands;
    cir_map_clear(&recorder->uploads->indices);
    recorder->uploads->ranges.count = 0;

    for (uint32_t i = 0; i < schedule->step_count; i++) {
        const CirStep *step = &schedule->steps[i];
        const CirStep *last = last_of_run(schedule, step);
        const CirGraphPass *pass = pass_of(recorder, step);
        const CirName scope = scope_of(pass);
        const bool has_own_scope = pass->kind != CIR_PASS_MESHES && pass->name != 0;

        if (i == 0 || scope_of(pass_of(recorder, step - 1)) != scope) {
            cir_gpu_begin_scope(commands, cir_name_text(scope));
        }
        if (has_own_scope) {
            cir_gpu_begin_scope(commands, cir_name_text(pass->name));
        }
        if (!step->continues) {
            begin_run(recorder, step, last);
        }

        record_step(recorder, step);

        if (step == last && pass->kind != CIR_PASS_COMPUTE) {
            cir_gpu_end_pass(commands);
        }
        if (has_own_scope) {
            cir_gpu_end_scope(commands);
        }
        if (i + 1 == schedule->step_count || scope_of(pass_of(recorder, step + 1)) != scope) {
            cir_gpu_end_scope(commands);
        }
    }
}
