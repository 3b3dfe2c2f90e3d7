#include "render/view/plan.h"

#include <assert.h>

typedef struct Planner {
    CirViewPlan *plan;
    CirDevice *device;
    const CirViewportSetup *viewport;
    const CirViewTargets *targets;
} Planner;

// Some of a storage's parts. The counts are exact, and there may be no levels.
typedef struct Region {
    CirStorage *storage;
    CirGpuPart part;
} Region;

static uint32_t mips_of(const CirStorage *storage)
{
    return CIR_MAX(storage->mip_count, 1);
}

static uint32_t layers_of(const CirStorage *storage)
{
    return CIR_MAX(storage->layer_count, 1);
}

static Region region_of(CirStorage *storage, CirGpuPart part)
{
    part.mip_count = part.mip_count != 0 ? part.mip_count : mips_of(storage) - part.mip;
    part.layer_count = part.layer_count != 0 ? part.layer_count : layers_of(storage) - part.layer;
    assert(part.layer_count > 0);
    return (Region){storage, part};
}

static uint32_t part_count(Region region)
{
    return region.part.mip_count * region.part.layer_count;
}

static CirPartState *part_at(Region region, uint32_t index)
{
    const uint32_t mip = region.part.mip + index / region.part.layer_count;
    const uint32_t layer = region.part.layer + index % region.part.layer_count;
    return &region.storage->parts[mip * layers_of(region.storage) + layer];
}

static bool has_any_contents(Region region)
{
    bool has_contents = false;
    for (uint32_t i = 0; i < part_count(region); i++) {
        has_contents |= part_at(region, i)->has_contents;
    }
    return has_contents;
}

// The longest stretch from the part `first` that is all in one state and that one barrier can
// name: whole levels, or some layers of one.
static Region stretch_from(Region region, uint32_t first)
{
    const CirPartState *start = part_at(region, first);
    uint32_t count = 1;
    for (; first + count < part_count(region); count++) {
        const CirPartState *next = part_at(region, first + count);
        if (next->state != start->state || next->is_dirty != start->is_dirty ||
            next->has_contents != start->has_contents) {
            break;
        }
    }

    const uint32_t layers = region.part.layer_count;
    const uint32_t layer = first % layers;
    const bool has_whole_levels = layer == 0 && count >= layers;
    return (Region){
        region.storage,
        {
            .mip = region.part.mip + first / layers,
            .mip_count = has_whole_levels ? count / layers : 1,
            .layer = region.part.layer + layer,
            .layer_count = CIR_MIN(count, layers - layer),
        },
    };
}

static CirGpuBarrier change_state(Region stretch, CirGpuState state, bool discard)
{
    const CirStorage *storage = stretch.storage;
    const bool is_all = part_count(stretch) == mips_of(storage) * layers_of(storage);
    const CirGpuBarrier barrier = {
        .texture = storage->texture,
        .buffer = storage->buffer,
        .before = part_at(stretch, 0)->state,
        .after = state,
        .discard = discard,
        .part = is_all ? (CirGpuPart){0} : stretch.part,
    };

    for (uint32_t i = 0; i < part_count(stretch); i++) {
        *part_at(stretch, i) =
            (CirPartState){(uint8_t)state, .has_contents = true, .is_touched = true};
    }
    return barrier;
}

static void clear_what_is_empty(CirViewPlan *plan, Region region, CirVec4 value)
{
    for (uint32_t first = 0; first < part_count(region);) {
        const Region stretch = stretch_from(region, first);
        if (!part_at(stretch, 0)->has_contents) {
            plan->clears.items[plan->clears.count++] =
                (CirPlannedClear){change_state(stretch, CIR_GPU_STATE_COPY_TARGET, true), value};
        }
        first += part_count(stretch);
    }
}

static void add_barriers(CirViewPlan *plan, Region region, CirGpuState state, bool writes,
                         CirGpuLoad load)
{
    for (uint32_t first = 0; first < part_count(region);) {
        const Region stretch = stretch_from(region, first);
        const CirPartState *now = part_at(stretch, 0);
        if (writes || now->is_dirty || now->state != state) {
            plan->barriers.items[plan->barriers.count++] =
                change_state(stretch, state, load != CIR_GPU_LOAD_KEEP);
        }
        first += part_count(stretch);
    }
}

static bool covers_every_pixel(const Planner *planner, const CirStep *step)
{
    const CirGraphPass *pass = planner->viewport->graph->passes[step->pass];
    return cir_graph_pass_has_programs(pass) && pass->blend == CIR_SHADER_BLEND_NONE &&
           pass->depth_test == CIR_COMPARE_NONE && pass->stencil.test == CIR_COMPARE_NONE &&
           !planner->viewport->passes[step->pass].technique->link->may_leave_gaps;
}

// What is to be kept and has no contents is cleared by a command of its own.
static CirGpuLoad load_for(const Planner *planner, const CirStep *step, uint32_t index,
                           Region region)
{
    const CirGraph *graph = planner->viewport->graph;
    const CirGraphPass *pass = graph->passes[step->pass];
    const CirGraphUse *use = &pass->uses[index];
    const CirGraphResource *resource = &graph->resources[use->resource];
    const bool is_hinted = resource->desc->hint_needs_clearing;
    const bool is_compute = use->access == CIR_GRAPH_STORAGE;

    // Each view after the first draws over what the back buffer holds.
    if (use->resource == CIR_GRAPH_BACK_BUFFER) {
        return has_any_contents(region) ? CIR_GPU_LOAD_KEEP : CIR_GPU_LOAD_CLEAR;
    }
    if (use->access == CIR_GRAPH_UPLOAD && cir_graph_is_buffer(graph, use->resource)) {
        return resource->is_kept || is_hinted ? CIR_GPU_LOAD_KEEP : CIR_GPU_LOAD_DONT_CARE;
    }
    if (!cir_graph_access_writes(use->access) || pass->has_sub_views ||
        (pass->kind == CIR_PASS_TRANSFER && pass->record != NULL)) {
        return CIR_GPU_LOAD_KEEP;
    }
    if (pass->kind == CIR_PASS_TRANSFER || use->access == CIR_GRAPH_RESOLVE) {
        return CIR_GPU_LOAD_DONT_CARE;
    }

    // Blending and compute read what they write, and the last frame's contents are theirs to read.
    if (resource->is_kept) {
        const bool reads_too = is_compute || pass->blend != CIR_SHADER_BLEND_NONE;
        const bool clears = is_hinted && !reads_too && !part_at(region, 0)->is_touched;
        return clears ? CIR_GPU_LOAD_CLEAR : CIR_GPU_LOAD_KEEP;
    }
    if (has_any_contents(region)) {
        return CIR_GPU_LOAD_KEEP;
    }
    if (!is_hinted && covers_every_pixel(planner, step)) {
        return CIR_GPU_LOAD_DONT_CARE;
    }
    return is_compute ? CIR_GPU_LOAD_KEEP : CIR_GPU_LOAD_CLEAR;
}

static CirPlannedUse plan_blank(const Planner *planner, const CirGraphUse *use)
{
    const CirGraph *graph = planner->viewport->graph;
    if (cir_graph_is_buffer(graph, use->resource)) {
        return (CirPlannedUse){.buffer = cir_device_blank_buffer(planner->device)};
    }
    return (CirPlannedUse){
        .texture = cir_device_blank_texture(planner->device, cir_graph_use_shape(graph, use),
                                            cir_graph_use_class(graph, use)),
    };
}

static CirPlannedUse plan_use(const Planner *planner, const CirStep *step, uint32_t index)
{
    const CirGraph *graph = planner->viewport->graph;
    const CirGraphUse *use = &graph->passes[step->pass]->uses[index];
    CirStorage *storage = cir_targets_find(planner->targets, graph, use->resource);
    if (storage == NULL) {
        return plan_blank(planner, use);
    }

    const Region region = region_of(storage, use->part);
    const bool is_kept = graph->resources[use->resource].is_kept;
    if (!is_kept && cir_graph_use_accepts_blank(graph, use) && !has_any_contents(region)) {
        return plan_blank(planner, use);
    }

    const bool is_upload = use->access == CIR_GRAPH_UPLOAD;
    const CirGpuRange *upload =
        is_upload ? cir_hooks_find_upload(&planner->plan->hooks, use) : NULL;
    CirPlannedUse planned = {
        .texture = storage->texture,
        .buffer = storage->buffer,
        .part = use->part,
        .is_stencil = use->reads_stencil,
        .width = cir_mip_side(storage->width, use->part.mip),
        .height = cir_mip_side(storage->height, use->part.mip),
        .mip_count = region.part.mip_count,
        .layer_count = region.part.layer_count,
        .upload = upload == NULL ? (CirGpuRange){.size = 0} : *upload,
    };

    const bool is_attached = cir_graph_access_is_attached(use->access);
    if ((is_attached && step->continues) || use->access == CIR_GRAPH_SWAP ||
        (is_upload && upload == NULL)) {
        return planned;
    }

    planned.load = load_for(planner, step, index, region);
    if (planned.load == CIR_GPU_LOAD_KEEP) {
        clear_what_is_empty(planner->plan, region, cir_target_clear_value(graph, use->resource));
    }
    add_barriers(planner->plan, region, step->uses[index].state,
                 is_attached || cir_graph_access_writes(use->access), planned.load);
    return planned;
}

// What the step leaves behind it.
static void finish_step(const Planner *planner, const CirStep *step)
{
    const CirGraph *graph = planner->viewport->graph;
    const CirGraphPass *pass = graph->passes[step->pass];
    CirStorage *to_swap = NULL;

    for (uint32_t i = 0; i < pass->use_count; i++) {
        const CirGraphUse *use = &pass->uses[i];
        CirStorage *storage = cir_targets_find(planner->targets, graph, use->resource);
        if (use->access == CIR_GRAPH_SWAP) {
            if (to_swap != NULL) {
                const CirStorage other = *to_swap;
                *to_swap = *storage;
                *storage = other;
            }
            to_swap = to_swap == NULL ? storage : NULL;
            continue;
        }

        // Even a depth test writes: the end of its GPU pass stores the target.
        if (cir_graph_use_writes(use) || step->uses[i].state == CIR_GPU_STATE_DEPTH_TARGET) {
            const Region region = region_of(storage, use->part);
            storage->is_inherited &= !cir_graph_use_writes(use);
            for (uint32_t j = 0; j < part_count(region); j++) {
                CirPartState *part = part_at(region, j);
                part->is_dirty = use->access != CIR_GRAPH_MIPMAPS;
                part->state = part->is_dirty ? part->state : CIR_GPU_STATE_COPY_SOURCE;
            }
        }
    }
}

static void forget_last_view(const Planner *planner)
{
    const CirGraph *graph = planner->viewport->graph;
    for (uint32_t i = CIR_GRAPH_BACK_BUFFER + 1; i < graph->resource_count; i++) {
        CirStorage *storage = cir_targets_find(planner->targets, graph, i);
        for (uint32_t j = 0; storage != NULL && j < mips_of(storage) * layers_of(storage); j++) {
            CirPartState *part = &storage->parts[j];
            part->is_touched = false;
            part->has_contents &= graph->resources[i].is_kept;

            // From no state, a barrier waits for whatever had the memory before.
            if (storage->is_aliased) {
                *part = (CirPartState){0};
            }
        }
    }
}

// With room for the worst case, nothing can fail once states have begun to change.
static bool reserve(const Planner *planner)
{
    const CirGraph *graph = planner->viewport->graph;
    const CirSchedule *schedule = &planner->viewport->schedule;
    size_t uses = 0;
    size_t parts = 0;
    for (uint32_t i = 0; i < schedule->step_count; i++) {
        const CirGraphPass *pass = graph->passes[schedule->steps[i].pass];
        uses += pass->use_count;
        for (uint32_t j = 0; j < pass->use_count; j++) {
            CirStorage *storage = cir_targets_find(planner->targets, graph, pass->uses[j].resource);
            parts += storage == NULL ? 0 : part_count(region_of(storage, pass->uses[j].part));
        }
    }

    CirViewPlan *plan = planner->plan;
    CirHeap *heap = planner->device->heap;
    plan->uses.count = 0;
    plan->clears.count = 0;
    plan->barriers.count = 0;
    return CIR_ARRAY_RESERVE(heap, plan->uses, uses + 1) &&
           CIR_ARRAY_RESERVE(heap, plan->clears, parts + 1) &&
           CIR_ARRAY_RESERVE(heap, plan->barriers, parts + 1);
}

static CirPlannedStep ends_of_lists(const CirViewPlan *plan)
{
    return (CirPlannedStep){(uint32_t)plan->uses.count, (uint32_t)plan->clears.count,
                            (uint32_t)plan->barriers.count};
}

bool cir_view_plan_make(CirViewPlan *plan, CirDevice *device)
{
    const Planner planner = {plan, device, plan->hooks.viewport, plan->hooks.targets};
    const CirSchedule *schedule = &planner.viewport->schedule;
    if (!reserve(&planner)) {
        return cir_report_memory(&device->diagnostics);
    }
    forget_last_view(&planner);

    for (uint32_t first = 0; first < schedule->step_count;) {
        const uint32_t end = cir_schedule_end_of_run(schedule, first);
        for (uint32_t i = first; i < end; i++) {
            const CirStep *step = &schedule->steps[i];
            plan->steps[i] = ends_of_lists(plan);
            for (uint32_t j = 0; j < planner.viewport->graph->passes[step->pass]->use_count; j++) {
                plan->uses.items[plan->uses.count++] = plan_use(&planner, step, j);
            }
        }
        for (; first < end; first++) {
            finish_step(&planner, &schedule->steps[first]);
        }
    }
    plan->steps[schedule->step_count] = ends_of_lists(plan);
    return true;
}

void cir_view_plan_free(CirViewPlan *plan, CirHeap *heap)
{
    CIR_ARRAY_FREE(heap, plan->hooks.uploads);
    CIR_ARRAY_FREE(heap, plan->uses);
    CIR_ARRAY_FREE(heap, plan->clears);
    CIR_ARRAY_FREE(heap, plan->barriers);
}
