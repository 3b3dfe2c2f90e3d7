// Gives the solver the bodies that are awake, with their contacts and joints.
#include "physics/frame.h"
#include "physics/joints.h"
#include "physics/step.h"
#include "physics/sync.h"

CirVec3 cir_limit_speed(CirVec3 velocity)
{
    for (int axis = 0; axis < 3; axis++) {
        const float speed = velocity.raw[axis];
        velocity.raw[axis] = isnan(speed) ? 0 : glm_clamp(speed, -CIR_MAX_SPEED, CIR_MAX_SPEED);
    }
    return velocity;
}

static CirVec3 damp(CirVec3 velocity, float damping, float seconds)
{
    return damping == 0 ? velocity : glms_vec3_scale(velocity, expf(-damping * seconds));
}

static CirMotion dynamic_motion(const CirStep *step, const CirRigid *rigid)
{
    const CirBody *body = rigid->body;
    const CirVec3 linear_freedom = cir_freedom(body->lock_position);
    const CirVec3 angular_freedom = cir_freedom(body->lock_rotation);
    const CirVec3 velocity = glms_vec3_mul(body->velocity, linear_freedom);
    const CirVec3 spin = glms_vec3_mul(body->angular_velocity, angular_freedom);
    const CirVec3 weight = glms_vec3_scale(step->gravity, body->mass * body->gravity_scale);

    // With every turn locked it has no inertia to give, which the solver then knows exactly.
    const float turning = body->lock_rotation == 7 ? 0 : 1 / body->mass;
    const float least = rigid->least_inertia * step->seconds * step->seconds / body->mass;
    const CirVec3 inertia = glms_vec3_maxv(rigid->inertia, glms_vec3_broadcast(least));
    return (CirMotion){
        .velocity = damp(velocity, body->damping, step->seconds),
        .angular_velocity = damp(spin, body->angular_damping, step->seconds),
        .force = glms_vec3_add(body->force, weight),
        .inverse_mass = 1 / body->mass,
        .inverse_inertia = glms_vec3_div(glms_vec3_broadcast(turning), inertia),
        .linear_freedom = linear_freedom,
        .angular_freedom = angular_freedom,
    };
}

static CirMotion kinematic_motion(const CirBody *body)
{
    return (CirMotion){
        .velocity = glms_vec3_add(body->velocity, body->carried_velocity),
        .angular_velocity = glms_vec3_add(body->angular_velocity, body->carried_angular_velocity),
    };
}

// Bullet's friction overlooks a torque that it is given, and so lets the body creep.
static void apply_torque(CirMotion *motion, CirVec3 torque, float seconds)
{
    const CirQuat axes = motion->center.rotation;
    const CirVec3 impulse =
        glms_vec3_mul(glms_vec3_scale(torque, seconds), motion->angular_freedom);
    const CirVec3 local = cir_turn(cir_turn_inverse(axes), impulse);
    const CirVec3 spin = cir_turn(axes, glms_vec3_mul(local, motion->inverse_inertia));
    motion->angular_velocity = cir_limit_speed(
        glms_vec3_add(motion->angular_velocity, glms_vec3_mul(spin, motion->angular_freedom)));
}

static void add_body(const CirStep *step, CirRigid *rigid)
{
    cir_rigid_weigh(step->physics, rigid);
    rigid->motion = rigid->type == CIR_BODY_DYNAMIC ? dynamic_motion(step, rigid)
                                                    : kinematic_motion(rigid->body);
    rigid->motion.center = cir_frame_multiply(&rigid->frame, &rigid->principal);
    if (!glms_vec3_eq(rigid->body->torque, 0)) {
        apply_torque(&rigid->motion, rigid->body->torque, step->seconds);
    }
    rigid->solver_body = cir_bullet_solver_add_body(step->physics->bullet, &rigid->motion);
}

static bool is_awake(const CirRigid *rigid)
{
    return rigid != NULL && rigid->type == CIR_BODY_DYNAMIC && rigid->is_active;
}

// A kinematic body joins only when something needs it.
static CirBulletBody *solver_body(const CirStep *step, CirRigid *rigid)
{
    if (rigid == NULL || rigid->type == CIR_BODY_STATIC) {
        return cir_bullet_fixed_body(step->physics->bullet);
    }
    if (rigid->solver_body == NULL) {
        add_body(step, rigid);
    }
    return rigid->solver_body;
}

static void add_contact(const CirStep *step, CirContact *contact)
{
    const CirSolid *first = cir_physics_solid(step->physics, contact->colliders[0].index);
    const CirSolid *second = cir_physics_solid(step->physics, contact->colliders[1].index);
    if (!is_awake(first->rigid) && !is_awake(second->rigid)) {
        return;
    }

    CirSolverContact added;
    added.bodies[0] = solver_body(step, first->rigid);
    added.bodies[1] = solver_body(step, second->rigid);
    if (cir_contact_prepare(step, contact, (const CirSolid *[]){first, second}, &added)) {
        cir_bullet_solver_add_contact(step->physics->bullet, &added);
    }
}

static void add_link(const CirStep *step, CirJointLink *link)
{
    link->constraint = NULL;
    if (!is_awake(link->rigids[0]) && !is_awake(link->rigids[1])) {
        return;
    }

    CirBulletBody *bodies[2];
    bodies[0] = solver_body(step, link->rigids[0]);
    bodies[1] = solver_body(step, link->rigids[1]);
    link->constraint = cir_joints_build(step->physics, link, bodies, step->seconds);
    if (link->constraint != NULL) {
        cir_bullet_solver_add_constraint(step->physics->bullet, link->constraint);
    }
}

static void read_body(const CirStep *step, CirRigid *rigid)
{
    CirMotion *motion = &rigid->motion;
    cir_bullet_body_read(rigid->solver_body, motion);
    motion->velocity = glms_vec3_mul(cir_limit_speed(motion->velocity), motion->linear_freedom);
    motion->angular_velocity =
        glms_vec3_mul(cir_limit_speed(motion->angular_velocity), motion->angular_freedom);

    // If a step leaves the centre short of a surface, contacts push it back the way that it came.
    const float distance = cir_rigid_top_speed(rigid) * step->seconds;
    rigid->is_fast = rigid->body->continuous && distance > rigid->thickness * 0.75f;
    rigid->shift = glms_vec3_scale(motion->velocity, step->seconds);
    rigid->turn_seconds = step->seconds;
}

void cir_step_solve(const CirStep *step)
{
    CirPhysics *physics = step->physics;
    cir_bullet_solver_begin(physics->bullet, physics->stepped.count, step->space->contacts.count);
    for (uint32_t i = 0; i < physics->stepped.count; i++) {
        if (is_awake(physics->stepped.items[i])) {
            add_body(step, physics->stepped.items[i]);
        }
    }
    for (uint32_t i = 0; i < step->space->contacts.count; i++) {
        add_contact(step, &step->space->contacts.items[i]);
    }
    for (uint32_t i = 0; i < physics->links.count; i++) {
        add_link(step, &physics->links.items[i]);
    }

    cir_bullet_solve(physics->bullet, step->seconds, step->iterations);
    for (uint32_t i = 0; i < physics->stepped.count; i++) {
        if (is_awake(physics->stepped.items[i])) {
            read_body(step, physics->stepped.items[i]);
        }
    }
    cir_joints_finish(physics);
}
