// Chooses a velocity that keeps an agent clear of its neighbours, and takes a step at it.
#include "nav/crowd/crowd.h"

#include "nav/crowd/flat.h"

#define HORIZON 1.5f         // The seconds that it looks ahead.
#define PERSONAL_SPACE 0.05f // It aims to pass this much wider than it must.
#define WALL_RANGE 2.0f

// Whether two discs would meet within the horizon, if the first had its wish.
static bool would_meet(const CirDisc *self, const CirDisc *other)
{
    const CirVec2 between = cir_flat_between(self->position, other->position);
    const CirVec2 closing = cir_flat_between(other->velocity, self->wish);
    const float approach = cir_flat_dot(between, closing);
    if (approach <= 0) {
        return false;
    }

    const float seconds = CIR_MIN(approach / cir_flat_dot(closing, closing), HORIZON);
    const CirVec2 nearest = cir_flat_add_scaled(between, closing, -seconds);
    const float radii = self->radius + other->radius;
    return cir_flat_dot(nearest, nearest) < radii * radii;
}

static bool must_avoid(CirMember member, const CirCrowdMover *other, float gap)
{
    const CirCrowdMover *mover = member.mover;
    if (cir_entity_equals(other->entity, member.agent->target) &&
        member.agent->order == CIR_AGENT_CHASE) {
        return false;
    }
    if (other->is_resting && gap > mover->remaining) {
        return false;
    }
    if (!other->is_walking) {
        return true;
    }
    if (other->priority != mover->priority) {
        return other->priority > mover->priority || (other->is_resting && !mover->is_pushing);
    }
    return !mover->is_pushing;
}

// Looking for walls is slow, so they are kept until the agent has gone some way.
static void look_for_walls(CirCrowd *crowd, uint32_t index)
{
    const CirMember member = cir_crowd_member(crowd, index);
    CirWalker *walker = member.walker;
    const CirVec2 position = cir_flat(walker->corridor.position);
    const float strayed = cir_flat_length(cir_flat_between(walker->walls_center, position));
    member.mover->is_walled = true;
    if (strayed < 0.25f * walker->walls_range) {
        return;
    }

    walker->walls_center = position;
    walker->walls_range = WALL_RANGE + member.mover->disc.radius;
    walker->wall_count = cir_pilot_walls(cir_crowd_pilot(crowd, index), &walker->corridor,
                                         walker->walls_range, walker->walls);
}

// Sampling is slow and never quite gives the wish, so it is only for those with someone in the way.
static CirVec2 choose_velocity(CirCrowd *crowd, uint32_t index)
{
    const CirMember member = cir_crowd_member(crowd, index);
    const CirCrowdMover *mover = member.mover;
    CirDisc others[CIR_MOST_NEIGHBORS];
    CirAvoidance avoidance = {mover->disc, member.agent->speed, HORIZON, others};
    avoidance.self.radius += PERSONAL_SPACE;

    bool is_clear = true;
    for (uint32_t i = 0; i < mover->neighbor_count; i++) {
        const CirCrowdMover *other = &crowd->movers.items[mover->neighbors[i].mover];
        if (must_avoid(member, other, mover->neighbors[i].gap)) {
            others[avoidance.other_count++] = other->disc;
            is_clear = is_clear && !would_meet(&avoidance.self, &other->disc);
        }
    }
    if (is_clear) {
        return mover->disc.wish;
    }

    look_for_walls(crowd, index);
    avoidance.walls = member.walker->walls;
    avoidance.wall_count = member.walker->wall_count;
    return cir_pilot_avoid(cir_crowd_pilot(crowd, index), &avoidance);
}

void cir_crowd_avoid(CirCrowd *crowd, uint32_t index)
{
    const CirMember member = cir_crowd_member(crowd, index);
    CirCrowdMover *mover = member.mover;
    const CirDisc *disc = &mover->disc;
    mover->new_position = disc->position;
    if (member.agent->status == CIR_AGENT_CROSSING) {
        return;
    }

    const bool goes_on = (disc->wish.x != 0 || disc->wish.y != 0) && mover->yield_seconds == 0;
    const CirVec2 chosen = goes_on ? choose_velocity(crowd, index) : (CirVec2){{0, 0}};

    // Braking is planned at the full rate, so turning meanwhile needs more.
    const float most = member.agent->acceleration * mover->seconds * (mover->is_braking ? 2 : 1);
    const CirVec2 change = cir_flat_limit(cir_flat_between(disc->velocity, chosen), most);
    mover->new_velocity = cir_flat_add_scaled(disc->velocity, change, 1);
    mover->new_position = cir_flat_add_scaled(disc->position, mover->new_velocity, mover->seconds);

    if (mover->neighbor_count > 0 && mover->neighbors[0].gap < CIR_CROWD_CONTACT_GAP) {
        look_for_walls(crowd, index);
    }
}
