#include "render/view/hooks.h"

#include "render/view/values.h"

const CirGraphPass *cir_view_pass(const CirViewCall *call, uint32_t pass)
{
    return call->hooks->viewport->graph->passes[call->first_pass + pass];
}

CirVec4 cir_view_setting(const CirViewCall *call, CirName name)
{
    const CirSetup *setup = call->hooks->setup;
    const CirMapValue *index = cir_map_find(&setup->settings_by_name, name);
    return index == NULL ? (CirVec4){{0}} : setup->rows[CIR_VIEW_ROW_COUNT + index->number];
}

void cir_view_skip(const CirViewCall *call, uint32_t pass)
{
    if (pass < call->pass_count) {
        call->hooks->viewport->schedule.skips[call->first_pass + pass] = true;
    }
}

void cir_view_skip_layers(const CirViewCall *call, uint32_t pass, uint32_t layers)
{
    if (pass < call->pass_count) {
        call->hooks->viewport->schedule.skipped_layers[call->first_pass + pass] |= layers;
    }
}

void cir_view_skip_all(const CirViewCall *call)
{
    for (uint32_t pass = 0; pass < call->pass_count; pass++) {
        cir_view_skip(call, pass);
    }
}

// NULL after reporting that the modifier declared no such use.
static const CirGraphUse *find_use(const CirViewCall *call, const CirWord *word, bool is_upload)
{
    for (uint32_t i = 0; i < call->pass_count; i++) {
        const CirGraphPass *pass = cir_view_pass(call, i);
        for (uint32_t j = 0; j < pass->use_count; j++) {
            const CirGraphUse *use = &pass->uses[j];
            if (use->word == word->name && (!is_upload || use->access == CIR_GRAPH_UPLOAD)) {
                return use;
            }
        }
    }

    cir_graph_fail(&call->device->diagnostics, call->hooks->viewport->graph, CIR_ERROR_UNKNOWN,
                   cir_view_pass(call, 0)->place,
                   "this modifier asks for \"%s\", which it did not give to cir_graph_use%s",
                   cir_name_text(word->name), is_upload ? " as CIR_GRAPH_UPLOAD" : "");
    return NULL;
}

static CirViewResource describe_use(const CirViewCall *call, const CirGraphUse *use)
{
    const CirGraph *graph = call->hooks->viewport->graph;
    const CirViewTargets *targets = call->hooks->targets;
    const CirGraphResource *resource = &graph->resources[use->resource];
    const CirGpuTextureDesc desc =
        cir_targets_describe(call->device, targets, graph, use->resource);

    CirViewResource result = {
        .width = cir_mip_side(desc.width, use->part.mip),
        .height = cir_mip_side(desc.height, use->part.mip),
        .layer_count = desc.layer_count,
        .mip_count = desc.mip_count,
        .texel_size = cir_pixel_format_info(desc.format)->block_bytes,
    };
    result.size = cir_graph_is_buffer(graph, use->resource)
                      ? resource->desc->size
                      : cir_pixel_image_size(desc.format, result.width, result.height);

    const CirStorage *storage = cir_targets_find(targets, graph, use->resource);
    const uint32_t part = use->part.mip * desc.layer_count + use->part.layer;
    result.has_contents = resource->is_kept && storage != NULL && storage->width == desc.width &&
                          storage->height == desc.height && storage->parts[part].has_contents &&
                          !storage->is_inherited;
    return result;
}

CirViewResource cir_view_resource(const CirViewCall *call, const CirWord *resource)
{
    const CirGraphUse *use = find_use(call, resource, false);
    return use == NULL ? (CirViewResource){0} : describe_use(call, use);
}

void *cir_view_upload(const CirViewCall *call, const CirWord *resource, size_t size)
{
    CirHooks *hooks = call->hooks;
    CirDevice *device = call->device;
    const CirGraphUse *use = find_use(call, resource, true);
    if (use == NULL) {
        return NULL;
    }

    const CirGraph *graph = hooks->viewport->graph;
    const size_t room = describe_use(call, use).size;
    if (cir_graph_is_buffer(graph, use->resource) ? size > room : size != room) {
        cir_graph_fail(&device->diagnostics, graph, CIR_ERROR_LIMIT, use->place,
                       "\"%s\" holds %zu bytes, but this modifier has %zu for it",
                       cir_name_text(resource->name), room, size);
        return NULL;
    }

    const CirGpuTransient memory = cir_gpu_transient(device->gpu, CIR_MAX(size, 1));
    if (size == 0) {
        return memory.memory;
    }

    CirHookUpload *upload =
        memory.memory == NULL ? NULL : CIR_ARRAY_PUSH(device->heap, hooks->uploads);
    if (upload == NULL) {
        cir_report_memory(&device->diagnostics);
        return NULL;
    }
    *upload = (CirHookUpload){use, {memory.range.buffer, memory.range.offset, size}};
    return memory.memory;
}

const CirGpuRange *cir_hooks_find_upload(const CirHooks *hooks, const CirGraphUse *use)
{
    for (size_t i = hooks->uploads.count; i > 0; i--) {
        if (hooks->uploads.items[i - 1].use == use) {
            return &hooks->uploads.items[i - 1].range;
        }
    }
    return NULL;
}

void cir_view_await(const CirViewCall *call, CirTask task, const CirError *error)
{
    CirHooks *hooks = call->hooks;
    hooks->tasks[hooks->task_count++] = (CirHookTask){task, error, cir_view_pass(call, 0)->place};
}

static void run_hook(CirHooks *hooks, const CirViewCall *view, uint32_t first_pass)
{
    const CirGraphPass *pass = hooks->viewport->graph->passes[first_pass];
    const CirModifierType *type = pass->hook;
    CirViewCall call = *view;
    call.modifier = pass->hook_modifier;
    call.hooks = hooks;
    call.first_pass = first_pass;
    call.pass_count = pass->hook_pass_count;

    if (type->state_size > 0) {
        CirTargets *owner = type->shares_state ? hooks->targets->shared : hooks->targets->kept;
        call.state = cir_targets_state(call.device, owner, type, call.modifier);
        if (call.state == NULL) {
            cir_report_memory(&call.device->diagnostics);
            cir_view_skip_all(&call);
            return;
        }
    }

    for (uint32_t i = 0; i < call.pass_count; i++) {
        hooks->states[first_pass + i] = call.state;
    }
    type->prepare(&call);
}

static bool lacks_uploads(const CirHooks *hooks, const CirGraphPass *pass)
{
    bool lacks = pass->kind == CIR_PASS_TRANSFER;
    for (uint32_t i = 0; lacks && i < pass->use_count; i++) {
        const CirGraphUse *use = &pass->uses[i];
        lacks = use->access == CIR_GRAPH_UPLOAD && cir_hooks_find_upload(hooks, use) == NULL;
    }
    return lacks;
}

void cir_hooks_run(CirHooks *hooks, const CirViewCall *view)
{
    const CirGraph *graph = hooks->viewport->graph;
    CirSchedule *schedule = &hooks->viewport->schedule;
    hooks->uploads.count = 0;
    hooks->task_count = 0;
    for (uint32_t i = 0; i < graph->pass_count; i++) {
        schedule->skips[i] = false;
        schedule->skipped_layers[i] = 0;
        hooks->states[i] = NULL;
    }

    for (uint32_t i = 0; i < graph->pass_count; i++) {
        const CirGraphPass *pass = graph->passes[i];
        if (pass->hook != NULL && view->scene != NULL &&
            cir_graph_pass_is_on(pass, schedule->switches)) {
            run_hook(hooks, view, i);
        }
        schedule->skips[i] |= lacks_uploads(hooks, pass);
    }

    for (uint32_t i = 0; i < hooks->task_count; i++) {
        const CirHookTask *task = &hooks->tasks[i];
        cir_jobs_wait(view->jobs, task->task);
        if (task->error->code != 0) {
            cir_graph_fail(&view->device->diagnostics, graph, task->error->code, task->place, "%s",
                           task->error->message);
        }
    }
}
