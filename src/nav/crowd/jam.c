// Clears jams, such as two streams in a doorway, where avoidance alone would wait for ever.
//
// An agent that has been held up for a while starts to push, which is enough in the open. Between
// walls it goes on to insist. Where two meet head on, their goals say who has the right of way, so
// a whole stream wins together. The other stops and lets itself be moved, and so do those who queue
// behind it.
#include "nav/crowd/crowd.h"

#include "nav/crowd/flat.h"

#define PUSH_AFTER 0.4f // The seconds for which it is held up before it pushes.
#define INSIST_AFTER 0.6f
#define PUSH_SECONDS 0.7f  // How long it goes on with either once it is clear.
#define YIELD_SECONDS 0.5f // How long it goes on yielding likewise.
#define HELD_UP 0.25f      // It is held up while it makes less than this share of its wish.
#define NEAR_GAP 0.3f

// Goals are ranked along this. It is no axis or diagonal, since levels line things up on those.
static const CirVec2 ranking = {{0.93f, 0.37f}};

static bool is_ahead(const CirCrowdMover *mover, const CirCrowdMover *other)
{
    const CirVec2 between = cir_flat_between(mover->disc.position, other->disc.position);
    return cir_flat_dot(between, mover->disc.wish) > 0;
}

static bool is_opposed(const CirCrowdMover *mover, const CirCrowdMover *other)
{
    return cir_flat_dot(mover->disc.wish, other->disc.wish) < 0;
}

// Two who come at one doorway from its left and its right are opposed, but of one stream.
static bool is_of_other_stream(const CirCrowdMover *mover, const CirCrowdMover *other)
{
    const CirVec2 way = cir_flat_between(mover->disc.position, cir_flat(mover->goal));
    const CirVec2 other_way = cir_flat_between(other->disc.position, cir_flat(other->goal));
    return cir_flat_dot(way, other_way) < 0;
}

static bool has_right_of_way(const CirCrowdMover *mover, const CirCrowdMover *other)
{
    if (mover->priority != other->priority) {
        return mover->priority > other->priority;
    }

    const CirVec2 between = cir_flat_between(cir_flat(other->goal), cir_flat(mover->goal));
    return cir_flat_dot(between, ranking) > 0;
}

// The seconds for which a neighbour makes it yield. Down a queue they dwindle, so that no ring of
// agents can keep itself waiting.
static float yield_for(const CirCrowdMover *mover, const CirCrowdMover *other)
{
    if (!is_opposed(mover, other)) {
        return is_ahead(mover, other) ? other->yield_seconds - 2 * mover->seconds : 0;
    }

    const bool must_yield =
        other->insists && is_of_other_stream(mover, other) && has_right_of_way(other, mover);
    return must_yield ? YIELD_SECONDS : 0;
}

// Whether two of the walls near it face each other, as those of a doorway do and a pillar's do not.
static bool is_between_walls(const CirWalker *walker)
{
    for (uint32_t i = 0; i < walker->wall_count; i++) {
        const CirVec2 first = cir_flat_between(walker->walls[i].from, walker->walls[i].to);
        for (uint32_t j = 0; j < i; j++) {
            const CirVec2 second = cir_flat_between(walker->walls[j].from, walker->walls[j].to);
            const float lengths = cir_flat_length(first) * cir_flat_length(second);
            const CirVec2 across = cir_flat_between(walker->walls[i].from, walker->walls[j].from);
            const bool is_in_front = cir_flat_dot(across, (CirVec2){{first.y, -first.x}}) > 0;
            if (is_in_front && cir_flat_dot(first, second) < -0.3f * lengths) {
                return true;
            }
        }
    }
    return false;
}

static void update_patience(CirMember member, bool meets_others)
{
    const CirCrowdMover *mover = member.mover;
    const CirDisc *disc = &mover->disc;
    CirWalker *walker = member.walker;
    const float wanted = cir_flat_dot(disc->wish, disc->wish);
    const bool is_held_up = mover->neighbor_count > 0 && !mover->is_place_taken &&
                            cir_flat_dot(disc->velocity, disc->wish) < HELD_UP * wanted;

    const float change = is_held_up ? mover->seconds : -mover->seconds;
    walker->held_seconds = CIR_MIN(CIR_MAX(walker->held_seconds + change, 0), INSIST_AFTER);
    walker->push_seconds = CIR_MAX(walker->push_seconds - mover->seconds, 0);
    walker->insist_seconds = CIR_MAX(walker->insist_seconds - mover->seconds, 0);

    const bool is_hemmed_in = walker->held_seconds == INSIST_AFTER && is_between_walls(walker);
    if (is_hemmed_in || (mover->insists && meets_others)) {
        walker->insist_seconds = PUSH_SECONDS;
    }
    if (walker->held_seconds >= PUSH_AFTER || walker->insist_seconds == PUSH_SECONDS) {
        walker->push_seconds = PUSH_SECONDS;
    }
}

void cir_crowd_clear_jam(CirCrowd *crowd, uint32_t index)
{
    const CirMember member = cir_crowd_member(crowd, index);
    const CirCrowdMover *mover = member.mover;
    CirWalker *walker = member.walker;
    walker->yield_seconds = CIR_MAX(walker->yield_seconds - mover->seconds, 0);

    bool meets_others = false;
    for (uint32_t i = 0; i < mover->neighbor_count && mover->neighbors[i].gap < NEAR_GAP; i++) {
        const CirCrowdMover *other = &crowd->movers.items[mover->neighbors[i].mover];
        walker->yield_seconds = CIR_MAX(walker->yield_seconds, yield_for(mover, other));
        meets_others = meets_others || (is_opposed(mover, other) && is_ahead(mover, other));
    }

    update_patience(member, meets_others);
    if (walker->yield_seconds > 0) {
        walker->held_seconds = 0;
        walker->push_seconds = 0;
        walker->insist_seconds = 0;
    }
}
