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

// A point that is kept from an earlier step has rolled round with its shape, and from behind the
// axis it would push the shape ever faster. This puts it back where the shape faces `outward`.
static CirVec3 point_on(const CirSolid *solid, CirVec3 point, CirVec3 outward)
{
    const CirAffine *matrix = &solid->placed.matrix;
    const uint32_t kind = solid->desc.kind;
    if (kind == CIR_SHAPE_BOX || kind >= CIR_SHAPE_CONVEX) {
        return cir_affine_point(matrix, point);
    }

    const CirVec3 half = glms_vec3_scale(glms_vec3_abs(solid->desc.size), 0.5f);
    const float radius = kind == CIR_SHAPE_SPHERE ? glms_vec3_max(half) : CIR_MAX(half.x, half.z);
    float height = point.y;
    if (kind != CIR_SHAPE_CYLINDER) {
        const float end = CIR_MAX(half.y - radius, 0);
        height = glm_clamp(height, -end, end);
    } else if (fabsf(glms_vec3_dot(outward, cir_affine_column(matrix, 1))) > 0.05f) {
        return cir_affine_point(matrix, point);
    }

    const CirVec3 on_axis = cir_affine_point(matrix, (CirVec3){{0, height, 0}});
    return glms_vec3_add(on_axis, glms_vec3_scale(outward, radius));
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

bool cir_contact_prepare(CirContact *contact, const CirSolid *const solids[2], float seconds,
                         CirSolverContact *prepared)
{
    prepared->manifold = &contact->manifold;
    prepared->grip = combine(&solids[0]->material, &solids[1]->material);
    for (uint32_t i = 0; i < contact->manifold.count; i++) {
        const CirContactPoint *point = &contact->manifold.points[i];
        CirVec3 *positions = prepared->positions[i];
        positions[0] = point_on(solids[0], point->on_first, glms_vec3_negate(point->normal));
        positions[1] = point_on(solids[1], point->on_second, point->normal);

        // The solver would take the closing of a gap out of the speed of a bounce.
        const float gap = point->distance + RESTING_DEPTH;
        const bool bounces = gap > 0 && prepared->grip.bounce > 0 &&
                             closing_speed(solids, positions[1], point->normal) > CIR_BOUNCE_SPEED;
        prepared->distances[i] = bounces ? 0 : gap;
    }

    if (contact->phase == CIR_CONTACT_NEW &&
        is_grazing(&contact->manifold, solids, prepared, seconds)) {
        contact->phase = CIR_CONTACT_GRAZING;
        return false;
    }
    contact->phase = CIR_MAX(contact->phase, CIR_CONTACT_NEAR);
    return true;
}
