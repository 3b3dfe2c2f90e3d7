#include "render/graph/schedule.h"

static bool outlives_frame(const CirGraph *graph, uint32_t resource)
{
    return resource == CIR_GRAPH_BACK_BUFFER || graph->resources[resource].is_kept;
}

// A canvas pass with nothing to draw must still run if it is what clears its target.
static void find_idle_passes(const CirSchedule *schedule, const CirGraph *graph, bool *is_idle)
{
    bool has_contents[CIR_GRAPH_MAX_RESOURCES] = {[CIR_GRAPH_BACK_BUFFER] = true};
    for (uint32_t i = 0; i < graph->pass_count; i++) {
        const CirGraphPass *pass = graph->passes[i];
        is_idle[i] = pass->draws_canvas && (schedule->canvas_parts >> pass->canvas_part & 1) == 0;

        const bool is_on = cir_graph_pass_is_on(pass, schedule->switches) && !schedule->skips[i];
        for (uint32_t j = 0; is_on && j < pass->use_count; j++) {
            const CirGraphUse *use = &pass->uses[j];
            if (cir_graph_access_writes(use->access)) {
                is_idle[i] &= has_contents[use->resource];
                has_contents[use->resource] = true;
            }
        }
        is_idle[i] |= !is_on;
    }
}

// Walks backwards from what outlives the frame. A pass may leave pixels as they were, so one that
// runs needs the earlier contents of all that it touches.
static void find_needed_passes(CirSchedule *schedule, const CirGraph *graph)
{
    bool is_idle[CIR_GRAPH_MAX_PASSES];
    find_idle_passes(schedule, graph, is_idle);

    bool is_needed[CIR_GRAPH_MAX_RESOURCES];
    for (uint32_t i = 0; i < graph->resource_count; i++) {
        is_needed[i] = outlives_frame(graph, i);
    }

    for (uint32_t i = graph->pass_count; i > 0; i--) {
        const CirGraphPass *pass = graph->passes[i - 1];
        bool runs = false;
        for (uint32_t j = 0; j < pass->use_count; j++) {
            const CirGraphUse *use = &pass->uses[j];
            runs |= cir_graph_use_writes(use) && is_needed[use->resource];
        }

        runs &= !is_idle[i - 1];
        schedule->runs[i - 1] = runs;
        for (uint32_t j = 0; runs && j < pass->use_count; j++) {
            is_needed[pass->uses[j].resource] = true;
        }
    }
}

// Whether the pass both tests and samples the depth that this use names.
static bool is_shared_depth(const CirGraphPass *pass, const CirGraphUse *use)
{
    bool is_tested = false;
    bool is_sampled = false;
    for (uint32_t i = 0; i < pass->use_count; i++) {
        const CirGraphUse *other = &pass->uses[i];
        if (cir_graph_uses_overlap(use, other)) {
            is_tested |= other->access == CIR_GRAPH_DEPTH_TEST;
            is_sampled |= other->access == CIR_GRAPH_READ;
        }
    }
    return is_tested && is_sampled;
}

static CirGpuState state_for(const CirGraph *graph, const CirGraphPass *pass,
                             const CirGraphUse *use)
{
    const bool is_compute = pass->kind == CIR_PASS_COMPUTE;
    const bool is_depth = cir_graph_pixel_class(graph, use->resource) == CIR_PIXEL_CLASS_DEPTH;
    if (is_depth && is_shared_depth(pass, use)) {
        return CIR_GPU_STATE_DEPTH_READ;
    }
    if (cir_graph_access_is_target(use->access)) {
        return is_depth ? CIR_GPU_STATE_DEPTH_TARGET : CIR_GPU_STATE_COLOR_TARGET;
    }

    switch (use->access) {
    case CIR_GRAPH_READ:
        if (cir_graph_is_buffer(graph, use->resource)) {
            return is_compute ? CIR_GPU_STATE_STORAGE_COMPUTE : CIR_GPU_STATE_STORAGE_GRAPHICS;
        }
        return is_compute ? CIR_GPU_STATE_SAMPLED_COMPUTE : CIR_GPU_STATE_SAMPLED_GRAPHICS;
    case CIR_GRAPH_STORAGE:
        return CIR_GPU_STATE_STORAGE_COMPUTE;
    case CIR_GRAPH_COPY_SOURCE:
        return CIR_GPU_STATE_COPY_SOURCE;
    default:
        return CIR_GPU_STATE_COPY_TARGET;
    }
}

static uint32_t next_target(const CirGraphPass *pass, uint32_t from)
{
    while (from < pass->use_count && !cir_graph_access_is_attached(pass->uses[from].access)) {
        from++;
    }
    return from;
}

static bool have_same_targets(const CirGraph *graph, const CirStep *before, const CirStep *step)
{
    const CirGraphPass *left = graph->passes[before->pass];
    const CirGraphPass *right = graph->passes[step->pass];
    uint32_t i = next_target(left, 0);
    uint32_t j = next_target(right, 0);
    const bool has_targets = i < left->use_count;

    while (i < left->use_count && j < right->use_count &&
           cir_graph_uses_overlap(&left->uses[i], &right->uses[j]) &&
           cir_graph_use_layers(graph, &left->uses[i]) == 1 &&
           cir_graph_use_layers(graph, &right->uses[j]) == 1 &&
           before->uses[i].state == step->uses[j].state) {
        i = next_target(left, i + 1);
        j = next_target(right, j + 1);
    }
    return has_targets && i == left->use_count && j == right->use_count;
}

// A resolve happens when its GPU pass ends, and no step before it there may use its target.
static bool is_parted_by_resolve(const CirGraphPass *earlier, const CirGraphPass *pass)
{
    bool is_parted = false;
    for (uint32_t i = 0; i < earlier->use_count; i++) {
        is_parted |= earlier->uses[i].access == CIR_GRAPH_RESOLVE;
        for (uint32_t j = 0; j < pass->use_count; j++) {
            is_parted |= pass->uses[j].access == CIR_GRAPH_RESOLVE &&
                         pass->uses[j].resource == earlier->uses[i].resource;
        }
    }
    return is_parted;
}

static bool can_continue(const CirGraph *graph, const CirStep *step)
{
    const CirGraphPass *pass = graph->passes[step->pass];
    bool continues = !pass->has_sub_views && !graph->passes[step[-1].pass]->has_sub_views &&
                     have_same_targets(graph, step - 1, step);

    for (const CirStep *earlier = step - 1; continues; earlier--) {
        continues = !is_parted_by_resolve(graph->passes[earlier->pass], pass);
        if (!earlier->continues) {
            break;
        }
    }
    return continues;
}

static void find_stores(CirSchedule *schedule, const CirGraph *graph)
{
    bool is_used_later[CIR_GRAPH_MAX_RESOURCES] = {false};
    for (uint32_t i = schedule->step_count; i > 0; i--) {
        CirStep *step = &schedule->steps[i - 1];
        const CirGraphPass *pass = graph->passes[step->pass];
        for (uint32_t j = 0; j < pass->use_count; j++) {
            const uint32_t resource = pass->uses[j].resource;
            const bool is_stored = is_used_later[resource] || outlives_frame(graph, resource) ||
                                   step->uses[j].state == CIR_GPU_STATE_DEPTH_READ;
            step->uses[j].store = is_stored ? CIR_GPU_STORE_KEEP : CIR_GPU_STORE_DISCARD;
        }
        for (uint32_t j = 0; j < pass->use_count; j++) {
            is_used_later[pass->uses[j].resource] = true;
        }
    }
}

void cir_schedule_make(CirSchedule *schedule, const CirGraph *graph, CirSwitches switches)
{
    schedule->switches = switches;
    schedule->step_count = 0;
    find_needed_passes(schedule, graph);

    for (uint32_t i = 0; i < graph->pass_count; i++) {
        if (!schedule->runs[i]) {
            continue;
        }

        const CirGraphPass *pass = graph->passes[i];
        CirStep *step = &schedule->steps[schedule->step_count++];
        step->pass = i;
        for (uint32_t j = 0; j < pass->use_count; j++) {
            step->uses[j].state = state_for(graph, pass, &pass->uses[j]);
        }
        step->continues = step != schedule->steps && can_continue(graph, step);
    }
    find_stores(schedule, graph);
}

uint32_t cir_schedule_end_of_run(const CirSchedule *schedule, uint32_t step)
{
    uint32_t end = step + 1;
    while (end < schedule->step_count && schedule->steps[end].continues) {
        end++;
    }
    return end;
}
