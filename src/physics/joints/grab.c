// A grab is a joint of its own type, on a child of the body that is held.
#include "cirrate/api_table.h"
#include "physics/frame.h"
#include "physics/joints/ends.h"
#include "physics/joints/module.h"
#include "world/orientation.h"
#include "world/state.h"

#define STRENGTH_FOR_EACH_KILOGRAM 100.0f

// The share of its spin that a dangling body loses in a second.
#define SPIN_DAMPING 5.0f

static float dangling_damping(CirContext *context, CirEntity entity, float mass, CirVec3 point)
{
    const CirPhysics *physics = cir_physics_sync(context);
    CirRigid *rigid = cir_physics_rigid(physics, entity.index);
    if (rigid == NULL) {
        return 0;
    }

    cir_rigid_weigh(physics, rigid);
    const float squared_arm = glms_vec3_distance2(point, cir_body_center_of_mass(context, entity));
    return SPIN_DAMPING * mass * (glms_vec3_max(rigid->inertia) + squared_arm);
}

static CirEntity grab_start(CirContext *context, CirEntity entity, CirVec3 point, CirEntity holder,
                            float strength)
{
    if (!cir_world_check_entity(context, entity) ||
        (!cir_entity_is_null(holder) && !cir_world_check_entity(context, holder))) {
        return CIR_NO_ENTITY;
    }

    const CirEntity held = cir_body_of(context, entity);
    const CirBody *body =
        cir_entity_is_null(held) ? NULL : cir_component_get(context, &cir_body_component, held);
    if (body == NULL || body->type != CIR_BODY_DYNAMIC) {
        cir_call_fail(context, CIR_ERROR_VALUE, "\"%s\" has no dynamic body to grab",
                      cir_entity_name(context, entity));
        return CIR_NO_ENTITY;
    }

    CirJoint joint = *(const CirJoint *)cir_joint_component.type->defaults;
    joint.type = CIR_JOINT_GRAB;
    joint.other = holder;
    joint.other_anchor = cir_joint_local_point(context, holder, point);
    joint.motor_strength = strength != 0 ? strength : STRENGTH_FOR_EACH_KILOGRAM * body->mass;
    joint.damping = dangling_damping(context, held, body->mass, point);
    return cir_joint_add_child(context, held, point, &joint);
}

// NULL after failing the call.
static const CirJoint *require_grab(CirContext *context, CirEntity entity)
{
    const CirJoint *joint = cir_joint_require(context, entity);
    if (joint != NULL && joint->type != CIR_JOINT_GRAB) {
        cir_call_fail(context, CIR_ERROR_VALUE, "this joint is no grab; pass what grab.start gave");
        return NULL;
    }
    return joint;
}

static void grab_move(CirContext *context, CirEntity grab, CirVec3 point)
{
    const CirJoint *joint = require_grab(context, grab);
    CirJointEnd ends[2];
    if (joint == NULL || !cir_joint_find_ends(cir_physics_sync(context), grab, joint, ends)) {
        return;
    }

    CirJoint moved = *joint;
    moved.other_anchor = cir_joint_local_point(context, joint->other, point);
    cir_component_set(context, &cir_joint_component, grab, &moved);
}

static void grab_turn(CirContext *context, CirEntity grab, CirQuat rotation)
{
    const CirJoint *joint = require_grab(context, grab);
    const CirPhysics *physics = cir_physics_sync(context);
    CirJointEnd ends[2];
    if (joint == NULL || !cir_joint_find_ends(physics, grab, joint, ends)) {
        return;
    }
    if (!cir_rotation_normalize(&rotation)) {
        cir_call_fail(context, CIR_ERROR_VALUE, "the rotation is all zeros");
        return;
    }

    const CirJointPose pose = cir_joint_pose(physics, grab, joint, ends);
    CirJoint turned = *joint;
    turned.motor = CIR_MOTOR_POSITION;
    turned.motor_rotation = cir_turn_both(cir_turn_inverse(pose.rotations[1]), rotation);
    turned.damping = 0;
    cir_component_set(context, &cir_joint_component, grab, &turned);
}

static void grab_release(CirContext *context, CirEntity grab, CirVec3 velocity)
{
    if (require_grab(context, grab) == NULL) {
        return;
    }

    const CirEntity held = cir_body_of(context, grab);
    if (!cir_entity_is_null(held)) {
        const CirVec3 thrown = glms_vec3_add(cir_body_velocity(context, held), velocity);
        cir_body_set_velocity(context, held, thrown);
    }

    // A grab that was written on the body itself must not take that with it.
    cir_component_remove(context, &cir_joint_component, grab);
    if (!cir_entity_equals(grab, held)) {
        cir_entity_destroy(context, grab);
    }
}

CIR_API_DEFINE(cir_grab_api, CIR_GRAB_API);
