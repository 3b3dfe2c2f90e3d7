#include "render/view/recorder.h"

#include <string.h>

static const CirGraphPass *pass_of(const CirRecorder *recorder, uint32_t step)
{
    return recorder->viewport->graph->passes[recorder->viewport->schedule.steps[step].pass];
}

static const CirPlannedUse *uses_of(const CirRecorder *recorder, uint32_t step)
{
    return &recorder->plan->uses.items[recorder->plan->steps[step].first_use];
}

static void record_barriers(const CirRecorder *recorder, uint32_t first, uint32_t end)
{
    const CirViewPlan *plan = recorder->plan;
    const CirPlannedStep from = plan->steps[first];
    const CirPlannedStep to = plan->steps[end];

    for (uint32_t i = from.first_clear; i < to.first_clear; i++) {
        const CirGpuBarrier *barrier = &plan->clears.items[i].barrier;
        cir_gpu_barriers(recorder->commands, barrier, 1);
        cir_record_clear(recorder->commands, barrier->texture, barrier->buffer, barrier->part,
                         plan->clears.items[i].value);
    }
    cir_gpu_barriers(recorder->commands, &plan->barriers.items[from.first_barrier],
                     to.first_barrier - from.first_barrier);
}

// Adds what one step of a run says of its targets. The first gives the loads, and the last the
// rest.
static void describe_targets(const CirRecorder *recorder, uint32_t step, uint32_t layer,
                             CirGpuPassDesc *desc)
{
    const CirStep *scheduled = &recorder->viewport->schedule.steps[step];
    const CirGraphPass *pass = pass_of(recorder, step);
    const CirPlannedUse *uses = uses_of(recorder, step);
    CirGpuAttachment *attachment = &desc->depth;
    desc->color_count = 0;

    for (uint32_t i = 0; i < pass->use_count; i++) {
        const CirGraphUse *use = &pass->uses[i];
        if (use->access == CIR_GRAPH_RESOLVE) {
            attachment->resolve = uses[i].texture;
            attachment->resolve_mip = use->part.mip;
            attachment->resolve_layer = use->part.layer;
        }
        if (!cir_graph_access_is_attached(use->access)) {
            continue;
        }

        attachment =
            use->access == CIR_GRAPH_COLOR ? &desc->colors[desc->color_count++] : &desc->depth;
        const bool is_read_only = scheduled->uses[i].state == CIR_GPU_STATE_DEPTH_READ;
        *attachment = (CirGpuAttachment){
            .texture = uses[i].texture,
            .load = scheduled->continues ? attachment->load : uses[i].load,
            .store = scheduled->uses[i].store,
            .clear = cir_target_clear_value(recorder->viewport->graph, use->resource),
            .mip = use->part.mip,
            .layer = use->part.layer + layer,
            .read_only = is_read_only,
            .writes_stencil = is_read_only && (attachment->writes_stencil || use->writes_stencil),
        };
    }
}

static CirGpuPassDesc describe_run(const CirRecorder *recorder, uint32_t step, uint32_t layer)
{
    const uint32_t end = cir_schedule_end_of_run(&recorder->viewport->schedule, step);
    CirGpuPassDesc desc = {0};
    for (; step < end; step++) {
        describe_targets(recorder, step, layer, &desc);
    }
    return desc;
}

// The pass may be running only to clear its target.
static void record_canvas(CirRecorder *recorder, const CirTechnique *technique, CirCanvasPart part)
{
    if (technique == NULL || (recorder->viewport->schedule.canvas_parts >> part & 1) == 0) {
        return;
    }

    recorder->canvas_quads = recorder->canvas->quads[part];
    if (cir_recorder_bind(recorder, technique)) {
        cir_gpu_bind_pipeline(recorder->commands, technique->pipelines[0]);
        cir_device_canvas_draw(recorder->canvas, recorder->commands, part);
    }
}

// The first image that the step writes.
static CirPlannedUse main_target_of(const CirRecorder *recorder, uint32_t step)
{
    const CirGraphPass *pass = pass_of(recorder, step);
    const CirPlannedUse *uses = uses_of(recorder, step);
    for (uint32_t i = 0; i < pass->use_count; i++) {
        const CirGraphAccess access = pass->uses[i].access;
        const bool is_target = cir_graph_access_writes(access) || access == CIR_GRAPH_DEPTH_TEST;
        if (is_target && uses[i].texture.generation != 0) {
            return uses[i];
        }
    }
    return (CirPlannedUse){.width = 1, .height = 1, .layer_count = 1};
}

static void enter_step(CirRecorder *recorder, uint32_t step, uint32_t layer)
{
    const CirPlannedUse target = main_target_of(recorder, step);
    const CirStencil *stencil = &pass_of(recorder, step)->stencil;
    recorder->uses = uses_of(recorder, step);
    recorder->values->target_size[0] = (CirVec4){{(float)target.width, (float)target.height}};
    recorder->values->target_mip[0].x = (float)target.part.mip;
    recorder->values->target_layer[0].x = (float)(target.part.layer + layer);
    cir_gpu_set_stencil_reference(recorder->commands, stencil->reference);
}

static void record_contents(CirRecorder *recorder, uint32_t step)
{
    const uint32_t index = recorder->viewport->schedule.steps[step].pass;
    const CirGraphPass *pass = pass_of(recorder, step);
    const CirTechnique *technique = recorder->viewport->passes[index].technique;
    const CirPlannedUse target = main_target_of(recorder, step);
    const CirPassCall call = {
        .commands = recorder->commands,
        .modifier = pass->modifier,
        .state = recorder->plan->hooks.states[index],
        .width = target.width,
        .height = target.height,
        .layer_count = target.layer_count,
        .workgroup_size = technique == NULL ? NULL : technique->link->workgroup_size,
        .uses = recorder->uses,
        .technique = technique,
    };

    if (pass->kind == CIR_PASS_MESHES) {
        cir_recorder_draw_meshes(recorder, index);
    } else if (pass->draws_canvas) {
        record_canvas(recorder, technique, pass->canvas_part);
    } else if (pass->kind == CIR_PASS_TRANSFER && pass->record == NULL) {
        cir_record_transfer(recorder, pass);
    } else if (pass->kind == CIR_PASS_TRANSFER) {
        pass->record(&call);
    } else if (cir_recorder_bind(recorder, technique)) {
        cir_gpu_bind_pipeline(recorder->commands, technique->pipelines[0]);
        pass->record(&call);
    }
}

static void record_step(CirRecorder *recorder, uint32_t step)
{
    const CirSchedule *schedule = &recorder->viewport->schedule;
    const CirGraphPass *pass = pass_of(recorder, step);
    const uint32_t end = cir_schedule_end_of_run(schedule, step);
    const bool begins_run = !schedule->steps[step].continues;
    if (begins_run) {
        record_barriers(recorder, step, end);
    }

    if (pass->kind == CIR_PASS_COMPUTE || pass->kind == CIR_PASS_TRANSFER) {
        enter_step(recorder, step, 0);
        record_contents(recorder, step);
        return;
    }
    if (pass->has_sub_views) {
        const CirGpuPassDesc desc = describe_run(recorder, step, 0);
        enter_step(recorder, step, 0);
        cir_recorder_draw_sub_views(recorder, schedule->steps[step].pass, &desc);
        return;
    }

    // A step with several layers is a run by itself.
    const uint32_t layer_count = main_target_of(recorder, step).layer_count;
    for (uint32_t layer = 0; layer < layer_count; layer++) {
        if (begins_run) {
            const CirGpuPassDesc desc = describe_run(recorder, step, layer);
            cir_gpu_begin_pass(recorder->commands, &desc);
        }
        enter_step(recorder, step, layer);
        record_contents(recorder, step);
        if (step + 1 == end) {
            cir_gpu_end_pass(recorder->commands);
        }
    }
}

static CirName scope_of(const CirRecorder *recorder, uint32_t step)
{
    const CirLayer *layer = pass_of(recorder, step)->layer;
    return layer->profiling_scope != 0 ? layer->profiling_scope : layer->name.name;
}

static bool copy_values(CirRecorder *recorder)
{
    CirUploads *uploads = recorder->uploads;
    const size_t count = CIR_VIEW_ROW_COUNT + recorder->setup->config->settings.count;
    if (!CIR_ARRAY_RESERVE(recorder->device->heap, uploads->rows, count)) {
        return false;
    }

    memcpy(uploads->rows.items, recorder->setup->rows, count * sizeof(CirVec4));
    recorder->values = (CirViewValues *)uploads->rows.items;
    recorder->values_key = 0;
    uploads->indices.heap = recorder->device->heap;
    cir_map_clear(&uploads->indices);
    uploads->ranges.count = 0;
    return true;
}

void cir_recorder_record(CirRecorder *recorder, uint32_t first, uint32_t end)
{
    const CirSchedule *schedule = &recorder->viewport->schedule;
    CirGpuCommands *commands = recorder->commands;
    const bool has_values =
        copy_values(recorder) || cir_report_memory(&recorder->device->diagnostics);

    for (uint32_t i = first; i < end; i++) {
        const CirGraphPass *pass = pass_of(recorder, i);
        const CirName scope = scope_of(recorder, i);
        const bool has_own_scope = pass->kind != CIR_PASS_MESHES && pass->name != 0;

        if (i == 0 || scope_of(recorder, i - 1) != scope) {
            cir_gpu_begin_scope(commands, cir_name_text(scope));
        }
        if (has_own_scope) {
            cir_gpu_begin_scope(commands, cir_name_text(pass->name));
        }

        // The plan's changes of state must be made, even if nothing can be drawn.
        if (has_values) {
            record_step(recorder, i);
        } else {
            record_barriers(recorder, i, i + 1);
        }

        if (has_own_scope) {
            cir_gpu_end_scope(commands);
        }
        if (i + 1 == schedule->step_count || scope_of(recorder, i + 1) != scope) {
            cir_gpu_end_scope(commands);
        }
    }
}

bool cir_recorder_prepare(CirRecorder *recorder, const CirViewCall *view)
{
    CirViewportSetup *viewport = recorder->viewport;
    CirHooks *hooks = &recorder->plan->hooks;
    hooks->setup = recorder->setup;
    hooks->viewport = viewport;
    hooks->targets = &recorder->targets;
    cir_hooks_run(hooks, view);

    cir_schedule_make(&viewport->schedule, viewport->graph, viewport->schedule.switches);
    return cir_targets_prepare(recorder->device, &recorder->targets, viewport->graph,
                               &viewport->schedule);
}

void cir_recorder_run(CirRecorder *recorder)
{
    if (cir_view_plan_make(recorder->plan, recorder->device)) {
        cir_recorder_record(recorder, 0, recorder->viewport->schedule.step_count);
    }
}

void cir_uploads_free(CirUploads *uploads, CirHeap *heap)
{
    CIR_ARRAY_FREE(heap, uploads->rows);
    cir_map_free(&uploads->indices);
    CIR_ARRAY_FREE(heap, uploads->ranges);
}
