// The functions of cirrate/physics.h. Those that write go straight to the component, since a step
// reads it from there, and so they queue no change.
#include "base/variables.h"
#include "cirrate/api_table.h"
#include "cirrate/transform.h"
#include "physics/frame.h"
#include "physics/step.h"
#include "physics/sync.h"
#include "physics/system.h"
#include "world/api/component.h"
#include "world/state.h"

static CirVec3 physics_gravity(CirContext *context)
{
    return cir_physics_find_gravity(context);
}

static void physics_set_gravity(CirContext *context, CirVec3 gravity)
{
    CirError error;
    CirVariable *variable = cir_variables_find(context->variables, CIR_GRAVITY_VARIABLE);
    if (!cir_variable_set_any(variable, &(CirAny){&cir_type_vec3, {.vec3 = gravity}}, &error)) {
        cir_call_fail(context, error.code, "%s", error.message);
    }
}

static CirStore *body_store(CirContext *context)
{
    return cir_world_store(context->world, &cir_body_component);
}

// NULL after failing the call.
static CirBody *find_body(CirContext *context, CirEntity entity)
{
    return cir_component_require(context, &cir_body_component, entity);
}

// Wakes a dynamic body that is about to be pushed. NULL for any other, or after failing the call.
static CirBody *rouse_dynamic(CirContext *context, CirEntity entity)
{
    CirBody *body = find_body(context, entity);
    if (body == NULL || body->type != CIR_BODY_DYNAMIC) {
        return NULL;
    }

    cir_body_rouse(body);
    return body;
}

// Where a body's mass is, and how it turns.
typedef struct Balance {
    CirFrame center;
    CirVec3 inertia; // For a mass of 1.
} Balance;

static Balance find_balance(CirContext *context, CirEntity entity)
{
    const CirPhysics *physics = cir_physics_sync(context);
    CirRigid *rigid = cir_physics_rigid(physics, entity.index);
    if (rigid == NULL) {
        cir_call_fail_memory(context);
        return (Balance){CIR_FRAME_IDENTITY, glms_vec3_one()};
    }

    cir_rigid_weigh(physics, rigid);
    return (Balance){cir_frame_multiply(&rigid->frame, &rigid->principal), rigid->inertia};
}

static CirVec3 velocity_from(const CirBody *body, CirVec3 impulse)
{
    return glms_vec3_mul(glms_vec3_divs(impulse, body->mass), cir_freedom(body->lock_position));
}

static CirVec3 spin_from(const CirBody *body, const Balance *balance, CirVec3 impulse)
{
    const CirVec3 freedom = cir_freedom(body->lock_rotation);
    const CirQuat axes = balance->center.rotation;
    const CirVec3 local = cir_turn(cir_turn_inverse(axes), glms_vec3_mul(impulse, freedom));
    const CirVec3 spin = glms_vec3_div(local, glms_vec3_scale(balance->inertia, body->mass));
    return glms_vec3_mul(cir_turn(axes, spin), freedom);
}

static CirVec3 moment_about(const Balance *balance, CirVec3 push, CirVec3 point)
{
    return glms_vec3_cross(glms_vec3_sub(point, balance->center.position), push);
}

static void add_speed(CirVec3 *velocity, CirVec3 change)
{
    *velocity = cir_limit_speed(glms_vec3_add(*velocity, change));
}

static void add_push(CirContext *context, CirVec3 *total, CirVec3 push)
{
    const CirVec3 sum = glms_vec3_add(*total, push);
    if (cir_call_check_finite(context, "force", &sum, sizeof sum)) {
        *total = sum;
    }
}

static CirEntity body_of(CirContext *context, CirEntity entity)
{
    const CirWorld *world = context->world;
    const CirStore *store = body_store(context);
    uint32_t index = cir_world_check_entity(context, entity) ? entity.index : 0;
    while (index != 0 && cir_store_find(store, index) == NULL) {
        index = world->transforms.links[index].parent;
    }
    return cir_entities_handle(&world->entities, index);
}

static CirVec3 whole_velocity(const CirBody *body, CirVec3 own, CirVec3 carried)
{
    if (body->type == CIR_BODY_KINEMATIC) {
        return glms_vec3_add(own, carried);
    }
    return body->type == CIR_BODY_DYNAMIC ? own : glms_vec3_zero();
}

static CirVec3 body_velocity(CirContext *context, CirEntity entity)
{
    const CirBody *body = find_body(context, entity);
    return body == NULL ? glms_vec3_zero()
                        : whole_velocity(body, body->velocity, body->carried_velocity);
}

static CirVec3 body_angular_velocity(CirContext *context, CirEntity entity)
{
    const CirBody *body = find_body(context, entity);
    return body == NULL
               ? glms_vec3_zero()
               : whole_velocity(body, body->angular_velocity, body->carried_angular_velocity);
}

static void body_set_velocity(CirContext *context, CirEntity entity, CirVec3 velocity)
{
    CirBody *body = find_body(context, entity);
    if (body != NULL) {
        body->velocity = cir_limit_speed(velocity);
        cir_body_rouse(body);
    }
}

static void body_set_angular_velocity(CirContext *context, CirEntity entity, CirVec3 spin)
{
    CirBody *body = find_body(context, entity);
    if (body != NULL) {
        body->angular_velocity = cir_limit_speed(spin);
        cir_body_rouse(body);
    }
}

static CirVec3 body_center_of_mass(CirContext *context, CirEntity entity)
{
    return find_body(context, entity) == NULL ? glms_vec3_zero()
                                              : find_balance(context, entity).center.position;
}

static CirVec3 body_velocity_at(CirContext *context, CirEntity entity, CirVec3 point)
{
    const CirEntity owner = body_of(context, entity);
    if (cir_entity_is_null(owner)) {
        return glms_vec3_zero();
    }

    const CirVec3 arm = glms_vec3_sub(point, body_center_of_mass(context, owner));
    return glms_vec3_add(body_velocity(context, owner),
                         glms_vec3_cross(body_angular_velocity(context, owner), arm));
}

static float body_response_at(CirContext *context, CirEntity entity, CirVec3 point,
                              CirVec3 direction)
{
    const CirEntity owner = body_of(context, entity);
    const CirBody *body = cir_store_find(body_store(context), owner.index);
    if (body == NULL || body->type != CIR_BODY_DYNAMIC) {
        return 0;
    }

    const Balance balance = find_balance(context, owner);
    const CirVec3 moment = moment_about(&balance, direction, point);
    return glms_vec3_dot(direction, velocity_from(body, direction)) +
           glms_vec3_dot(moment, spin_from(body, &balance, moment));
}

static void body_add_force(CirContext *context, CirEntity entity, CirVec3 force)
{
    CirBody *body = rouse_dynamic(context, entity);
    if (body != NULL) {
        add_push(context, &body->force, force);
    }
}

static void body_add_force_at(CirContext *context, CirEntity entity, CirVec3 force, CirVec3 point)
{
    CirBody *body = rouse_dynamic(context, entity);
    if (body != NULL) {
        const Balance balance = find_balance(context, entity);
        add_push(context, &body->force, force);
        add_push(context, &body->torque, moment_about(&balance, force, point));
    }
}

static void body_add_torque(CirContext *context, CirEntity entity, CirVec3 torque)
{
    CirBody *body = rouse_dynamic(context, entity);
    if (body != NULL) {
        add_push(context, &body->torque, torque);
    }
}

static void body_add_impulse(CirContext *context, CirEntity entity, CirVec3 impulse)
{
    CirBody *body = rouse_dynamic(context, entity);
    if (body != NULL) {
        add_speed(&body->velocity, velocity_from(body, impulse));
    }
}

static void body_add_impulse_at(CirContext *context, CirEntity entity, CirVec3 impulse,
                                CirVec3 point)
{
    CirBody *body = rouse_dynamic(context, entity);
    if (body != NULL) {
        const Balance balance = find_balance(context, entity);
        const CirVec3 moment = moment_about(&balance, impulse, point);
        add_speed(&body->velocity, velocity_from(body, impulse));
        add_speed(&body->angular_velocity, spin_from(body, &balance, moment));
    }
}

static void body_add_angular_impulse(CirContext *context, CirEntity entity, CirVec3 impulse)
{
    CirBody *body = rouse_dynamic(context, entity);
    if (body != NULL) {
        const Balance balance = find_balance(context, entity);
        add_speed(&body->angular_velocity, spin_from(body, &balance, impulse));
    }
}

static void body_teleport(CirContext *context, CirEntity entity, CirVec3 position)
{
    if (find_body(context, entity) == NULL || !cir_world_check_movable(context, entity)) {
        return;
    }
    cir_entity_set_position(context, entity, position);
    cir_entity_jump(context, entity);

    const CirLinks *links = context->world->transforms.links;
    const CirStore *store = body_store(context);
    for (uint32_t i = entity.index; i != 0; i = cir_links_next_in_subtree(links, entity.index, i)) {
        CirBody *body = cir_store_find(store, i);
        if (body != NULL) {
            body->has_last_pose = false;
        }
    }
}

static bool body_is_asleep(CirContext *context, CirEntity entity)
{
    const CirBody *body = find_body(context, entity);
    return body != NULL && body->asleep;
}

static void body_wake(CirContext *context, CirEntity entity)
{
    rouse_dynamic(context, entity);
}

static void body_sleep(CirContext *context, CirEntity entity)
{
    CirBody *body = rouse_dynamic(context, entity);
    if (body != NULL) {
        body->asleep = true;
        body->velocity = glms_vec3_zero();
        body->angular_velocity = glms_vec3_zero();
    }
}

static bool is_listed(const CirWorld *world, CirEntity entity)
{
    for (uint32_t i = 0; i < world->listed.count; i++) {
        if (cir_entity_equals(world->listed.items[i], entity)) {
            return true;
        }
    }
    return false;
}

static CirSpan body_touching(CirContext *context, CirEntity entity)
{
    if (!cir_world_check_entity(context, entity)) {
        return (CirSpan){0};
    }

    CirWorld *world = context->world;
    const CirPhysics *physics = cir_system_data(context, &cir_physics_system);
    const uint32_t slot = cir_partitions_traits(&world->partitions, entity.index).partition;
    const CirContacts *contacts = &physics->spaces[slot].contacts;
    world->listed.count = 0;
    for (uint32_t i = 0; i < contacts->count; i++) {
        const CirEntity *owners = contacts->items[i].owners;
        const bool is_second = cir_entity_equals(owners[1], entity);
        const CirEntity other = owners[!is_second];
        if (contacts->items[i].phase == CIR_CONTACT_TOUCHING &&
            cir_entity_equals(owners[is_second], entity) &&
            cir_entities_contain(&world->entities, other) && !is_listed(world, other) &&
            !cir_world_list_entity(context, other.index)) {
            return (CirSpan){0};
        }
    }
    return (CirSpan){.pointer = world->listed.items, .count = world->listed.count};
}

CIR_API_DEFINE(cir_physics_api, CIR_PHYSICS_API);
