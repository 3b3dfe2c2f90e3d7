// Finds each agent on its mesh, and notes whose path a teleport, an order or a tile has outdated.
#include "nav/crowd/crowd.h"

#include "nav/crowd/flat.h"

#include <cglm/struct.h>

#define LONGEST_SLIDE 1.0f // A longer move of the entity or the goal is a jump.
#define SLACK 0.5f // How much farther from its goal one who has arrived gets before it follows.

static void ask_for(CirWalker *walker, CirPathNeed need)
{
    walker->need = CIR_MAX(walker->need, need);
}

static void stand_at(CirWalker *walker, CirNavSpot spot)
{
    walker->corridor.position = spot.position;
    walker->corridor.end = spot.position;
    walker->corridor.polygons[0] = spot.polygon;
    walker->corridor.count = spot.polygon == 0 ? 0 : 1;
    walker->walls_range = 0;
    ask_for(walker, CIR_NEED_PATH);
}

static void locate(const CirTerrain *terrain, CirMember member)
{
    const CirCrowdMover *mover = member.mover;
    const float reach = CIR_MAX(mover->height, 2) + 2 * mover->disc.radius;
    stand_at(member.walker,
             cir_nav_mesh_locate(terrain->mesh, &terrain->costs, mover->feet, reach));
}

// Drops what is no longer there to walk on.
static void check_corridor(CirPilot *pilot, CirWalker *walker)
{
    CirCorridor *corridor = &walker->corridor;
    const uint32_t valid = cir_pilot_count_valid(pilot, corridor, corridor->count);
    const CirVec3 nearest = cir_pilot_clamp(pilot, corridor->polygons[0], corridor->position);
    walker->walls_range = 0;

    if (valid == 0 || cir_flat_distance(nearest, corridor->position) > 0.01f) {
        corridor->count = 0;
    } else if (valid < corridor->count) {
        stand_at(walker, (CirNavSpot){corridor->polygons[0], corridor->position});
    } else {
        // A shorter way may have opened.
        ask_for(walker, CIR_NEED_BETTER_PATH);
    }
}

// For an entity that something else has moved. False if it cannot have walked there.
static bool slide_after_entity(CirPilot *pilot, CirMember member)
{
    CirCorridor *corridor = &member.walker->corridor;
    const CirCrowdMover *mover = member.mover;
    const float stride = LONGEST_SLIDE + member.agent->speed * mover->seconds;
    if (glms_vec3_distance(mover->feet, member.walker->placed) > stride) {
        member.agent->velocity = glms_vec3_zero();
        member.walker->aim = mover->feet;
        return false;
    }

    // A character may stand in the margin between the mesh and a wall.
    cir_pilot_move(pilot, corridor, mover->feet);
    return cir_flat_distance(corridor->position, mover->feet) <= 2 * mover->disc.radius &&
           fabsf(corridor->position.y - mover->feet.y) <= mover->height;
}

static void find_place(CirCrowd *crowd, uint32_t index)
{
    const CirMember member = cir_crowd_member(crowd, index);
    const CirTerrain *terrain = cir_crowd_terrain(crowd, member.mover);
    const CirEntity mesh = cir_nav_mesh_info(terrain->mesh)->entity;
    CirPilot *pilot = cir_crowd_pilot(crowd, index);
    CirWalker *walker = member.walker;
    CirCorridor *corridor = &walker->corridor;

    const bool has_moved = !glms_vec3_eqv(member.mover->feet, walker->placed);
    const bool has_changed = walker->stamp != terrain->stamp;
    const bool is_new_mesh = !cir_entity_equals(walker->mesh, mesh);
    const bool was_on_mesh = corridor->count > 0;
    if (is_new_mesh) {
        corridor->count = 0;
        walker->aim = member.mover->feet;
    }
    if (corridor->count > 0 && (has_changed || cir_pilot_count_valid(pilot, corridor, 1) == 0)) {
        check_corridor(pilot, walker);
    }
    if (corridor->count > 0 && has_moved && !slide_after_entity(pilot, member)) {
        corridor->count = 0;
    }
    if (corridor->count == 0 && (was_on_mesh || has_moved || has_changed || is_new_mesh)) {
        locate(terrain, member);
    }

    walker->mesh = mesh;
    walker->stamp = terrain->stamp;
}

static void start_order(CirMember member)
{
    CirWalker *walker = member.walker;
    member.agent->status = CIR_AGENT_PLANNING;
    member.agent->is_partial = false;
    walker->aim = walker->corridor.position;
    walker->need = CIR_NEED_PATH;
}

// Keeps the end of the corridor with a goal that moves, and searches again once it has gone far.
static void follow_goal(CirCrowd *crowd, uint32_t index)
{
    const CirMember member = cir_crowd_member(crowd, index);
    const CirVec3 goal = member.mover->goal;
    CirWalker *walker = member.walker;
    CirCorridor *corridor = &walker->corridor;

    const bool has_jumped = glms_vec3_distance(goal, walker->goal) > LONGEST_SLIDE;
    if (has_jumped) {
        ask_for(walker, CIR_NEED_PATH);
    }
    if (walker->need == CIR_NEED_PATH) {
        return;
    }

    // A short step may bring a goal back within reach.
    const float least_drift = member.agent->is_partial ? 0.25f : 1;
    const float drift = glms_vec3_distance(goal, walker->planned_goal);
    if (drift > CIR_MAX(least_drift, 0.2f * cir_flat_distance(corridor->position, goal))) {
        ask_for(walker, CIR_NEED_BETTER_PATH);
    }
    if (member.agent->is_partial || walker->is_unfinished) {
        return;
    }

    cir_pilot_move_end(cir_crowd_pilot(crowd, index), corridor, goal);
    const CirNavMesh *mesh = cir_crowd_terrain(crowd, member.mover)->mesh;
    if (!cir_nav_mesh_reaches(mesh, corridor->end, goal)) {
        ask_for(walker, CIR_NEED_BETTER_PATH);
    }
}

// For one who has arrived: whether its goal has left it, or it has been moved from its place.
static bool must_set_out_again(CirMember member)
{
    const CirWalker *walker = member.walker;
    const CirCrowdMover *mover = member.mover;
    if (member.agent->order == CIR_AGENT_GO && !glms_vec3_eqv(mover->goal, walker->goal)) {
        return true;
    }

    const float rise = CIR_MAX(fabsf(mover->goal.y - mover->feet.y) - mover->height, 0);
    const float distance = cir_flat_distance(mover->feet, mover->goal) + rise;
    const float drift = glms_vec3_distance(mover->goal, walker->planned_goal);
    return distance > mover->stop_distance + SLACK &&
           (distance > walker->closest + SLACK || drift > SLACK);
}

static void follow_order(CirCrowd *crowd, uint32_t index)
{
    const CirMember member = cir_crowd_member(crowd, index);
    CirAgent *agent = member.agent;
    CirWalker *walker = member.walker;
    const bool is_other_order =
        agent->order != walker->order || !cir_entity_equals(agent->target, walker->target);
    const bool has_goal_moved = !glms_vec3_eqv(member.mover->goal, walker->goal);
    const bool is_new = is_other_order || agent->status == CIR_AGENT_IDLE ||
                        agent->status == CIR_AGENT_OFF_MESH || agent->status == CIR_AGENT_PLANNING;
    if (is_other_order || (agent->order == CIR_AGENT_GO && has_goal_moved)) {
        agent->has_arrived = false;
    }

    if (agent->order == CIR_AGENT_STAND) {
        agent->status = CIR_AGENT_IDLE;
        agent->is_partial = false;
    } else if (is_new || (agent->status == CIR_AGENT_ARRIVED && must_set_out_again(member))) {
        start_order(member);
    } else if (agent->status != CIR_AGENT_ARRIVED && has_goal_moved) {
        follow_goal(crowd, index);
    }

    if (agent->status == CIR_AGENT_IDLE || agent->status == CIR_AGENT_ARRIVED) {
        walker->corridor.count = 1;
        walker->corridor.end = walker->corridor.position;
        walker->need = CIR_NEED_NOTHING;
    }
}

static void remember_order(CirMember member)
{
    member.walker->order = member.agent->order;
    member.walker->target = member.agent->target;
    member.walker->goal = member.mover->goal;
}

// A new walker takes the order as it finds it, so that nothing is raised twice.
static void adopt(CirMember member)
{
    CirWalker *walker = member.walker;
    remember_order(member);
    walker->planned_goal = member.mover->goal;
    walker->placed = member.mover->feet;
    walker->closest = cir_flat_distance(member.mover->feet, member.mover->goal);
}

static void leave_mesh(CirMember member)
{
    member.agent->status = CIR_AGENT_OFF_MESH;
    member.agent->velocity = glms_vec3_zero();
    member.walker->need = CIR_NEED_NOTHING;
    member.walker->corridor.count = 0;
}

// An agent that is carried off from a link is no longer on it.
static bool is_on_link(CirMember member)
{
    const float strayed = glms_vec3_distance(member.mover->feet, member.walker->placed);
    if (member.agent->status != CIR_AGENT_CROSSING) {
        return false;
    }
    if (!member.agent->manual_links && strayed > LONGEST_SLIDE) {
        member.agent->status = CIR_AGENT_PLANNING;
        member.walker->corridor.count = 0;
        return false;
    }
    return true;
}

void cir_crowd_orient(CirCrowd *crowd, uint32_t index)
{
    const CirMember member = cir_crowd_member(crowd, index);
    CirCrowdMover *mover = member.mover;
    CirWalker *walker = member.walker;
    if (mover->seconds <= 0) {
        return;
    }
    if (cir_entity_is_null(walker->mesh)) {
        adopt(member);
    }
    if (is_on_link(member)) {
        return;
    }

    if (mover->terrain == 0) {
        walker->mesh = CIR_NO_ENTITY;
    } else {
        find_place(crowd, index);
    }
    walker->placed = mover->feet;
    if (mover->terrain == 0 || walker->corridor.count == 0) {
        leave_mesh(member);
        return;
    }

    follow_order(crowd, index);
    remember_order(member);

    const uint32_t status = member.agent->status;
    mover->is_walking = true;
    mover->is_present = member.agent->avoids;
    mover->is_resting = status != CIR_AGENT_MOVING && status != CIR_AGENT_PLANNING;
    mover->has_settled = status == CIR_AGENT_ARRIVED || status == CIR_AGENT_BLOCKED;
    mover->is_pushing = walker->push_seconds > 0 && !mover->is_resting;
    mover->insists = walker->insist_seconds > 0 && !mover->is_resting;
    mover->yield_seconds = walker->yield_seconds;
    mover->disc.velocity = cir_flat(member.agent->velocity);
    if (!mover->is_character) {
        mover->feet = walker->corridor.position;
        mover->disc.position = cir_flat(mover->feet);
    }
}
