// What a character can stand on: a gentle face, the edge of a step, or the crease between steep
// faces.
#include "play/character/mover.h"
#include "play/character/planes.h"

// How far it may slip down something steep while it looks for the floor at its foot.
#define MOST_SLIP (4 * CIR_SKIN)

static bool find_floor_below(const CirMover *mover, CirVec3 point, float above, float below,
                             CirHit *floor)
{
    const CirVec3 from = glms_vec3_muladds(CIR_UP, above, point);
    const CirVec3 to = glms_vec3_muladds(CIR_UP, -below, point);
    return cir_mover_ray(mover, from, to, floor) && cir_mover_is_floor(mover, floor->normal);
}

// A capsule meets an edge at a slant, so its normal cannot tell a step from a steep slope. A step
// has a floor just beyond the edge, and another within a step's height below it.
static bool is_step_edge(const CirMover *mover, const CirHit *hit, CirHit *tread)
{
    const CirCharacter *character = mover->character;
    const float radius = character->radius;
    const CirVec3 outward = cir_level_direction(hit->normal);

    // The nearer ray finds a narrow rail, and the farther looks past a bevel.
    const CirVec3 near = glms_vec3_muladds(outward, -0.05f * radius, hit->position);
    const CirVec3 far = glms_vec3_muladds(outward, -0.25f * radius, hit->position);
    if (!find_floor_below(mover, near, 0.4f * radius, 0.1f * radius, tread) &&
        !find_floor_below(mover, far, 0.4f * radius, 0.1f * radius, tread)) {
        return false;
    }

    CirHit lower;
    const CirVec3 before = glms_vec3_muladds(outward, 0.25f * radius, hit->position);
    return find_floor_below(mover, before, 0, character->step_height + 0.25f * radius, &lower);
}

bool cir_mover_find_footing(const CirMover *mover, const CirHit *hit, CirFooting *footing)
{
    if (cir_mover_is_floor(mover, hit->normal)) {
        const bool has_face = cir_mover_is_floor(mover, hit->face_normal);
        const CirVec3 face_normal = has_face ? hit->face_normal : CIR_UP;
        *footing =
            (CirFooting){hit->entity, hit->collider, hit->position, hit->normal, face_normal};
        return true;
    }

    CirHit tread;
    if (hit->normal.y < 0.02f || !is_step_edge(mover, hit, &tread)) {
        return false;
    }
    *footing = (CirFooting){hit->entity, hit->collider, hit->position, tread.normal, tread.normal};
    return true;
}

// Follows `hit`, which is too steep, a little way down, to a floor or to where it is wedged.
static bool slip_to_footing(CirMover *mover, CirHit hit)
{
    const CirVec3 down = {{0, -1, 0}};
    CirPlanes planes = {0};

    for (uint32_t i = 0; i < 3; i++) {
        cir_planes_add(&planes, hit.normal, 0);
        const CirVec3 slip = cir_planes_clip(&planes, down);

        // Together they bear it as one plane would, whose normal is the force that they give.
        const CirVec3 normal = glms_vec3_normalize(glms_vec3_sub(slip, down));
        if (cir_mover_is_floor(mover, normal)) {
            mover->ground = (CirFooting){hit.entity, hit.collider, hit.position, normal, CIR_UP};
            mover->ground.position.y = mover->feet.y;
            return true;
        }

        if (!cir_mover_advance(mover, glms_vec3_scale_as(slip, MOST_SLIP), &hit)) {
            return false;
        }
        if (cir_mover_find_footing(mover, &hit, &mover->ground)) {
            return true;
        }
    }
    return false;
}

bool cir_mover_settle(CirMover *mover, float distance)
{
    const CirVec3 start = mover->feet;

    CirHit hit;
    if (cir_mover_advance(mover, (CirVec3){{0, -distance, 0}}, &hit) &&
        (cir_mover_find_footing(mover, &hit, &mover->ground) || slip_to_footing(mover, hit))) {
        return true;
    }

    mover->feet = start;
    mover->ground = (CirFooting){0};
    return false;
}

float cir_footing_height_of(const CirFooting *footing, CirVec3 point)
{
    const CirVec3 offset = glms_vec3_sub(point, footing->position);
    const float above_slope = glms_vec3_dot(offset, footing->face_normal) / footing->face_normal.y;
    return CIR_MIN(offset.y, above_slope);
}
