// Gets a character out of what it overlaps: by a push where that will do, else by a search.
#include "play/character/mover.h"
#include "play/character/planes.h"

enum {
    MOST_HITS = 6,
    PUSH_ROUNDS = 6, // A mesh gives only its deepest point, so a corner of one takes several.
    SEARCH_RINGS = 12,
};

static float depth_at(const CirMover *mover, CirVec3 feet)
{
    CirHit hit;
    return cir_mover_overlap(mover, feet, &hit, 1) == 0 ? 0 : hit.depth;
}

// Whether getting there crosses no wall. It goes by the head, since feet that have been put through
// a floor must cross that.
static bool is_reachable(const CirMover *mover, CirVec3 movement)
{
    const CirVec3 head = cir_mover_head(mover, mover->feet);
    CirHit hit;
    return !cir_mover_ray(mover, head, glms_vec3_add(head, movement), &hit);
}

// Where the capsule's axis passes through a triangle, the shortest way off that is often sideways,
// and into the next. The way out of the surface is along its face, to the side that the head is on.
static CirHit way_out_of(const CirMover *mover, CirVec3 feet, CirHit hit)
{
    const float radius = mover->character->radius;
    if (hit.depth < radius - CIR_LEAST_DEPTH || glms_vec3_dot(hit.normal, hit.face_normal) > 0.5f) {
        return hit;
    }

    const CirVec3 head = glms_vec3_sub(cir_mover_head(mover, feet), hit.position);
    const CirVec3 heel = glms_vec3_sub(cir_mover_heel(mover, feet), hit.position);
    const bool is_behind = glms_vec3_dot(head, hit.face_normal) < 0;
    hit.normal = is_behind ? glms_vec3_negate(hit.face_normal) : hit.face_normal;
    hit.depth = radius - CIR_MIN(glms_vec3_dot(head, hit.normal), glms_vec3_dot(heel, hit.normal));
    return hit;
}

// Gives the depth that is left after `*movement`. `hits` holds `count` overlaps at the start.
static float find_push(const CirMover *mover, CirHit hits[MOST_HITS], uint32_t count,
                       CirVec3 *movement)
{
    CirPlanes planes = {0};
    for (uint32_t round = 0; round < PUSH_ROUNDS; round++) {
        for (uint32_t i = 0; i < count; i++) {
            const CirHit way = way_out_of(mover, glms_vec3_add(mover->feet, *movement), hits[i]);
            cir_planes_add(&planes, way.normal, glms_vec3_dot(*movement, way.normal) + way.depth);
        }
        *movement = cir_planes_push(&planes, mover->least_floor);

        count = cir_mover_overlap(mover, glms_vec3_add(mover->feet, *movement), hits, MOST_HITS);
        if (count == 0 || hits[0].depth <= CIR_LEAST_DEPTH) {
            return 0;
        }
    }
    return hits[0].depth;
}

static bool try_push(CirMover *mover, CirHit hits[MOST_HITS], uint32_t count)
{
    const float depth = hits[0].depth;
    CirVec3 movement = {0};
    const float depth_left = find_push(mover, hits, count, &movement);

    // A tight fit. Within the skin it moves as well where it is, so a push must be worth making.
    if (depth_left > depth / 2 && depth < CIR_SKIN) {
        return true;
    }

    // The shortest way out of a thin floor may be through it.
    const float radius = mover->character->radius;
    const bool is_short = glms_vec3_norm(movement) < radius / 2;
    const bool is_safe = is_short || (movement.y > -radius && is_reachable(mover, movement));
    if (depth_left >= CIR_SKIN || !is_safe) {
        return false;
    }

    mover->feet = glms_vec3_add(mover->feet, movement);
    return true;
}

// Takes the nearest free place in any of the directions.
static bool search(CirMover *mover, const CirVec3 *directions, uint32_t count, bool may_cross)
{
    float distance = mover->character->radius / 2;
    for (uint32_t ring = 0; ring < SEARCH_RINGS; ring++) {
        for (uint32_t i = 0; i < count; i++) {
            const CirVec3 movement = glms_vec3_scale(directions[i], distance);
            const CirVec3 feet = glms_vec3_add(mover->feet, movement);
            if (depth_at(mover, feet) <= CIR_LEAST_DEPTH &&
                (may_cross || is_reachable(mover, movement))) {
                // The ring has overshot.
                CirHit hit;
                mover->feet = feet;
                cir_mover_advance(mover, glms_vec3_negate(movement), &hit);
                return true;
            }
        }
        distance *= 1.4f;
    }
    return false;
}

void cir_mover_escape(CirMover *mover)
{
    static const CirVec3 directions[] = {
        {{0, 1, 0}},        {{1, 0, 0}},         {{-1, 0, 0}},
        {{0, 0, 1}},        {{0, 0, -1}},        {{0.7f, 0, 0.7f}},
        {{-0.7f, 0, 0.7f}}, {{-0.7f, 0, -0.7f}}, {{0.7f, 0, -0.7f}},
    };

    CirHit hits[MOST_HITS];
    const uint32_t count = cir_mover_overlap(mover, mover->feet, hits, MOST_HITS);
    if (count == 0 || hits[0].depth <= CIR_LEAST_DEPTH) {
        return;
    }

    const bool is_buried = hits[0].depth > mover->character->radius;
    if (try_push(mover, hits, count) || search(mover, directions, CIR_COUNT(directions), false)) {
        return;
    }

    // Only one that is buried goes through anything, and only upwards.
    if (is_buried) {
        search(mover, directions, 1, true);
    }
}
