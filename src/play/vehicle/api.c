#include "base/math.h"
#include "cirrate/api_table.h"
#include "cirrate/physics.h"
#include "cirrate/rotation.h"
#include "cirrate/transform.h"
#include "play/vehicle/rig.h"
#include "world/api/component.h"
#include "world/state.h"

#include <cglm/struct.h>

static CirVehicle *vehicle_or_fail(CirContext *context, CirEntity entity)
{
    return cir_component_require(context, &cir_vehicle_component, entity);
}

static bool gather_or_fail(CirContext *context, CirEntity entity, CirRig *rig)
{
    return vehicle_or_fail(context, entity) != NULL && cir_rig_gather(context, entity, rig);
}

static void vehicle_drive(CirContext *context, CirEntity entity, float throttle, float steer,
                          float brake, bool handbrake)
{
    CirVehicle *vehicle = vehicle_or_fail(context, entity);
    if (vehicle == NULL) {
        return;
    }

    vehicle->throttle = glm_clamp(throttle, -1, 1);
    vehicle->steer = glm_clamp(steer, -1, 1);
    vehicle->brake = glm_clamp(brake, 0, 1);
    vehicle->handbrake = handbrake;

    // If its player has just left it, these controls are not to be let go of.
    vehicle->has_driver = false;
}

static float vehicle_steer_toward(CirContext *context, CirEntity entity, CirVec3 point)
{
    CirRig rig;
    if (!gather_or_fail(context, entity, &rig)) {
        return 0;
    }

    cir_rig_find_ground(context, &rig);
    return cir_rig_steer_toward(&rig, point);
}

static float vehicle_speed(CirContext *context, CirEntity entity)
{
    if (vehicle_or_fail(context, entity) == NULL) {
        return 0;
    }
    return glms_vec3_dot(cir_body_velocity(context, entity), cir_entity_forward(context, entity));
}

static CirSpan vehicle_wheels(CirContext *context, CirEntity entity)
{
    if (vehicle_or_fail(context, entity) == NULL) {
        return (CirSpan){0};
    }

    CirWorld *world = context->world;
    world->listed.count = 0;
    CirEntity wheel = CIR_NO_ENTITY;
    while (!cir_entity_is_null(wheel = cir_vehicle_next_wheel(context, entity, wheel))) {
        cir_world_list_entity(context, wheel.index);
    }
    return (CirSpan){.pointer = world->listed.items, .count = world->listed.count};
}

static uint32_t vehicle_wheels_on_ground(CirContext *context, CirEntity entity)
{
    if (vehicle_or_fail(context, entity) == NULL) {
        return 0;
    }

    uint32_t count = 0;
    CirEntity at = CIR_NO_ENTITY;
    while (!cir_entity_is_null(at = cir_vehicle_next_wheel(context, entity, at))) {
        const CirWheel *wheel = cir_component_get(context, &cir_wheel_component, at);
        count += cir_entity_is_null(wheel->ground) ? 0 : 1;
    }
    return count;
}

static void vehicle_set_upright(CirContext *context, CirEntity entity)
{
    CirRig rig;
    if (!gather_or_fail(context, entity, &rig)) {
        return;
    }

    // On its nose or its tail, it comes down the way that it would fall on to its wheels.
    CirVec3 heading = {{rig.forward.x, 0, rig.forward.z}};
    if (glms_vec3_norm(heading) < 0.1f) {
        heading = glms_vec3_scale((CirVec3){{rig.up.x, 0, rig.up.z}}, -rig.forward.y);
    }

    // Even if its origin lies on the ground, no wheel starts below that.
    float lift = 0;
    for (uint32_t i = 0; i < rig.wheel_count; i++) {
        lift = fmaxf(lift, rig.wheels[i].wheel->radius - rig.wheels[i].place.y);
    }

    cir_entity_set_rotation(context, entity, cir_rotation_looking(context, heading, (CirVec3){0}));
    cir_body_teleport(context, entity, glms_vec3_add(rig.origin, (CirVec3){{0, lift, 0}}));
    cir_body_set_velocity(context, entity, (CirVec3){0});
    cir_body_set_angular_velocity(context, entity, (CirVec3){0});
}

CIR_API_DEFINE(cir_vehicle_api, CIR_VEHICLE_API);
