// Moves apart the agents whose steps would overlap. Avoidance only makes that unlikely.
//
// Each contact is mended in turn, over several rounds. That order needs one thread, but settles a
// packed crowd in far fewer rounds than mending them all at once.
#include "nav/crowd/crowd.h"

#include "nav/crowd/flat.h"

#define TOLERANCE 0.002f
#define FASTEST_PUSH 6.0f // Metres per second, so that a heap of new agents spreads out smoothly.

enum {
    MOST_ROUNDS = 12
};

typedef struct CirCrowdContact {
    uint32_t first;
    uint32_t second;
    float share; // How much of the overlap the first one mends.
} CirCrowdContact;

static bool is_movable(const CirCrowd *crowd, uint32_t index)
{
    return crowd->movers.items[index].is_walking &&
           crowd->agents[index].status != CIR_AGENT_CROSSING;
}

// For a first that is movable. Of two who both push, the same one always wins, or they could wedge
// each other in a doorway.
static float share_of(const CirCrowd *crowd, uint32_t first_index, uint32_t second_index)
{
    const CirCrowdMover *first = &crowd->movers.items[first_index];
    const CirCrowdMover *second = &crowd->movers.items[second_index];
    if (!is_movable(crowd, second_index)) {
        return 1;
    }
    if (first->priority != second->priority) {
        return first->priority < second->priority ? 0.95f : 0.05f;
    }
    if (first->is_pushing && second->is_pushing) {
        return first->entity.index > second->entity.index ? 0.85f : 0.15f;
    }
    if (first->is_pushing != second->is_pushing) {
        return second->is_pushing ? 0.85f : 0.15f;
    }
    return 0.5f;
}

static bool lists(const CirCrowdMover *mover, uint32_t index)
{
    for (uint32_t i = 0; i < mover->neighbor_count; i++) {
        if (mover->neighbors[i].mover == index) {
            return true;
        }
    }
    return false;
}

static void list_contacts(CirCrowd *crowd, uint32_t index)
{
    const CirCrowdMover *mover = &crowd->movers.items[index];
    const float stride = cir_flat_length(mover->new_velocity) * mover->seconds;
    for (uint32_t i = 0; i < mover->neighbor_count; i++) {
        if (mover->neighbors[i].gap > CIR_CROWD_CONTACT_GAP + 2 * stride) {
            break;
        }

        const uint32_t other = mover->neighbors[i].mover;
        const bool is_listed = other < index && is_movable(crowd, other) &&
                               mover->neighbors[i].gap <= CIR_CROWD_CONTACT_GAP &&
                               lists(&crowd->movers.items[other], index);
        if (!is_listed) {
            crowd->contacts.items[crowd->contacts.count++] =
                (CirCrowdContact){index, other, share_of(crowd, index, other)};
        }
    }
}

// Puts a step that crosses a wall back on it, so that the next round moves the other agent instead.
static void keep_off_walls(CirCrowd *crowd, uint32_t index)
{
    CirCrowdMover *mover = &crowd->movers.items[index];
    const CirWalker *walker = &crowd->walkers.items[index];
    const uint32_t count = mover->is_walled && !mover->is_character ? walker->wall_count : 0;

    for (uint32_t i = 0; i < count; i++) {
        const CirWall *wall = &walker->walls[i];
        const CirVec2 along = cir_flat_between(wall->from, wall->to);
        const CirVec2 inward = {{along.y, -along.x}};
        const CirVec2 after = cir_flat_between(wall->from, mover->new_position);
        const float depth = -cir_flat_dot(after, inward);
        if (depth <= 0) {
            continue;
        }

        const CirVec2 before = cir_flat_between(wall->from, mover->disc.position);
        const float squared = cir_flat_dot(along, along);
        const float reach = cir_flat_dot(after, along);
        const bool was_inside = cir_flat_dot(before, inward) > -0.01f * sqrtf(squared);
        if (was_inside && reach > 0 && reach < squared) {
            mover->new_position = cir_flat_add_scaled(mover->new_position, inward, depth / squared);
        }
    }
}

// Two who stand on the same spot part along a line that their indices choose.
static CirVec2 parting_line(const CirCrowdContact *contact)
{
    const float angle = 2.399963f * (float)((contact->first + 7 * contact->second) % 1024);
    return (CirVec2){{cosf(angle), sinf(angle)}};
}

// Gives the overlap that it found.
static float mend(CirCrowd *crowd, const CirCrowdContact *contact)
{
    CirCrowdMover *first = &crowd->movers.items[contact->first];
    CirCrowdMover *second = &crowd->movers.items[contact->second];
    const CirVec2 between = cir_flat_between(second->new_position, first->new_position);
    const float distance = cir_flat_length(between);
    const float overlap = first->disc.radius + second->disc.radius - distance;
    if (overlap <= TOLERANCE) {
        return 0;
    }

    const CirVec2 line =
        distance > 1e-4f ? cir_flat_scale(between, 1 / distance) : parting_line(contact);
    first->new_position = cir_flat_add_scaled(first->new_position, line, overlap * contact->share);
    keep_off_walls(crowd, contact->first);
    if (contact->share < 1) {
        const float rest = overlap * (contact->share - 1);
        second->new_position = cir_flat_add_scaled(second->new_position, line, rest);
        keep_off_walls(crowd, contact->second);
    }
    return overlap;
}

static void limit_push(const CirAgent *agent, CirCrowdMover *mover)
{
    const CirVec2 step = cir_flat_between(mover->disc.position, mover->new_position);
    const float fastest = cir_flat_length(cir_flat(agent->velocity)) + agent->speed + FASTEST_PUSH;
    if (cir_flat_length(step) > fastest * mover->seconds) {
        const CirVec2 limited = cir_flat_limit(step, fastest * mover->seconds);
        mover->new_position = cir_flat_add_scaled(mover->disc.position, limited, 1);
    }
}

bool cir_crowd_separate(CirCrowd *crowd, CirHeap *heap)
{
    const uint32_t count = crowd->walkers.count;
    crowd->contacts.count = 0;
    if (!CIR_ARRAY_RESERVE(heap, crowd->contacts, (size_t)count * CIR_MOST_NEIGHBORS)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (is_movable(crowd, i)) {
            keep_off_walls(crowd, i);
            list_contacts(crowd, i);
        }
    }

    bool has_overlap = true;
    for (uint32_t round = 0; round < MOST_ROUNDS && has_overlap; round++) {
        has_overlap = false;
        for (uint32_t i = 0; i < crowd->contacts.count; i++) {
            has_overlap |= mend(crowd, &crowd->contacts.items[i]) > 0;
        }
    }

    for (uint32_t i = 0; i < count; i++) {
        if (is_movable(crowd, i)) {
            limit_push(&crowd->agents[i], &crowd->movers.items[i]);
        }
    }
    return true;
}
