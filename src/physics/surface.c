// Turns a contact into what the solver is given, mending what makes plain contacts misbehave.
#include "physics/frame.h"
#include "physics/step.h"

// Bodies rest this far inside each other. Two boxes give points only where they overlap, so with no
// overlap the points would come and go, and a sliding box would chatter.
#define RESTING_DEPTH 0.001f

// A box that rests on one floor is no deeper than this in the side of the next.
#define GRAZING_DEPTH (3 * RESTING_DEPTH)

static CirGrip combine(const CirPhysicsMaterial *one, const CirPhysicsMaterial *other)
{
    return (CirGrip){
        .friction = sqrtf(one->friction * other->friction),
        .bounce = CIR_MAX(one->bounce, other->bounce),
        .rolling_friction = CIR_MAX(one->rolling_friction, other->rolling_friction),
    };
}

static CirVec3 velocity_at(const CirSolid *solid, CirVec3 point)
{
    if (solid->rigid == NULL || solid->rigid->type == CIR_BODY_STATIC) {
        return glms_vec3_zero();
    }

    const CirMotion *motion = &solid->rigid->motion;
    const CirVec3 arm = glms_vec3_sub(point, motion->center.position);
    return glms_vec3_add(motion->velocity, glms_vec3_cross(motion->angular_velocity, arm));
}

static float closing_speed(const CirSolid *const solids[2], CirVec3 point, CirVec3 normal)
{
    const CirVec3 first = velocity_at(solids[0], point);
    return glms_vec3_dot(glms_vec3_sub(velocity_at(solids[1], point), first), normal);
}

// Whether two boxes have only just met, at a speed that takes them further in the next step. If one
// is crossing a join between floors, that step will find the top of the new floor, not its side.
static bool is_grazing(const CirManifold *manifold, const CirSolid *const solids[2],
                       const CirSolverContact *prepared, float seconds)
{
    bool grazes = solids[0]->desc.kind == CIR_SHAPE_BOX && solids[1]->desc.kind == CIR_SHAPE_BOX;
    for (uint32_t i = 0; grazes && i < manifold->count; i++) {
        const CirContactPoint *point = &manifold->points[i];
        const float speed = closing_speed(solids, prepared->positions[i][1], point->normal);
        grazes = point->distance > -GRAZING_DEPTH && speed * seconds > RESTING_DEPTH;
    }
    return grazes;
}

// The solver would take the closing of a gap out of the speed of a bounce. So a gap that closes in
// this step is closed already, and any other is put out of reach.
static float gap_for_bounce(const CirSolid *const solids[2], CirVec3 point, CirVec3 normal,
                            float gap, float seconds)
{
    const float speed = closing_speed(solids, point, normal);
    if (speed <= CIR_BOUNCE_SPEED) {
        return gap;
    }
    return speed * seconds >= gap ? 0 : 2 * gap;
}

// A kinematic body whose pose was written stands already where it is going. This gives how much of
// an overlap is only that, which its velocity will make up for.
static float distance_ahead(const CirStep *step, const CirSolid *const solids[2], CirVec3 point,
                            CirVec3 normal)
{
    const int side = solids[0]->is_dynamic;
    const CirRigid *rigid = solids[side]->rigid;
    if (rigid == NULL || rigid->type != CIR_BODY_KINEMATIC) {
        return 0;
    }

    const CirVec3 arm = glms_vec3_sub(point, rigid->motion.center.position);
    const CirVec3 velocity = glms_vec3_add(
        rigid->body->carried_velocity, glms_vec3_cross(rigid->body->carried_angular_velocity, arm));
    const float speed = glms_vec3_dot(velocity, normal) * (side == 1 ? 1.0f : -1.0f);
    return CIR_MAX(speed, 0) * step->seconds * (float)step->steps_left;
}

bool cir_contact_prepare(const CirStep *step, CirContact *contact, const CirSolid *const solids[2],
                         CirSolverContact *prepared)
{
    prepared->manifold = &contact->manifold;
    prepared->grip = combine(&solids[0]->material, &solids[1]->material);
    for (uint32_t i = 0; i < contact->manifold.count; i++) {
        const CirContactPoint *point = &contact->manifold.points[i];
        CirVec3 *positions = prepared->positions[i];
        positions[0] = cir_affine_point(&solids[0]->placed.matrix, point->on_first);
        positions[1] = cir_affine_point(&solids[1]->placed.matrix, point->on_second);

        const float ahead = distance_ahead(step, solids, positions[1], point->normal);
        const float gap = point->distance + RESTING_DEPTH + ahead;
        const bool may_bounce = gap > 0 && prepared->grip.bounce > 0;
        prepared->distances[i] =
            may_bounce ? gap_for_bounce(solids, positions[1], point->normal, gap, step->seconds)
                       : gap;
    }

    if (contact->phase == CIR_CONTACT_NEW &&
        is_grazing(&contact->manifold, solids, prepared, step->seconds)) {
        contact->phase = CIR_CONTACT_GRAZING;
        return false;
    }
    contact->phase = CIR_MAX(contact->phase, CIR_CONTACT_NEAR);
    return true;
}
