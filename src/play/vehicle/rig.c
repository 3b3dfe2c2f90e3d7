// Fills a rig from the components, the physics and the rays of its wheels.
#include "play/vehicle/rig.h"

#include "base/math.h"
#include "cirrate/character.h"
#include "cirrate/physics_query.h"
#include "cirrate/transform.h"
#include "physics/sync.h"
#include "world/state.h"

#include <assert.h>
#include <cglm/struct.h>

// Ground that faces further from the vehicle's up than this cosine is a wall, for the colliders.
#define STEEPEST_GROUND 0.3f

// Ground is taken to weigh at least this part of the vehicle, and if it is lighter, feels that much
// less of the wheels. The whole weight of a car would shoot a tin can across the level.
#define LIGHTEST_GROUND 0.1f

static void *find_component(CirContext *context, const CirComponentType *type, uint32_t index)
{
    return cir_store_find(cir_world_store(context->world, type), index);
}

static CirRigBody copy_body(CirContext *context, CirRigid *rigid, float least_mass)
{
    const CirBody *body = cir_component_get(context, &cir_body_component, rigid->entity);
    CirRigBody copy = {.entity = rigid->entity};
    copy.center = cir_body_center_of_mass(context, rigid->entity);
    copy.velocity = cir_body_velocity(context, rigid->entity);
    copy.angular_velocity = cir_body_angular_velocity(context, rigid->entity);
    if (body->type != CIR_BODY_DYNAMIC) {
        return copy;
    }

    copy.inverse_mass = 1 / fmaxf(body->mass, least_mass);
    copy.felt = body->mass * copy.inverse_mass;

    cir_rigid_weigh(cir_physics_sync(context), rigid);
    const mat3s axes =
        glms_quat_mat3(glms_quat_mul(rigid->frame.rotation, rigid->principal.rotation));
    mat3s scaled = axes;
    for (int axis = 0; axis < 3; axis++) {
        const float inertia = rigid->inertia.raw[axis];
        scaled.col[axis] =
            glms_vec3_scale(axes.col[axis], inertia > 0 ? copy.inverse_mass / inertia : 0);
    }
    copy.inverse_inertia = glms_mat3_mul(scaled, glms_mat3_transpose(axes));

    for (int axis = 0; axis < 3; axis++) {
        if (body->lock_rotation & 1U << axis) {
            copy.inverse_inertia.col[axis] = (CirVec3){0};
            for (int column = 0; column < 3; column++) {
                copy.inverse_inertia.col[column].raw[axis] = 0;
            }
        }
    }
    return copy;
}

CirEntity cir_vehicle_next_wheel(CirContext *context, CirEntity vehicle, CirEntity wheel)
{
    const CirWorld *world = context->world;
    const CirLinks *links = world->transforms.links;
    const CirStore *wheels = cir_world_store(world, &cir_wheel_component);
    const CirStore *vehicles = cir_world_store(world, &cir_vehicle_component);

    uint32_t at = cir_entity_is_null(wheel) ? vehicle.index : wheel.index;
    while ((at = cir_links_next_in_subtree(links, vehicle.index, at)) != 0) {
        if (cir_store_find(wheels, at) == NULL) {
            continue;
        }

        // A trailer that is a child of its lorry keeps its own wheels.
        uint32_t owner = links[at].parent;
        while (cir_store_find(vehicles, owner) == NULL) {
            owner = links[owner].parent;
        }
        if (owner == vehicle.index) {
            return cir_entities_handle(&world->entities, at);
        }
    }
    return CIR_NO_ENTITY;
}

static void add_wheel(CirContext *context, CirRig *rig, CirEntity entity)
{
    CirTransforms *transforms = &context->world->transforms;
    CirRigWheel *item = &rig->wheels[rig->wheel_count++];
    *item = (CirRigWheel){entity, find_component(context, &cir_wheel_component, entity.index)};

    // The vehicle writes a wheel's pose, so a pose that it did not write is a new mount: from the
    // level, an edit of that, or a script.
    const CirWheel *wheel = item->wheel;
    assert(wheel != NULL);
    const CirPose *pose = &transforms->poses[entity.index];
    const bool is_moved = !glms_vec3_eqv(pose->position, wheel->shown_position);
    const bool is_turned = !glms_vec4_eqv(cir_quat_numbers(pose->rotation), wheel->shown_rotation);
    item->mount_position = is_moved || !wheel->is_mounted ? pose->position : wheel->mount_position;
    item->mount_rotation =
        is_turned || !wheel->is_mounted ? cir_quat_numbers(pose->rotation) : wheel->mount_rotation;

    const uint32_t parent = transforms->links[entity.index].parent;
    const CirAffine above = cir_transforms_matrix(transforms, parent);
    item->hub = cir_affine_point(&above, item->mount_position);

    const CirVec3 arm = glms_vec3_sub(item->hub, rig->origin);
    item->place = (CirVec3){{glms_vec3_dot(arm, rig->right), glms_vec3_dot(arm, rig->up),
                             -glms_vec3_dot(arm, rig->forward)}};
}

bool cir_rig_gather(CirContext *context, CirEntity entity, CirRig *rig)
{
    const CirBody *body = cir_component_get(context, &cir_body_component, entity);
    if (body == NULL) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "the vehicle \"%s\" has no body; add one, such as body = { mass = 1200 }",
                      cir_entity_name(context, entity));
        return false;
    }

    CirRigid *rigid = cir_physics_rigid(cir_physics_sync(context), entity.index);
    if (rigid == NULL || body->type != CIR_BODY_DYNAMIC) {
        return false;
    }

    rig->vehicle = find_component(context, &cir_vehicle_component, entity.index);
    rig->chassis = copy_body(context, rigid, 0);
    rig->rotation = rigid->frame.rotation;
    rig->origin = rigid->frame.position;
    rig->right = glms_quat_rotatev(rig->rotation, (CirVec3){{1, 0, 0}});
    rig->up = glms_quat_rotatev(rig->rotation, (CirVec3){{0, 1, 0}});
    rig->forward = glms_quat_rotatev(rig->rotation, (CirVec3){{0, 0, -1}});
    rig->acceleration =
        glms_vec3_add(glms_vec3_scale(cir_physics_gravity(context), body->gravity_scale),
                      glms_vec3_divs(body->force, body->mass));
    rig->angular_acceleration = glms_mat3_mulv(rig->chassis.inverse_inertia, body->torque);
    rig->wheel_count = 0;
    rig->ground_count = 0;

    CirEntity wheel = CIR_NO_ENTITY;
    while (!cir_entity_is_null(wheel = cir_vehicle_next_wheel(context, entity, wheel))) {
        if (rig->wheel_count == CIR_MAX_WHEELS) {
            cir_call_fail(context, CIR_ERROR_LIMIT,
                          "the vehicle \"%s\" has more than %d wheels; the rest carry nothing",
                          cir_entity_name(context, entity), CIR_MAX_WHEELS);
            break;
        }
        add_wheel(context, rig, wheel);
    }
    return true;
}

// Wheels that stand on one body push one copy of it.
static CirRigBody *ground_of(CirContext *context, CirRig *rig, const CirSolid *solid)
{
    const bool moves = solid->rigid != NULL && solid->rigid->type != CIR_BODY_STATIC;
    const CirEntity entity = moves ? solid->rigid->entity : CIR_NO_ENTITY;
    for (uint32_t i = 0; i < rig->ground_count; i++) {
        if (cir_entity_equals(rig->grounds[i].entity, entity)) {
            return &rig->grounds[i];
        }
    }

    CirRigBody *ground = &rig->grounds[rig->ground_count++];
    const float least_mass = LIGHTEST_GROUND / rig->chassis.inverse_mass;
    *ground = moves ? copy_body(context, solid->rigid, least_mass) : (CirRigBody){0};
    return ground;
}

static void cast_wheel(CirContext *context, CirRig *rig, const CirQueryFilter *filter,
                       CirRigWheel *item)
{
    const CirWheel *wheel = item->wheel;
    const float droop = cir_wheel_droop(rig->vehicle, wheel);
    const CirVec3 from = glms_vec3_add(item->hub, glms_vec3_scale(rig->up, wheel->travel));
    const CirVec3 to = glms_vec3_sub(item->hub, glms_vec3_scale(rig->up, droop + wheel->radius));

    CirHit hit;
    item->compression = -droop;
    if (!cir_query_ray(context, from, to, filter, &hit) ||
        glms_vec3_dot(hit.normal, rig->up) < STEEPEST_GROUND) {
        return;
    }

    const CirSolid *solid = cir_physics_solid(cir_physics_sync(context), hit.collider.index);
    item->ground = ground_of(context, rig, solid);
    item->collider = hit.collider;
    item->contact = hit.position;
    item->normal = hit.normal;
    item->compression = wheel->travel + wheel->radius - hit.distance;
    item->friction = wheel->grip * solid->material.friction / cir_default_physics_material.friction;
}

static bool is_no_character(void *user, CirEntity entity, CirEntity collider)
{
    (void)collider;
    return cir_component_get(user, &cir_character_component, entity) == NULL;
}

void cir_rig_find_ground(CirContext *context, CirRig *rig)
{
    // The wheels stand on what the vehicle's own collider would.
    const CirEntity entity = rig->chassis.entity;
    const CirSolid *own = cir_physics_solid(cir_physics_sync(context), entity.index);
    const CirQueryFilter filter = {
        .world = cir_entity_world(context, entity),
        .groups = own != NULL ? own->collides_with : CIR_GROUP_COLLISION | CIR_GROUP_DYNAMICS,
        .as_groups = own != NULL ? own->groups : 0,
        .ignore = &entity,
        .ignore_count = 1,
        .accept = is_no_character,
        .user = context,
    };

    for (uint32_t i = 0; i < rig->wheel_count; i++) {
        cast_wheel(context, rig, &filter, &rig->wheels[i]);
    }
}
