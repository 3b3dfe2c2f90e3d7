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

// Whether the list before this one has recorded the start of the step.
static bool is_resumed(const CirRecorder *recorder, uint32_t step)
{
    return step == recorder->first.step && recorder->first.draw > 0;
}

// Whether the list after this one is to record the rest of the step.
static bool is_suspended(const CirRecorder *recorder, uint32_t step)
{
    return step == recorder->end.step;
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
    const CirSchedule *schedule = &recorder->viewport->schedule;
    const uint32_t end = cir_schedule_end_of_run(schedule, step);
    CirGpuPassDesc desc = {0};

    while (schedule->steps[step].continues) {
        step--;
    }
    for (; step < end; step++) {
        describe_targets(recorder, step, layer, &desc);
    }
    return desc;
}

void cir_record_resume_target(CirGpuCommands *commands, CirGpuAttachment *target, bool is_color)
{
    target->load = CIR_GPU_LOAD_KEEP;
    if (!target->read_only || target->writes_stencil) {
        const CirGpuState depth_state =
            target->read_only ? CIR_GPU_STATE_DEPTH_READ : CIR_GPU_STATE_DEPTH_TARGET;
        const CirGpuState state = is_color ? CIR_GPU_STATE_COLOR_TARGET : depth_state;
        const CirGpuBarrier barrier = {target->texture, .before = state, .after = state,
                                       .part = {target->mip, 1, target->layer, 1}};
        cir_gpu_barriers(commands, &barrier, 1);
    }
}

// A run that is cut becomes a GPU pass in each list. Only the first clears, and only the last
// resolves or discards. Vulkan could suspend one pass instead, but Debian 12's validation layer
// refuses a list that both resumes and suspends.
static void begin_run(const CirRecorder *recorder, uint32_t step, uint32_t layer)
{
    CirGpuPassDesc desc = describe_run(recorder, step, layer);
    const bool is_unfinished =
        recorder->end.step < cir_schedule_end_of_run(&recorder->viewport->schedule, step);

    for (uint32_t i = 0; i <= desc.color_count; i++) {
        const bool is_color = i < desc.color_count;
        CirGpuAttachment *target = is_color ? &desc.colors[i] : &desc.depth;
        if (is_resumed(recorder, step) && target->texture.generation != 0) {
            cir_record_resume_target(recorder->commands, target, is_color);
        }
        if (is_unfinished) {
            target->store = CIR_GPU_STORE_KEEP;
            target->resolve = (CirGpuTexture){0};
        }
    }
    cir_gpu_begin_pass(recorder->commands, &desc);
}

// The pass may be running only to clear its target.
static void record_canvas(CirRecorder *recorder, const CirTechnique *technique,
                          const CirGraphPass *pass)
{
    const CirCanvasPart part = pass->canvas_part;
    if (technique == NULL || (recorder->viewport->schedule.canvas_parts >> part & 1) == 0) {
        return;
    }

    CirDeviceCanvas *canvas = recorder->canvas;
    for (uint32_t i = 0; i < canvas->batches.count; i++) {
        const CirCanvasBatch *batch = &canvas->batches.items[i];
        if (!cir_device_canvas_shows(canvas, batch, part, pass->canvas_layer)) {
            continue;
        }

        recorder->canvas_quads = batch->quads;
        recorder->canvas_image = cir_canvas_batch_image(recorder->device, canvas, batch);
        if (cir_recorder_bind(recorder, technique)) {
            cir_canvas_batch_draw(batch, technique, recorder->commands);
        }
    }
    if (part != CIR_CANVAS_SCREEN || canvas->is_last_view) {
        canvas->drawn_parts |= 1u << part;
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
        cir_recorder_draw_meshes(recorder, step);
    } else if (pass->draws_canvas) {
        record_canvas(recorder, technique, pass);
    } else if (pass->kind == CIR_PASS_TRANSFER && pass->record == NULL) {
        cir_record_transfer(recorder, pass);
    } else if (pass->kind == CIR_PASS_TRANSFER) {
        pass->record(&call);
    } else if (technique != NULL && cir_recorder_bind(recorder, technique)) {
        cir_gpu_bind_pipeline(recorder->commands, technique->pipelines[0]);
        pass->record(&call);
    }
}

static void record_step(CirRecorder *recorder, uint32_t step)
{
    const CirSchedule *schedule = &recorder->viewport->schedule;
    const CirGraphPass *pass = pass_of(recorder, step);
    const uint32_t end = cir_schedule_end_of_run(schedule, step);
    const bool resumes = is_resumed(recorder, step);
    const bool begins_run = !schedule->steps[step].continues && !resumes;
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
    const uint32_t skipped =
        layer_count > 1 ? schedule->skipped_layers[schedule->steps[step].pass] : 0;
    for (uint32_t layer = 0; layer < layer_count; layer++) {
        if (layer < 32 && (skipped >> layer & 1) != 0) {
            continue;
        }
        if (begins_run || resumes) {
            begin_run(recorder, step, layer);
        }
        enter_step(recorder, step, layer);
        record_contents(recorder, step);
        if (step + 1 == end || is_suspended(recorder, step)) {
            cir_gpu_end_pass(recorder->commands);
        }
    }
}

static CirName scope_of(const CirRecorder *recorder, uint32_t step)
{
    const CirLayer *layer = pass_of(recorder, step)->layer;
    return layer->profiling_scope != 0 ? layer->profiling_scope : layer->name.name;
}

static void copy_values(CirRecorder *recorder)
{
    CirUploads *uploads = recorder->uploads;
    memcpy(uploads->rows.items, recorder->setup->rows, uploads->rows.count * sizeof(CirVec4));
    recorder->values = (CirViewValues *)uploads->rows.items;
    recorder->values_key = 0;
    uploads->indices.heap = recorder->device->heap;
    cir_map_clear(&uploads->indices);
    uploads->ranges.count = 0;
}

static bool has_own_scope(const CirGraphPass *pass)
{
    return pass->kind != CIR_PASS_MESHES && pass->name != 0;
}

static void begin_scopes(const CirRecorder *recorder, uint32_t step)
{
    const CirName scope = scope_of(recorder, step);
    if (step == 0 || scope_of(recorder, step - 1) != scope) {
        cir_gpu_begin_scope(recorder->commands, cir_name_text(scope));
    }
    if (has_own_scope(pass_of(recorder, step))) {
        cir_gpu_begin_scope(recorder->commands, cir_name_text(pass_of(recorder, step)->name));
    }
    cir_gpu_begin_label(recorder->commands, cir_name_text(pass_of(recorder, step)->label));
}

static void end_scopes(const CirRecorder *recorder, uint32_t step)
{
    const bool is_last = step + 1 == recorder->viewport->schedule.step_count;
    cir_gpu_end_label(recorder->commands);
    if (has_own_scope(pass_of(recorder, step))) {
        cir_gpu_end_scope(recorder->commands);
    }
    if (is_last || scope_of(recorder, step + 1) != scope_of(recorder, step)) {
        cir_gpu_end_scope(recorder->commands);
    }
}

void cir_recorder_record(CirRecorder *recorder)
{
    copy_values(recorder);

    const uint32_t end = recorder->end.step + (recorder->end.draw > 0);
    for (uint32_t step = recorder->first.step; step < end; step++) {
        if (!is_resumed(recorder, step)) {
            begin_scopes(recorder, step);
        }
        record_step(recorder, step);
        if (!is_suspended(recorder, step)) {
            end_scopes(recorder, step);
        }
    }
}

bool cir_recorder_can_cut(const CirRecorder *recorder, uint32_t step)
{
    const CirGraphPass *pass = pass_of(recorder, step);
    return pass->kind == CIR_PASS_MESHES && !pass->has_sub_views &&
           main_target_of(recorder, step).layer_count == 1;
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

void cir_uploads_free(CirUploads *uploads, CirHeap *heap)
{
    CIR_ARRAY_FREE(heap, uploads->rows);
    cir_map_free(&uploads->indices);
    CIR_ARRAY_FREE(heap, uploads->ranges);
}
