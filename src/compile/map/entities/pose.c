// Where an entity stands, and which way it faces.
#include "base/math.h"
#include "compile/map/entities/values.h"

#include <cglm/struct.h>

// In place of a heading.
#define ANGLE_UP (-1.0f)
#define ANGLE_DOWN (-2.0f)

CirQuat cir_map_facing(CirVec3 angles)
{
    const CirQuat yaw = glms_quat(glm_rad(angles.y), 0, 1, 0);
    const CirQuat pitch = glms_quat(glm_rad(angles.x), 0, 0, -1);
    const CirQuat roll = glms_quat(glm_rad(angles.z), 1, 0, 0);
    return glms_quat_mul(yaw, glms_quat_mul(pitch, roll));
}

CirQuat cir_plan_facing(CirMapPlan *plan)
{
    const bool is_light = cir_map_class_is_light(plan->kind->name);
    CirVec3 angles = {0};
    if (cir_plan_vector(plan, "mangle", &angles)) {
        // A light's starts with the yaw, and its pitch looks up.
        return cir_map_facing(is_light ? (CirVec3){{-angles.y, angles.x, angles.z}} : angles);
    }

    if (!cir_plan_vector(plan, "angles", &angles)) {
        angles.y = cir_plan_number(plan, "angle", 0);
    }
    if (angles.x == 0 && (angles.y == ANGLE_UP || angles.y == ANGLE_DOWN)) {
        angles = (CirVec3){{angles.y == ANGLE_UP ? -90 : 90, 0, 0}};
    }
    if (is_light && plan->scene->dialect == CIR_DIALECT_SOURCE) {
        const float pitch = cir_plan_number(plan, "pitch", 0);
        angles.x = -(pitch != 0 ? pitch : angles.x);
    }
    return cir_map_facing(angles);
}

CirNode *cir_make_aim(CirNodeMaker *maker, CirVec3 direction)
{
    const float pitch = atan2f(direction.y, hypotf(direction.x, direction.z));
    const float yaw = atan2f(-direction.x, -direction.z);
    return cir_make_numbers(maker, (float[]){glm_deg(pitch), glm_deg(yaw), 0}, 3);
}

void cir_plan_aim(CirMapPlan *plan, CirVec3 direction)
{
    cir_plan_set(plan, "rotation", cir_make_aim(&plan->scene->maker, direction));
}

void cir_plan_pose(CirMapPlan *plan)
{
    CirMapScene *scene = plan->scene;
    if (plan->entity->model != CIR_BSP_NONE) {
        // Brushes are drawn as they stand, so their angles only give a direction.
        cir_plan_set_vector(plan, "position", scene->parts->shapes[plan->entity->model].position);
        return;
    }

    // Source puts at its feet what the others put at its waist.
    const CirMapClass *declared = &plan->kind->declared;
    CirVec3 origin = {0};
    cir_plan_vector(plan, "origin", &origin);
    if (declared->stands && scene->dialect != CIR_DIALECT_SOURCE) {
        origin.z += declared->box_min.z;
    }
    cir_plan_set_vector(plan, "position", cir_map_point(scene->map, origin));

    // A map's entities face their +X, and ours their -Z.
    const CirQuat to_front = glms_quat(declared->keeps_axes ? 0 : -GLM_PI_2f, 0, 1, 0);
    const CirQuat rotation = glms_quat_mul(cir_plan_facing(plan), to_front);
    cir_plan_set(plan, "rotation", cir_make_numbers(&scene->maker, rotation.raw, 4));
}
