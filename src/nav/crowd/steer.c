// Works out the velocity that an agent would have if it were alone, and whether it has arrived.
#include "nav/crowd/crowd.h"

#include "nav/crowd/flat.h"

#include <cglm/struct.h>

#define ARRIVAL_MARGIN 0.02f
#define CHARACTER_MARGIN 0.08f // A character gets its velocity a little late.
#define PROGRESS 0.2f          // Coming this many metres nearer counts as getting somewhere.
#define SETTLE_SECONDS 0.6f    // After this long without that, it takes the place that it has.
#define SETTLE_GAP 0.6f        // How near it must then be to one who has the place that it wants.

enum {
    CORNER_COUNT = 4,
    SHORTCUT_PERIOD = 8, // In ticks.
};

typedef struct Way {
    CirCorner corners[CORNER_COUNT];
    uint32_t count;
} Way;

// A corridor winds on a tiled mesh, and once others have pushed the agent aside. This heads for the
// farthest corner that is in sight.
static void try_shortcut(CirPilot *pilot, CirCorridor *corridor, Way *way)
{
    for (uint32_t count = way->count; count > 1; count--) {
        if (cir_pilot_shorten(pilot, corridor, way->corners[count - 1].position)) {
            way->count = cir_pilot_corners(pilot, corridor, way->corners, CORNER_COUNT);
            return;
        }
    }
}

// The metres to the corridor's end, or INFINITY if that is beyond the corners.
static float length_of(const Way *way, CirVec3 from)
{
    float length = 0;
    for (uint32_t i = 0; i < way->count; i++) {
        length += cir_flat_distance(from, way->corners[i].position);
        from = way->corners[i].position;
    }
    return way->count == 0 || way->corners[way->count - 1].is_end ? length : INFINITY;
}

// The speed from which, losing as much as it may each tick, it stops in exactly this distance.
static float braking_speed(float distance, float acceleration, float seconds)
{
    const float half_loss = 0.5f * acceleration * seconds;
    const float speed = sqrtf(half_loss * half_loss + 2 * acceleration * distance) - half_loss;
    return CIR_MIN(speed, distance / seconds);
}

static void head_for(CirMember member, CirVec3 point, float remaining)
{
    const CirAgent *agent = member.agent;
    CirCrowdMover *mover = member.mover;
    const CirVec2 ahead = cir_flat_between(mover->disc.position, cir_flat(point));
    const float distance = cir_flat_length(ahead);
    if (distance < 1e-4f) {
        return;
    }

    const float speed =
        CIR_MIN(agent->speed, braking_speed(remaining, agent->acceleration, mover->seconds));
    mover->disc.wish = cir_flat_scale(ahead, speed / distance);
    mover->is_braking = speed < agent->speed;
    mover->remaining = remaining;
}

// Whether a neighbour stands on this agent's goal, or has settled round the same one.
static bool is_place_taken(const CirCrowd *crowd, CirMember member)
{
    const CirCrowdMover *mover = member.mover;
    for (uint32_t i = 0; i < mover->neighbor_count && mover->neighbors[i].gap < SETTLE_GAP; i++) {
        const CirCrowdMover *other = &crowd->movers.items[mover->neighbors[i].mover];
        const float radii = mover->disc.radius + other->disc.radius;
        const float from_end = cir_flat_distance(other->feet, member.walker->corridor.end);
        const bool shares_goal =
            other->has_settled && glms_vec3_distance(other->goal, mover->goal) < mover->disc.radius;
        if (shares_goal || (other->is_resting && from_end < radii + ARRIVAL_MARGIN)) {
            return true;
        }
    }
    return false;
}

static bool is_crowded_out(const CirCrowd *crowd, CirMember member)
{
    CirWalker *walker = member.walker;
    const float distance = cir_flat_distance(walker->corridor.position, walker->corridor.end);
    walker->stalled_seconds += member.mover->seconds;
    if (distance < walker->closest - PROGRESS) {
        walker->closest = distance;
        walker->stalled_seconds = 0;
    }

    member.mover->is_place_taken = is_place_taken(crowd, member);
    return member.mover->is_place_taken && walker->stalled_seconds > SETTLE_SECONDS;
}

static void finish(CirMember member)
{
    CirWalker *walker = member.walker;
    CirCrowdMover *mover = member.mover;
    if (member.agent->is_partial) {
        member.agent->status = CIR_AGENT_BLOCKED;
        walker->closest = cir_flat_distance(walker->corridor.position, walker->corridor.end);
        return;
    }

    // One who only walks back to its place, having been pushed from it, has nothing new to say.
    if (!member.agent->has_arrived || member.agent->order == CIR_AGENT_CHASE) {
        mover->events |= CIR_AGENT_EVENT_ARRIVE;
    }
    member.agent->status = CIR_AGENT_ARRIVED;
    member.agent->has_arrived = true;
    walker->closest = cir_flat_distance(mover->feet, mover->goal);
    walker->planned_goal = mover->goal;
}

static bool start_crossing(CirPilot *pilot, CirMember member, const CirCorner *corner)
{
    CirCorridor *corridor = &member.walker->corridor;
    CirCrowdMover *mover = member.mover;
    const float reach = mover->disc.radius + member.agent->speed * mover->seconds;
    if (corner->link == 0 || cir_flat_distance(corridor->position, corner->position) > reach) {
        return false;
    }
    if (!cir_pilot_cross(pilot, corridor, corner->link)) {
        member.walker->need = CIR_NEED_PATH;
        return false;
    }

    member.agent->status = CIR_AGENT_CROSSING;
    member.agent->link_end = corridor->position;
    member.agent->link_end.y += member.agent->offset;
    member.walker->walls_range = 0;
    member.walker->aim = corridor->position;
    mover->link = corner->link;
    mover->events |= CIR_AGENT_EVENT_LINK;
    return true;
}

// The metres until it should stand still: `stop_distance` counts from the goal itself.
static float distance_to_stop(CirMember member, const Way *way)
{
    const CirCorridor *corridor = &member.walker->corridor;
    const float length = length_of(way, corridor->position);
    const float short_by = cir_flat_distance(corridor->end, member.mover->goal);
    const float spare = member.agent->is_partial ? 0 : member.mover->stop_distance - short_by;
    return CIR_MAX(length - CIR_MAX(spare, 0), 0);
}

static void follow_corridor(CirCrowd *crowd, uint32_t index)
{
    const CirMember member = cir_crowd_member(crowd, index);
    CirPilot *pilot = cir_crowd_pilot(crowd, index);
    CirWalker *walker = member.walker;

    Way way;
    way.count = cir_pilot_corners(pilot, &walker->corridor, way.corners, CORNER_COUNT);
    if (member.mover->has_searched || (crowd->tick + walker->entity.index) % SHORTCUT_PERIOD == 0) {
        try_shortcut(pilot, &walker->corridor, &way);
    }
    if (way.count > 0 && start_crossing(pilot, member, &way.corners[0])) {
        return;
    }

    const float remaining = distance_to_stop(member, &way);
    const float margin = member.mover->is_character ? CHARACTER_MARGIN : ARRIVAL_MARGIN;
    const bool is_there = is_crowded_out(crowd, member) || remaining <= margin;
    const CirNavMesh *mesh = cir_crowd_terrain(crowd, member.mover)->mesh;
    const bool is_stale = walker->need != CIR_NEED_NOTHING &&
                          !cir_nav_mesh_reaches(mesh, walker->corridor.end, member.mover->goal);
    if (is_there && !is_stale && !walker->is_unfinished) {
        finish(member);
        return;
    }

    const bool is_full = walker->corridor.count == CIR_CORRIDOR_CAPACITY;
    if (is_full || (walker->is_unfinished && remaining < member.agent->speed + 1)) {
        walker->need = CIR_MAX(walker->need, CIR_NEED_BETTER_PATH);
    }
    if (way.count > 0) {
        walker->aim = way.corners[0].position;
        head_for(member, walker->aim, remaining);
    }
}

void cir_crowd_steer(CirCrowd *crowd, uint32_t index)
{
    const CirMember member = cir_crowd_member(crowd, index);
    const CirWalker *walker = member.walker;
    if (member.agent->status != CIR_AGENT_MOVING) {
        return;
    }

    // While it waits for its turn to search, it carries on as far as the corner that it knew of.
    if (walker->need == CIR_NEED_PATH) {
        head_for(member, walker->aim, cir_flat_distance(member.mover->feet, walker->aim));
    } else {
        follow_corridor(crowd, index);
    }
}
