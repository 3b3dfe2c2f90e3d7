// The crowd's tick, and its module.
#include "nav/crowd/crowd.h"

#include "cirrate/profiler.h"
#include "cirrate/variables.h"
#include "jobs/jobs.h"

enum {
    FEWEST_IN_A_JOB = 32
};

static const CirVariableDesc budget_variable = {
    .name = "crowd.search_budget",
    .doc = "The polygons that agents' searches for paths may look at in a tick, on average.",
    .initial = {&cir_type_uint, {.natural = 2000}},
    .min = 1,
    .max = 1e9,
    .is_state = true,
};

typedef void Step(CirCrowd *crowd, uint32_t index);

typedef struct StepJob {
    CirCrowd *crowd;
    Step *step;
} StepJob;

static void run_range(void *context, uint32_t begin, uint32_t end)
{
    const StepJob *job = context;
    for (uint32_t i = begin; i < end; i++) {
        if (job->crowd->movers.items[i].is_walking) {
            job->step(job->crowd, i);
        }
    }
}

static void run_step(CirContext *context, CirCrowd *crowd, Step *step)
{
    StepJob job = {crowd, step};
    cir_jobs_for(context->jobs, crowd->walkers.count, crowd->grain, run_range, &job);
}

CirPilot *cir_crowd_pilot(CirCrowd *crowd, uint32_t index)
{
    CirCrowdLane *lane = &crowd->lanes[index / crowd->grain];
    const CirCrowdMover *mover = &crowd->movers.items[index];
    if (lane->terrain != mover->terrain) {
        const CirTerrain *terrain = cir_crowd_terrain(crowd, mover);
        cir_pilot_use(lane->pilot, cir_nav_mesh_info(terrain->mesh)->detour, &terrain->costs);
        lane->terrain = mover->terrain;
    }
    return lane->pilot;
}

static bool prepare_lanes(CirCrowd *crowd, CirHeap *heap)
{
    const uint32_t count = crowd->walkers.count;
    crowd->grain = CIR_MAX((count + CIR_CROWD_LANES - 1) / CIR_CROWD_LANES, FEWEST_IN_A_JOB);

    for (uint32_t i = 0; i * crowd->grain < count; i++) {
        CirCrowdLane *lane = &crowd->lanes[i];
        lane->terrain = 0;
        lane->pilot = lane->pilot == NULL ? cir_pilot_create(heap) : lane->pilot;
        if (lane->pilot == NULL) {
            return false;
        }
    }
    return true;
}

static void find_paths(CirContext *context, CirCrowd *crowd)
{
    for (uint32_t i = 0; i < crowd->walkers.count; i++) {
        cir_crowd_orient(crowd, i);
    }
    cir_crowd_plan(crowd, cir_variable_get(context, budget_variable.name).as.natural);
}

static void look_and_steer(CirCrowd *crowd, uint32_t index)
{
    cir_crowd_find_neighbors(crowd, index);
    cir_crowd_steer(crowd, index);
}

static void give_way(CirCrowd *crowd, uint32_t index)
{
    cir_crowd_clear_jam(crowd, index);
    cir_crowd_avoid(crowd, index);
}

static bool move_all(CirContext *context, CirCrowd *crowd)
{
    if (!cir_crowd_fill_grid(crowd, context->heap)) {
        return false;
    }
    run_step(context, crowd, look_and_steer);
    run_step(context, crowd, give_way);
    if (!cir_crowd_separate(crowd, context->heap)) {
        return false;
    }

    run_step(context, crowd, cir_crowd_slide);
    for (uint32_t i = 0; i < crowd->walkers.count; i++) {
        cir_crowd_apply(crowd, context, i);
    }
    return true;
}

static void tick(CirContext *context, void *data, float seconds)
{
    (void)seconds;
    CirCrowd *crowd = data;
    const CirComponentArray agents = cir_component_array(context, &cir_agent_component);
    if (agents.count == 0) {
        crowd->walkers.count = 0;
        crowd->planner = (CirPlanner){0};
        return;
    }

    crowd->agents = agents.items;
    crowd->tick = cir_time_tick(context);
    if (!cir_crowd_match_walkers(crowd, context->heap, &agents) ||
        !prepare_lanes(crowd, context->heap) || !cir_crowd_gather(crowd, context)) {
        cir_call_fail_memory(context);
        return;
    }

    CIR_TIMED(context, "crowd.paths", find_paths(context, crowd));
    if (!move_all(context, crowd)) {
        cir_call_fail_memory(context);
    }
}

static void destroy(CirContext *context, void *data)
{
    CirCrowd *crowd = data;
    CirHeap *heap = context->heap;
    for (uint32_t i = 0; i < CIR_CROWD_LANES; i++) {
        cir_pilot_destroy(crowd->lanes[i].pilot, heap);
    }
    CIR_ARRAY_FREE(heap, crowd->walkers);
    CIR_ARRAY_FREE(heap, crowd->place_of_entity);
    CIR_ARRAY_FREE(heap, crowd->movers);
    CIR_ARRAY_FREE(heap, crowd->terrains);
    CIR_ARRAY_FREE(heap, crowd->contacts);
    CIR_ARRAY_FREE(heap, crowd->grid.bucket_starts);
    CIR_ARRAY_FREE(heap, crowd->grid.entries);
}

const CirSystem cir_crowd_system = {
    .name = "crowd",
    .size = sizeof(CirCrowd),
    .destroy = destroy,
    .tick = tick,
    .save = cir_crowd_save,
    .restore = cir_crowd_restore,
    .list = cir_crowd_list,
};

const CirModule cir_crowd_module = {
    .name = "crowd",
    .components = CIR_ALL(CirComponentType, &cir_agent_component),
    .systems = CIR_ALL(CirSystem, &cir_crowd_system),
    .services = CIR_ALL(CirService, &cir_crowd_debug_service),
    .variables = CIR_ALL(CirVariableDesc, &budget_variable),
    .apis = CIR_ALL(CirApi, &cir_agent_api),
};
