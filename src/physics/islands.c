// Dynamic bodies that touch or are linked form an island, which sleeps and wakes as one. Each
// rigid's `island` leads, by places in `stepped`, to the one that stands for its island.
#include "physics/frame.h"
#include "physics/step.h"

// A body is at rest while no part of it is faster than about this, in metres a second.
#define REST_SPEED 0.1f
#define SECONDS_BEFORE_SLEEP 0.75f

static CirRigid *find_island(const CirPhysics *physics, CirRigid *rigid)
{
    CirRigid *const *stepped = physics->stepped.items;
    while (stepped[rigid->island] != rigid) {
        rigid->island = stepped[rigid->island]->island;
        rigid = stepped[rigid->island];
    }
    return rigid;
}

static void join(const CirPhysics *physics, CirRigid *one, CirRigid *other)
{
    if (cir_rigid_is_dynamic(one) && cir_rigid_is_dynamic(other)) {
        const uint32_t island = find_island(physics, one)->island;
        find_island(physics, other)->island = island;
    }
}

static void join_link(const CirPhysics *physics, const CirJointLink *link)
{
    join(physics, link->rigids[0], link->rigids[1]);
    for (uint32_t side = 0; side < 2; side++) {
        const CirRigid *mover = link->rigids[side];
        const CirRigid *held = link->rigids[1 - side];
        if (mover != NULL && mover->type == CIR_BODY_KINEMATIC && mover->is_active &&
            cir_rigid_is_dynamic(held)) {
            cir_body_rouse(held->body);
        }
    }
}

void cir_step_wake_islands(const CirStep *step)
{
    const CirPhysics *physics = step->physics;
    for (uint32_t i = 0; i < step->space->contacts.count; i++) {
        const CirEntity *owners = step->space->contacts.items[i].owners;
        join(physics, cir_physics_rigid(physics, owners[0].index),
             cir_physics_rigid(physics, owners[1].index));
    }
    for (uint32_t i = 0; i < physics->links.count; i++) {
        join_link(physics, &physics->links.items[i]);
    }

    for (uint32_t i = 0; i < physics->stepped.count; i++) {
        CirRigid *rigid = physics->stepped.items[i];
        if (cir_rigid_is_dynamic(rigid) && !rigid->body->asleep) {
            find_island(physics, rigid)->is_active = true;
        }
    }
    for (uint32_t i = 0; i < physics->stepped.count; i++) {
        CirRigid *rigid = physics->stepped.items[i];
        rigid->is_active = find_island(physics, rigid)->is_active;
        if (rigid->is_active && rigid->body->asleep) {
            cir_body_rouse(rigid->body);
        }
    }
}

static bool is_at_rest(const CirRigid *rigid)
{
    return rigid->body->can_sleep && cir_rigid_top_speed(rigid) < REST_SPEED;
}

void cir_step_rest_islands(const CirStep *step)
{
    const CirPhysics *physics = step->physics;
    for (uint32_t i = 0; i < physics->stepped.count; i++) {
        CirRigid *rigid = physics->stepped.items[i];
        if (cir_rigid_is_dynamic(rigid) && rigid->is_active) {
            CirBody *body = rigid->body;
            body->rest_seconds = is_at_rest(rigid) ? body->rest_seconds + step->seconds : 0;
            find_island(physics, rigid)->is_restless |= body->rest_seconds < SECONDS_BEFORE_SLEEP;
        }
    }

    for (uint32_t i = 0; i < physics->stepped.count; i++) {
        CirRigid *rigid = physics->stepped.items[i];
        if (cir_rigid_is_dynamic(rigid) && rigid->is_active &&
            !find_island(physics, rigid)->is_restless) {
            rigid->body->asleep = true;
            rigid->body->velocity = glms_vec3_zero();
            rigid->body->angular_velocity = glms_vec3_zero();
        }
    }
}
