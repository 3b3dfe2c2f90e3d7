// One step of one world.
#include "physics/step.h"

#include "cirrate/profiler.h"
#include "physics/frame.h"
#include "physics/joints.h"
#include "world/state.h"

#include <string.h>

// A kinematic body that has been put somewhere else is taken to have travelled there in this tick.
static void measure_kinematic(const CirStep *step, CirRigid *rigid)
{
    CirBody *body = rigid->body;
    CirFrame last = rigid->frame;
    if (body->has_last_pose) {
        last.position = body->last_position;
        memcpy(&last.rotation, &body->last_rotation, sizeof last.rotation);
    }

    cir_rigid_weigh(step->physics, rigid);
    const CirVec3 center = rigid->principal.position;
    const CirVec3 shift =
        glms_vec3_sub(cir_frame_point(&rigid->frame, center), cir_frame_point(&last, center));
    const CirVec3 turn = cir_turn_between(last.rotation, rigid->frame.rotation);
    const float seconds = step->seconds * (float)step->step_count;
    body->carried_velocity = cir_limit_speed(glms_vec3_divs(shift, seconds));
    body->carried_angular_velocity = cir_limit_speed(glms_vec3_divs(turn, seconds));
}

static bool is_moving(const CirBody *body)
{
    return !glms_vec3_eq(body->velocity, 0) || !glms_vec3_eq(body->angular_velocity, 0) ||
           !glms_vec3_eq(body->carried_velocity, 0) ||
           !glms_vec3_eq(body->carried_angular_velocity, 0);
}

// Lists the space's dynamic and kinematic bodies, for which there is room. True if any is active.
static bool gather_bodies(const CirStep *step)
{
    CirPhysics *physics = step->physics;
    CirBody *bodies = physics->bodies->items.items;
    bool any_is_active = false;
    physics->stepped.count = 0;

    for (uint32_t i = 0; i < physics->bodies->items.count; i++) {
        CirRigid *rigid = cir_physics_rigid(physics, physics->bodies->entities.items[i].index);
        if (rigid->space != step->slot) {
            continue;
        }

        rigid->body = &bodies[i];
        rigid->solver_body = NULL;
        rigid->least_inertia = 0;
        rigid->most_leverage = 0;
        rigid->is_fast = false;
        rigid->is_restless = false;
        rigid->is_active =
            step->seconds > 0 && rigid->type == CIR_BODY_DYNAMIC && !bodies[i].asleep;
        if (rigid->type == CIR_BODY_KINEMATIC && step->seconds > 0) {
            if (step->steps_left == step->step_count) {
                measure_kinematic(step, rigid);
            }
            rigid->is_active = is_moving(&bodies[i]);
        }
        if (rigid->type != CIR_BODY_STATIC) {
            rigid->island = physics->stepped.count;
            physics->stepped.items[physics->stepped.count++] = rigid;
        }
        any_is_active |= rigid->is_active;
    }
    return any_is_active;
}

static bool gather_links(const CirStep *step)
{
    CirPhysics *physics = step->physics;
    CirHeap *heap = physics->context->heap;
    physics->links.count = 0;
    physics->unpaired.count = 0;
    if (!cir_joints_link(physics, step->slot) ||
        !CIR_ARRAY_RESERVE(heap, physics->unpaired, physics->links.count)) {
        return false;
    }

    for (uint32_t i = 0; i < physics->links.count; i++) {
        const CirJointLink *link = &physics->links.items[i];
        if (!link->may_collide && !cir_entity_is_null(link->owners[1])) {
            physics->unpaired.items[physics->unpaired.count++] =
                cir_pair(link->owners[0].index, link->owners[1].index);
        }
    }
    return cir_pairs_sort(heap, &physics->unpaired, &physics->merged_pairs);
}

// In a pause too, or forces would pile up, and what was moved meanwhile would seem to have leapt.
static void finish_bodies(const CirStep *step)
{
    for (uint32_t i = 0; i < step->physics->stepped.count; i++) {
        const CirRigid *rigid = step->physics->stepped.items[i];
        CirBody *body = rigid->body;
        if (step->steps_left == 1) {
            body->force = glms_vec3_zero();
            body->torque = glms_vec3_zero();
        }

        body->has_last_pose = rigid->type == CIR_BODY_KINEMATIC;
        if (body->has_last_pose) {
            body->last_position = rigid->frame.position;
            memcpy(&body->last_rotation, &rigid->frame.rotation, sizeof body->last_rotation);
        }
    }
}

static bool simulate(const CirStep *step)
{
    CirContext *context = step->physics->context;
    cir_step_wake_islands(step);
    CIR_TIMED(context, "solve", cir_step_solve(step));
    cir_step_announce_contacts(step);
    if (!cir_step_sweep_fast_bodies(step) || !cir_step_move_bodies(step)) {
        return false;
    }

    cir_step_rest_islands(step);
    return true;
}

bool cir_step_run(const CirStep *step)
{
    CirPhysics *physics = step->physics;
    CirContext *context = physics->context;
    if (!CIR_ARRAY_RESERVE(context->heap, physics->stepped, physics->bodies->items.count) ||
        !cir_step_find_pairs(step)) {
        return false;
    }

    bool succeeded = true;
    if (gather_bodies(step) || step->has_edits) {
        CIR_TIMED(context, "contacts",
                  succeeded = gather_links(step) && cir_step_find_contacts(step));
        succeeded = succeeded && (step->seconds == 0 || simulate(step));
    }
    finish_bodies(step);
    return succeeded;
}
