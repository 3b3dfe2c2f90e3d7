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

        const bool is_on = cir_graph_pass_is_on(pass, schedule->switches);
        for (uint32_t j = 0; is_on && j < pass->use_count; j++) {
            const CirGraphUse *use = &pass->uses[j];
            if (cir_graph_access_writes(use->access)) {
                is_idle[i] &= has_contents[use->resource];
                has_contents[use->resource] = true;
            }
        }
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
            runs |= cir_graph_access_writes(use->access) && is_needed[use->resource];
        }

        runs &= cir_graph_pass_is_on(pass, schedule->switches) && !is_idle[i - 1];
        schedule->runs[i - 1] = runs;
        for (uint32_t j = 0; runs && j < pass->use_count; j++) {
            is_needed[pass->uses[j].resource] = true;
        }
    }
}

static CirGpuState state_for(const CirGraph *graph, const CirGraphPass *pass,
                             const CirGraphUse *use)
{
    const bool is_compute = pass->kind == CIR_PASS_COMPUTE;
    switch (use->access) {
    case CIR_GRAPH_READ:
        if (cir_graph_is_buffer(graph, use->resource)) {
            return is_compute ? CIR_GPU_STATE_STORAGE_COMPUTE : CIR_GPU_STATE_STORAGE_GRAPHICS;
        }
        return is_compute ? CIR_GPU_STATE_SAMPLED_COMPUTE : CIR_GPU_STATE_SAMPLED_GRAPHICS;
    case CIR_GRAPH_STORAGE:
        return CIR_GPU_STATE_STORAGE_COMPUTE;
    case CIR_GRAPH_COLOR:
        return CIR_GPU_STATE_COLOR_TARGET;
    default:
        return CIR_GPU_STATE_DEPTH_TARGET;
    }
}

static CirGpuLoad first_load(const CirGraph *graph, const CirGraphPass *pass,
                             const CirGraphUse *use)
{
    const CirGraphResource *resource = &graph->resources[use->resource];
    const bool is_hinted = resource->desc->hint_needs_clearing;
    const bool blends = pass->blend != CIR_SHADER_BLEND_NONE;

    if (!cir_graph_access_writes(use->access)) {
        return CIR_GPU_LOAD_KEEP;
    }
    // Blending and compute read what they write, and the last frame's contents are theirs to read.
    if (resource->is_kept) {
        const bool reads_too = blends || use->access == CIR_GRAPH_STORAGE;
        return is_hinted && !reads_too ? CIR_GPU_LOAD_CLEAR : CIR_GPU_LOAD_KEEP;
    }

    const bool covers_all =
        pass->kind != CIR_PASS_MESHES && !blends && pass->depth_test == CIR_COMPARE_NONE;
    return covers_all && !is_hinted ? CIR_GPU_LOAD_DONT_CARE : CIR_GPU_LOAD_CLEAR;
}

static uint32_t next_target(const CirGraphPass *pass, uint32_t from)
{
    while (from < pass->use_count && !cir_graph_access_is_target(pass->uses[from].access)) {
        from++;
    }
    return from;
}

static bool have_same_targets(const CirGraphPass *left, const CirGraphPass *right)
{
    uint32_t i = next_target(left, 0);
    uint32_t j = next_target(right, 0);
    while (i < left->use_count && j < right->use_count &&
           left->uses[i].resource == right->uses[j].resource) {
        i = next_target(left, i + 1);
        j = next_target(right, j + 1);
    }
    return left->kind != CIR_PASS_COMPUTE && right->kind != CIR_PASS_COMPUTE &&
           i == left->use_count && j == right->use_count;
}

// The latest use of a resource so far.
typedef struct Latest {
    CirStepUse *use;
    bool wrote;
} Latest;

static void plan_step(CirStep *step, const CirGraph *graph, Latest *latest_uses)
{
    const CirGraphPass *pass = graph->passes[step->pass];
    for (uint32_t i = 0; i < pass->use_count; i++) {
        const CirGraphUse *use = &pass->uses[i];
        Latest *latest = &latest_uses[use->resource];
        CirStepUse *planned = &step->uses[i];

        // Even a depth test writes: the end of its GPU pass stores the target.
        const bool writes = use->access != CIR_GRAPH_READ;
        *planned = (CirStepUse){
            .state = state_for(graph, pass, use),
            .is_first = latest->use == NULL,
            .store =
                outlives_frame(graph, use->resource) ? CIR_GPU_STORE_KEEP : CIR_GPU_STORE_DISCARD,
        };

        if (planned->is_first) {
            planned->needs_barrier = true;
            planned->load = first_load(graph, pass, use);
        } else {
            const bool stays_attached = step->continues && cir_graph_access_is_target(use->access);
            const bool is_hazard = writes || latest->wrote || latest->use->state != planned->state;
            planned->needs_barrier = is_hazard && !stays_attached;
            latest->use->store = CIR_GPU_STORE_KEEP;
        }
        *latest = (Latest){planned, writes};
    }
}

void cir_schedule_make(CirSchedule *schedule, const CirGraph *graph, CirSwitches switches)
{
    *schedule = (CirSchedule){switches, schedule->canvas_parts, schedule->steps};
    find_needed_passes(schedule, graph);

    Latest latest_uses[CIR_GRAPH_MAX_RESOURCES] = {{0}};
    const CirGraphPass *previous = NULL;
    for (uint32_t i = 0; i < graph->pass_count; i++) {
        if (schedule->runs[i]) {
            CirStep *step = &schedule->steps[schedule->step_count++];
            step->pass = i;
            step->continues = previous != NULL && have_same_targets(previous, graph->passes[i]);
            plan_step(step, graph, latest_uses);
            previous = graph->passes[i];
        }
    }
}
