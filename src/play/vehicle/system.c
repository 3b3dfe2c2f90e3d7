// A tick of the vehicles, which comes before that of the physics.
#include "base/math.h"
#include "cirrate/player.h"
#include "cirrate/transform.h"
#include "physics/physics.h"
#include "play/vehicle/rig.h"
#include "world/state.h"

#include <cglm/struct.h>

// A vehicle may sleep once its wheels would leave it slower than this, in metres or radians.
#define RESTING_SPEED 0.005f

static void take_intent(CirContext *context, CirEntity entity, CirVehicle *vehicle)
{
    CirIntent intent;
    const bool has_driver = cir_player_intent(context, entity, &intent);
    if (!has_driver && !vehicle->has_driver) {
        return;
    }

    // Two keys give a stick of length 1, but should be full throttle at full lock.
    const float larger = fmaxf(fabsf(intent.move.x), fabsf(intent.move.y));
    const float stretch = larger > 0 ? glms_vec2_norm(intent.move) / larger : 0;
    vehicle->throttle = glm_clamp(intent.move.y * stretch, -1, 1);
    vehicle->steer = glm_clamp(intent.move.x * stretch, -1, 1);
    vehicle->brake = 0;
    vehicle->handbrake = intent.brake || intent.jump;
    vehicle->has_driver = has_driver;

    // One that is left pulls up, and does not roll off without its driver.
    vehicle->is_parked |= !has_driver;
}

static CirBody *body_of(CirContext *context, CirEntity entity)
{
    return cir_store_find(cir_world_store(context->world, &cir_body_component), entity.index);
}

static void push_bodies(CirContext *context, const CirRig *rig)
{
    // The wheels are solved while it sleeps too. So whatever would move it wakes it, be that the
    // throttle, an edit of a setting, or the ground being taken away.
    bool is_stirred = glms_vec3_norm(rig->chassis.velocity) > RESTING_SPEED ||
                      glms_vec3_norm(rig->chassis.angular_velocity) > RESTING_SPEED;

    for (uint32_t i = 0; i < rig->wheel_count; i++) {
        const CirRigWheel *item = &rig->wheels[i];
        if (item->ground != NULL && item->ground->inverse_mass > 0) {
            const CirVec3 force = glms_vec3_scale(item->wheel->force, -item->ground->felt);
            cir_body_add_force_at(context, item->ground->entity, force, item->contact);
            is_stirred = true;
        }
    }

    CirBody *body = body_of(context, rig->chassis.entity);
    if (is_stirred) {
        cir_body_rouse(body);
    }
    if (!body->asleep) {
        body->force = glms_vec3_add(body->force, rig->force);
        body->torque = glms_vec3_add(body->torque, rig->torque);
    }
}

static void pose_wheel(CirContext *context, const CirRig *rig, const CirRigWheel *item,
                       float seconds)
{
    CirWheel *wheel = item->wheel;
    wheel->spin = fmodf(wheel->spin + wheel->spin_speed * seconds, 360);

    // The vehicle's axes, as the wheel's parent sees them.
    CirTransforms *transforms = &context->world->transforms;
    const uint32_t parent = transforms->links[item->entity.index].parent;
    CirAffine above;
    const CirQuat turn = cir_relative_pose(transforms, parent, rig->chassis.entity.index, &above);

    const float height = cir_transforms_scale(transforms, rig->chassis.entity.index).y;
    const CirVec3 rise = {{0, height != 0 ? wheel->compression / height : 0, 0}};
    const CirAffine below = cir_affine_inverse(&above);
    const CirVec3 position =
        glms_vec3_add(item->mount_position, cir_affine_direction(&below, rise));

    const CirVec3 angles = {{-wheel->spin * CIR_DEGREES, -wheel->angle * CIR_DEGREES, 0}};
    CirQuat rotation = glms_quat_mul(turn, cir_quat_of(item->mount_rotation));
    rotation = glms_quat_mul(cir_quat_from_angles(angles), rotation);
    rotation = glms_quat_mul(glms_quat_conjugate(turn), rotation);

    cir_entity_set_local_position(context, item->entity, position);
    cir_entity_set_local_rotation(context, item->entity, rotation);

    const CirPose *shown = &transforms->poses[item->entity.index];
    wheel->is_mounted = true;
    wheel->mount_position = item->mount_position;
    wheel->mount_rotation = item->mount_rotation;
    wheel->shown_position = shown->position;
    wheel->shown_rotation = cir_quat_numbers(shown->rotation);
}

static void step_vehicle(CirContext *context, CirEntity entity, CirVehicle *vehicle)
{
    const float seconds = cir_time_delta_for(context, entity);
    if (seconds == 0) {
        return;
    }

    take_intent(context, entity, vehicle);
    CirRig rig;
    if (!cir_rig_gather(context, entity, &rig) || rig.wheel_count == 0) {
        return;
    }

    cir_rig_find_ground(context, &rig);
    cir_rig_work_controls(&rig, seconds);
    cir_rig_solve(&rig, seconds);
    push_bodies(context, &rig);
    for (uint32_t i = 0; i < rig.wheel_count; i++) {
        pose_wheel(context, &rig, &rig.wheels[i], seconds);
    }
}

static void tick(CirContext *context, void *data, float seconds)
{
    (void)data;
    (void)seconds;
    const CirComponentArray all = cir_component_array(context, &cir_vehicle_component);
    CirVehicle *vehicles = all.items;
    for (uint32_t i = 0; i < all.count; i++) {
        step_vehicle(context, all.entities[i], &vehicles[i]);
    }
}

const CirSystem cir_vehicle_system = {.name = "vehicles", .tick = tick};
