// Whether an actor has entered or left a volume, and when.
//
// The actor's way is worked out as the volume saw it, and laid against the volume as that stands
// now. So it is all one which of them moved.
#include "play/trigger/triggers.h"

#include <cglm/struct.h>

enum {
    MOST_LEGS = 36, // For half a turn, so that a leg cuts its corner by a thousandth of the radius.
    MOST_STEPS = 32,
};

typedef struct Path {
    CirVec3 points[MOST_LEGS + 1]; // Each is from where the actor is now.
    uint32_t leg_count;
} Path;

static void trace_path(const CirTriggerVolume *volume, const CirActor *actor, Path *path)
{
    const CirVec3 start = glms_vec3_sub(cir_way_start(&actor->way), cir_way_start(&volume->way));
    const CirVec3 end = glms_vec3_sub(cir_way_end(&actor->way), cir_way_end(&volume->way));

    const CirVec3 axis = {{volume->turn.x, volume->turn.y, volume->turn.z}};
    const float sine = glms_vec3_norm(axis);
    const float angle = sine > 0 ? 2 * atan2f(sine, volume->turn.w) : 0;
    path->leg_count = CIR_MIN((uint32_t)(angle / CIR_PI * MOST_LEGS) + 1, MOST_LEGS);

    for (uint32_t i = 0; i < path->leg_count; i++) {
        const float time = (float)i / (float)path->leg_count;
        CirVec3 point = glms_vec3_lerp(start, end, time);
        if (angle > 0) {
            point = glms_quat_rotatev(glms_quatv(angle * (1 - time), axis), point);
        }
        path->points[i] = glms_vec3_sub(point, end);
    }
    path->points[path->leg_count] = (CirVec3){0};
}

// The fraction of `motion` at which the gap first falls to the margin, or INFINITY. Each step is
// the gap over the speed at which it closes, which cannot overshoot, since both shapes are convex.
static float cast(CirConvex mover, CirPoint motion, const CirConvex *target, float margin)
{
    const CirPoint start = mover.basis.origin;
    const double reach = mover.radius + target->radius + margin;
    CirPoint guess = cir_point_sub(start, target->basis.origin);
    double gone = 0;

    for (uint32_t step = 0; step < MOST_STEPS; step++) {
        mover.basis.origin = cir_point_add_scaled(start, motion, gone);
        const CirTouch touch = cir_cores_touch(&mover, target, guess);
        const double gap = touch.gap - reach;
        if (gap <= CIR_VOLUME_TOUCHING) {
            return (float)gone;
        }

        const double closing = -cir_point_dot(touch.normal, motion);
        if (!(closing * (1 - gone) >= gap)) {
            break;
        }
        gone += gap / closing;
        guess = touch.normal;
    }
    return INFINITY;
}

// The earliest fraction of a leg at which any part is within the margin, or INFINITY. `reshape`,
// unless NULL, moves the parts first.
static float cast_leg(const CirTriggerVolume *volume, const CirActor *actor,
                      const CirBasis *reshape, CirVec3 from, CirVec3 to, float margin)
{
    const CirPoint motion = cir_point_sub(cir_point(to), cir_point(from));
    float earliest = INFINITY;
    for (uint32_t i = 0; i < actor->part_count && earliest > 0; i++) {
        if ((actor->parts[i].groups & volume->groups) == 0) {
            continue;
        }

        CirConvex shape = actor->parts[i].shape;
        CirBasis *basis = &shape.basis;
        if (reshape != NULL) {
            basis->origin =
                cir_basis_move_out(reshape, cir_point_sub(basis->origin, reshape->origin));
            for (int axis = 0; axis < 3; axis++) {
                basis->axes[axis] = cir_basis_turn_out(reshape, basis->axes[axis]);
            }
        }

        basis->origin = cir_point_add(basis->origin, cir_point(from));
        earliest = fminf(earliest, cast(shape, motion, &volume->shape, margin));
    }
    return earliest;
}

static bool find_first_touch(const CirTriggerVolume *volume, const CirActor *actor,
                             const CirBasis *reshape, const Path *path, float *time)
{
    for (uint32_t i = 0; i < path->leg_count; i++) {
        const float fraction =
            cast_leg(volume, actor, reshape, path->points[i], path->points[i + 1], 0);
        if (fraction <= 1) {
            *time = ((float)i + fraction) / (float)path->leg_count;
            return true;
        }
    }
    return false;
}

// 0 if there is none.
static float find_last_touch(const CirTriggerVolume *volume, const CirActor *actor,
                             const Path *path)
{
    for (uint32_t i = path->leg_count; i > 0; i--) {
        const float fraction =
            cast_leg(volume, actor, NULL, path->points[i], path->points[i - 1], 0);
        if (fraction <= 1) {
            return ((float)i - fraction) / (float)path->leg_count;
        }
    }
    return 0;
}

// A sweep cannot turn its shape. A crate that tumbles away from a volume, swept as it is turned
// now, may poke back in at the start; so a pass must also hold with the crate as it was turned.
static bool touches_as_it_was(const CirTriggerVolume *volume, const CirActor *actor,
                              const Path *path)
{
    const CirQuat undo = glms_quat_conjugate(cir_way_turn(&actor->way));
    const CirAffine matrix = cir_affine_compose(
        cir_way_end(&actor->way), glms_quat_mul(volume->turn, undo), (CirVec3){{1, 1, 1}});
    const CirBasis reshape = cir_basis(&matrix);
    float time = 0;
    return find_first_touch(volume, actor, &reshape, path, &time);
}

CirPassage cir_passage_find(const CirTriggerVolume *volume, const CirActor *actor, bool was_inside)
{
    const CirVec3 here = {0};
    const float margin = was_inside ? CIR_TRIGGER_LEEWAY : 0;
    const bool is_inside = cast_leg(volume, actor, NULL, here, here, margin) <= 1;
    if (is_inside && was_inside) {
        return (CirPassage){0};
    }

    Path path;
    trace_path(volume, actor, &path);
    if (was_inside) {
        return (CirPassage){.leaves = true, .leave_time = find_last_touch(volume, actor, &path)};
    }

    const bool stands_still = path.leg_count == 1 && glms_vec3_eqv(path.points[0], here);
    float time = is_inside && stands_still ? 0 : 1;
    const bool touches = !stands_still && find_first_touch(volume, actor, NULL, &path, &time);
    if (is_inside) {
        return (CirPassage){.enters = true, .enter_time = time};
    }
    if (!touches || !touches_as_it_was(volume, actor, &path)) {
        return (CirPassage){0};
    }
    return (CirPassage){true, true, time, fmaxf(time, find_last_touch(volume, actor, &path))};
}

static CirQuat rotation_of(const CirAffine *matrix)
{
    CirVec3 position;
    CirQuat rotation;
    CirVec3 scale;
    cir_affine_decompose(matrix, &position, &rotation, &scale);
    return rotation;
}

CirQuat cir_way_turn(const CirWay *way)
{
    bool is_same = true;
    for (int axis = 0; axis < 3; axis++) {
        is_same &=
            glms_vec3_eqv(cir_affine_column(&way->from, axis), cir_affine_column(&way->to, axis));
    }
    if (is_same) {
        return CIR_QUAT_IDENTITY;
    }

    const CirQuat turn =
        glms_quat_mul(rotation_of(&way->to), glms_quat_conjugate(rotation_of(&way->from)));
    return turn.w < 0 ? (CirQuat){{-turn.x, -turn.y, -turn.z, -turn.w}} : turn;
}

CirBounds cir_way_sweep_bounds(const CirWay *way, CirBounds bounds)
{
    const CirVec3 back = glms_vec3_sub(cir_way_start(way), cir_way_end(way));
    for (int axis = 0; axis < 3; axis++) {
        bounds.min.raw[axis] += fminf(back.raw[axis], 0) - CIR_TRIGGER_LEEWAY;
        bounds.max.raw[axis] += fmaxf(back.raw[axis], 0) + CIR_TRIGGER_LEEWAY;
    }
    return bounds;
}
