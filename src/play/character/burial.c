// Gets a character out of a map's brushes, as when one has been drawn where it stands.
//
// No push will do: within the skin there is nothing to overlap, and the floor has gone from under
// the new brush. So it looks outwards for a place, and asks less of one each time that it fails.
#include "play/character/mover.h"

// In metres: how far below a place its ground may be.
#define GROUND_REACH 200.0f

// Each ring is farther than the last by half a radius, or by this share if that is more.
#define RING_GROWTH (1.0f / 16)

enum {
    RING_COUNT = 72 // These reach about 240 times its radius.
};

typedef enum Demand {
    DEMAND_NO_CROSSING, // As the next, and the way there passes through nothing else.
    DEMAND_IN_PLAY,     // It is over ground, and not outside a sealed map.
    DEMAND_ROOM,
    DEMAND_COUNT,
} Demand;

typedef struct Burial {
    CirMover *mover;
    CirVec3 head;
    bool is_head_buried;
    bool is_heel_buried;
} Burial;

static bool is_buried(const CirMover *mover, CirVec3 feet)
{
    return cir_mover_finds(mover, CIR_QUERY_KIND_BURIAL, cir_mover_heel(mover, feet),
                           cir_mover_head(mover, feet));
}

static bool has_room(const CirMover *mover, CirVec3 feet)
{
    CirHit hit;
    return !is_buried(mover, feet) &&
           (cir_mover_overlap(mover, feet, &hit, 1) == 0 || hit.depth <= CIR_LEAST_DEPTH);
}

static bool is_in_play(const CirMover *mover, CirVec3 feet)
{
    const CirVec3 heel = cir_mover_heel(mover, feet);
    const CirVec3 below = glms_vec3_muladds(CIR_UP, -GROUND_REACH, heel);
    CirHit hit;
    if (!cir_mover_ray(mover, heel, below, &hit)) {
        return false;
    }

    const CirVec3 into_ground = glms_vec3_muladds(CIR_UP, -CIR_SKIN, hit.position);
    return !cir_mover_finds(mover, CIR_QUERY_KIND_OUTSIDE, heel, into_ground);
}

// A head that is buried must cross one surface, which is then the first from both ends.
static bool crosses_nothing(const Burial *burial, CirVec3 feet)
{
    const CirMover *mover = burial->mover;
    if (burial->is_heel_buried && feet.y < mover->feet.y) {
        return false;
    }

    const CirVec3 head = cir_mover_head(mover, feet);
    CirHit first;
    CirHit last;
    return !cir_mover_ray(mover, burial->head, head, &first) ||
           (burial->is_head_buried && cir_mover_ray(mover, head, burial->head, &last) &&
            glms_vec3_distance(first.position, last.position) < CIR_SKIN);
}

static bool will_do(const Burial *burial, CirVec3 feet, Demand demand)
{
    return has_room(burial->mover, feet) &&
           (demand > DEMAND_IN_PLAY || is_in_play(burial->mover, feet)) &&
           (demand > DEMAND_NO_CROSSING || crosses_nothing(burial, feet));
}

static bool search(const Burial *burial, Demand demand)
{
    // Those that slope find a floor beside it that is higher than its feet.
    // clang-format off
    static const CirVec3 directions[] = {
        {{0, 1, 0}},
        {{1, 0, 0}}, {{-1, 0, 0}}, {{0, 0, 1}}, {{0, 0, -1}},
        {{0.7f, 0, 0.7f}}, {{-0.7f, 0, 0.7f}}, {{-0.7f, 0, -0.7f}}, {{0.7f, 0, -0.7f}},
        {{0.9f, 0.3f, 0}}, {{-0.9f, 0.3f, 0}}, {{0, 0.3f, 0.9f}}, {{0, 0.3f, -0.9f}},
        {{0, -1, 0}},
    };
    // clang-format on

    CirMover *mover = burial->mover;
    float distance = 0;
    for (uint32_t ring = 0; ring < RING_COUNT; ring++) {
        distance += CIR_MAX(mover->character->radius / 2, distance * RING_GROWTH);
        for (uint32_t i = 0; i < CIR_COUNT(directions); i++) {
            const CirVec3 movement = glms_vec3_scale_as(directions[i], distance);
            const CirVec3 feet = glms_vec3_add(mover->feet, movement);
            if (will_do(burial, feet, demand)) {
                // The ring has overshot.
                CirHit hit;
                mover->feet = feet;
                cir_mover_advance(mover, glms_vec3_negate(movement), &hit);
                return true;
            }
        }
    }
    return false;
}

void cir_mover_unbury(CirMover *mover)
{
    if (!is_buried(mover, mover->feet)) {
        return;
    }

    const CirVec3 head = cir_mover_head(mover, mover->feet);
    const CirVec3 heel = cir_mover_heel(mover, mover->feet);
    const Burial burial = {mover, head, cir_mover_finds(mover, CIR_QUERY_KIND_BURIAL, head, head),
                           cir_mover_finds(mover, CIR_QUERY_KIND_BURIAL, heel, heel)};

    Demand demand = DEMAND_NO_CROSSING;
    while (demand < DEMAND_COUNT && !search(&burial, demand)) {
        demand++;
    }
}
