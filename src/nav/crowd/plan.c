// Searches for paths, within a budget of polygons, which is the same on every machine.
//
// A search that is half done could not be saved, so each runs to its end. What it takes beyond the
// budget is owed, and later ticks pay that off before they search again.
#include "nav/crowd/crowd.h"

#include "nav/crowd/flat.h"

#include <cglm/struct.h>

enum {
    WORK_TO_LOCATE = 16,
    WORK_TO_LOCATE_AFAR = 256,
};

// Gives the work done.
static uint32_t locate_goal(const CirTerrain *terrain, const CirCrowdMover *mover, CirNavSpot *spot)
{
    const float reach = CIR_MAX(mover->height, 2) + 2 * mover->disc.radius;
    *spot = cir_nav_mesh_locate(terrain->mesh, &terrain->costs, mover->goal, reach);
    if (spot->polygon != 0) {
        return WORK_TO_LOCATE;
    }

    *spot = cir_nav_mesh_locate(terrain->mesh, &terrain->costs, mover->goal, INFINITY);
    return WORK_TO_LOCATE_AFAR;
}

static void note_result(CirMember member, bool is_partial)
{
    CirAgent *agent = member.agent;
    CirWalker *walker = member.walker;
    if (is_partial && !agent->is_partial) {
        member.mover->events |= CIR_AGENT_EVENT_UNREACHABLE;
    }

    // One who waits at the end of a partial path has no reason to shuffle toward the same end.
    const float distance = cir_flat_distance(walker->corridor.position, walker->corridor.end);
    const bool keeps_waiting = agent->status == CIR_AGENT_BLOCKED && is_partial &&
                               distance <= walker->closest + member.mover->disc.radius;
    if (!keeps_waiting && agent->status != CIR_AGENT_MOVING) {
        agent->status = CIR_AGENT_MOVING;
        walker->closest = distance;
        walker->stalled_seconds = 0;
    }

    agent->is_partial = is_partial;
    walker->need = CIR_NEED_NOTHING;
    walker->planned_goal = member.mover->goal;
}

// Gives the work done.
static uint32_t search(CirCrowd *crowd, uint32_t index)
{
    const CirMember member = cir_crowd_member(crowd, index);
    const CirTerrain *terrain = cir_crowd_terrain(crowd, member.mover);
    const CirVec3 goal = member.mover->goal;
    const CirVec3 old_end = member.walker->corridor.end;

    CirNavSpot spot;
    const uint32_t work = locate_goal(terrain, member.mover, &spot);
    const CirSearch found =
        cir_pilot_search(cir_crowd_pilot(crowd, index), &member.walker->corridor, spot);
    member.mover->has_searched = true;
    member.walker->is_unfinished = found.is_unfinished;

    const float short_by = glms_vec3_distance(spot.position, goal);
    const bool is_near_enough = cir_nav_mesh_reaches(terrain->mesh, spot.position, goal) ||
                                short_by <= member.mover->stop_distance;
    note_result(member, !found.has_reached || !is_near_enough);

    const CirCorridor *corridor = &member.walker->corridor;
    if (cir_flat_distance(old_end, corridor->end) > member.mover->disc.radius &&
        member.agent->status == CIR_AGENT_MOVING) {
        member.walker->closest = cir_flat_distance(corridor->position, corridor->end);
    }
    return work + found.work;
}

// Takes the agents in turn, from where the last tick stopped, so that none waits for ever.
static void serve(CirCrowd *crowd, CirPathNeed need, uint32_t budget)
{
    CirPlanner *planner = &crowd->planner;
    uint32_t *next = &planner->next[need == CIR_NEED_PATH ? 0 : 1];
    const uint32_t count = crowd->walkers.count;
    const uint32_t first = *next % count;

    for (uint32_t i = 0; i < count && planner->debt < budget; i++) {
        const uint32_t index = (first + i) % count;
        if (crowd->movers.items[index].is_walking && crowd->walkers.items[index].need == need) {
            planner->debt += search(crowd, index);
            *next = index + 1;
        }
    }
}

void cir_crowd_plan(CirCrowd *crowd, uint32_t budget)
{
    serve(crowd, CIR_NEED_PATH, budget);
    serve(crowd, CIR_NEED_BETTER_PATH, budget);
    crowd->planner.debt -= CIR_MIN(crowd->planner.debt, budget);
}
