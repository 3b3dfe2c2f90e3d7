#include "base/math.h"
#include "cirrate/api_table.h"
#include "cirrate/transform.h"
#include "physics/frame.h"
#include "physics/joints/ends.h"
#include "physics/joints/module.h"
#include "world/orientation.h"
#include "world/state.h"

const CirJoint *cir_joint_require(CirContext *context, CirEntity entity)
{
    if (!cir_world_check_entity(context, entity)) {
        return NULL;
    }

    const CirJoint *joint = cir_component_get(context, &cir_joint_component, entity);
    if (joint == NULL) {
        cir_call_fail(context, CIR_ERROR_VALUE, "\"%s\" has no joint; joint.all_on lists a body's",
                      cir_entity_name(context, entity));
    }
    return joint;
}

static bool check_ends(CirContext *context, CirEntity entity, const CirJointEnd ends[2])
{
    const char *name = cir_entity_name(context, entity);
    if (ends[0].rigid == NULL) {
        cir_call_fail(context, CIR_ERROR_VALUE, "\"%s\" has no body on or above it", name);
        return false;
    }
    if (ends[0].rigid == ends[1].rigid) {
        cir_call_fail(context, CIR_ERROR_VALUE, "\"%s\" cannot be joined to its own body", name);
        return false;
    }
    return true;
}

CirEntity cir_joint_add_child(CirContext *context, CirEntity entity, CirVec3 point, CirJoint *joint)
{
    const CirPhysics *physics = cir_physics_sync(context);
    const CirJointEnd ends[2] = {cir_joint_end(physics, entity),
                                 cir_joint_end(physics, joint->other)};
    if (!check_ends(context, entity, ends)) {
        return CIR_NO_ENTITY;
    }

    joint->anchor = cir_joint_local_point(context, entity, point);
    cir_joint_bind(physics, joint, ends);

    const CirEntity child = cir_entity_create(context, "", entity);
    if (cir_entity_is_null(child)) {
        return CIR_NO_ENTITY;
    }
    if (!cir_component_set(context, &cir_joint_component, child, joint)) {
        cir_entity_destroy(context, child);
        return CIR_NO_ENTITY;
    }
    return child;
}

static CirEntity joint_create(CirContext *context, CirJointType type, CirEntity entity,
                              CirEntity other, CirVec3 point, CirVec3 axis)
{
    if (!cir_world_check_entity(context, entity) ||
        (!cir_entity_is_null(other) && !cir_world_check_entity(context, other))) {
        return CIR_NO_ENTITY;
    }
    if (!cir_direction_normalize(&axis)) {
        axis = (CirVec3){{0, 1, 0}};
    }

    CirJoint joint = *(const CirJoint *)cir_joint_component.type->defaults;
    joint.type = type;
    joint.other = other;
    joint.axis = cir_turn(cir_turn_inverse(cir_entity_rotation(context, entity)), axis);
    joint.other_anchor = cir_joint_local_point(context, other, point);

    const CirVec3 anchor = type == CIR_JOINT_SPRING ? cir_entity_position(context, entity) : point;
    return cir_joint_add_child(context, entity, anchor, &joint);
}

static CirSpan joint_all_on(CirContext *context, CirEntity entity)
{
    if (!cir_world_check_entity(context, entity)) {
        return (CirSpan){0};
    }

    const CirPhysics *physics = cir_physics_sync(context);
    const CirEntity end = cir_joint_end(physics, entity).entity;
    const CirComponentArray all = cir_component_array(context, &cir_joint_component);
    const CirJoint *joints = all.items;

    CirWorld *world = context->world;
    world->listed.count = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        CirJointEnd ends[2];
        const bool is_on =
            !joints[i].broken && cir_joint_find_ends(physics, all.entities[i], &joints[i], ends) &&
            (cir_entity_equals(ends[0].entity, end) || cir_entity_equals(ends[1].entity, end));
        if (is_on && !cir_world_list_entity(context, all.entities[i].index)) {
            return (CirSpan){0};
        }
    }
    return (CirSpan){.pointer = world->listed.items, .count = world->listed.count};
}

// Gives the joint, or NULL if the call has failed or there is nothing to measure.
static const CirJoint *measure(CirContext *context, CirEntity entity, CirJointPose *pose)
{
    const CirJoint *joint = cir_joint_require(context, entity);
    if (joint == NULL || joint->broken) {
        return NULL;
    }

    const CirPhysics *physics = cir_physics_sync(context);
    CirJointEnd ends[2];
    if (!cir_joint_find_ends(physics, entity, joint, ends)) {
        return NULL;
    }

    *pose = cir_joint_pose(physics, entity, joint, ends);
    return joint;
}

static float joint_angle(CirContext *context, CirEntity entity)
{
    CirJointPose pose;
    const CirJoint *joint = measure(context, entity, &pose);
    return joint == NULL ? 0 : cir_joint_pose_twist(&pose, joint) / CIR_DEGREES;
}

static float joint_swing(CirContext *context, CirEntity entity)
{
    CirJointPose pose;
    return measure(context, entity, &pose) == NULL ? 0 : cir_joint_pose_swing(&pose) / CIR_DEGREES;
}

static float joint_position(CirContext *context, CirEntity entity)
{
    CirJointPose pose;
    const CirJoint *joint = measure(context, entity, &pose);
    if (joint == NULL) {
        return 0;
    }
    return joint->type == CIR_JOINT_SLIDER ? cir_joint_pose_travel(&pose)
                                           : glms_vec3_distance(pose.points[0], pose.points[1]);
}

static CirVec3 joint_force(CirContext *context, CirEntity entity)
{
    const CirJoint *joint = cir_joint_require(context, entity);
    return joint == NULL || joint->broken ? glms_vec3_zero() : joint->force;
}

static CirVec3 joint_torque(CirContext *context, CirEntity entity)
{
    const CirJoint *joint = cir_joint_require(context, entity);
    return joint == NULL || joint->broken ? glms_vec3_zero() : joint->torque;
}

static void joint_set_speed(CirContext *context, CirEntity entity, float speed)
{
    const CirJoint *joint = cir_joint_require(context, entity);
    if (joint == NULL) {
        return;
    }
    if (joint->type == CIR_JOINT_FIXED) {
        cir_call_fail(context, CIR_ERROR_VALUE, "a fixed joint has no motor; give it a \"type\"");
        return;
    }

    CirJoint changed = *joint;
    changed.motor = CIR_MOTOR_SPEED;
    changed.motor_speed = speed;
    cir_component_set(context, &cir_joint_component, entity, &changed);
}

static void joint_set_target(CirContext *context, CirEntity entity, float target, float speed)
{
    const CirJoint *joint = cir_joint_require(context, entity);
    if (joint == NULL) {
        return;
    }
    if (joint->type != CIR_JOINT_HINGE && joint->type != CIR_JOINT_SLIDER &&
        joint->type != CIR_JOINT_SPRING) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "only a hinge, a slider or a spring has one target; for a ball or a cone, "
                      "set joint.motor_rotation");
        return;
    }

    CirJoint changed = *joint;
    changed.motor = CIR_MOTOR_POSITION;
    changed.motor_target = target;
    changed.motor_speed = speed;
    cir_component_set(context, &cir_joint_component, entity, &changed);
}

CIR_API_DEFINE(cir_joint_api, CIR_JOINT_API);
