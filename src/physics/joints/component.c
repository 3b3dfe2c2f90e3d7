// The `joint` component, and the module.
#include "physics/joints/module.h"

#define MOST 1e12

const CirType cir_type_joint_type = {
    CIR_ENUM("joint_type", "fixed", "hinge", "slider", "ball", "cone", "spring", "grab")};

static const CirType motor_type = {CIR_ENUM("joint_motor", "off", "speed", "position")};

static const CirField joint_fields[] = {
    {CIR_FIELD(CirJoint, type, &cir_type_joint_type), .doc = "What it leaves free."},
    {CIR_FIELD(CirJoint, other, &cir_type_entity), .doc = "What it is joined to. None: the world."},
    {CIR_FIELD(CirJoint, anchor, &cir_type_vec3), .min = -1e6, .max = 1e6,
     .doc = "Where they are joined, in its entity's space, so it scales with that."},
    {CIR_FIELD(CirJoint, axis, &cir_type_vec3),
     .doc = "What it turns about or slides along, in its entity's space."},
    {CIR_FIELD(CirJoint, other_anchor, &cir_type_vec3), .min = -1e6, .max = 1e6,
     .doc = "The far end of a spring or a grab, or of any joint with `snap`, in `other`'s space."},
    {CIR_FIELD(CirJoint, snap, &cir_type_bool),
     .doc = "Pulls `anchor` to `other_anchor`, instead of holding it where it starts."},
    {CIR_FIELD(CirJoint, min, &cir_type_float), .min = -1e6, .max = 1e6,
     .doc =
         "With `max`, the limits of its angle in degrees, its travel or its length. Equal: none."},
    {CIR_FIELD(CirJoint, max, &cir_type_float), .min = -1e6, .max = 1e6, .doc = "See `min`."},
    {CIR_FIELD(CirJoint, swing, &cir_type_float), .min = 1, .max = 175,
     .doc = "The degrees that a cone's axis may tilt by."},
    {CIR_FIELD(CirJoint, length, &cir_type_float), .min = -1, .max = 1e6,
     .doc = "A spring's length at rest. Negative: the length that it starts with."},
    {CIR_FIELD(CirJoint, stiffness, &cir_type_float), .min = 0, .max = MOST,
     .doc = "Pulls it back to rest, in newtons for each metre or newton metres for each radian."},
    {CIR_FIELD(CirJoint, damping, &cir_type_float), .min = 0, .max = MOST,
     .doc = "Slows it, in those units for each second."},
    {CIR_FIELD(CirJoint, motor, &motor_type), .doc = "What the motor keeps to."},
    {CIR_FIELD(CirJoint, motor_speed, &cir_type_float), .min = -1e5, .max = 1e5,
     .doc = "In degrees or metres a second. For a position it is the most, and 0 is no limit."},
    {CIR_FIELD(CirJoint, motor_target, &cir_type_float), .min = -1e6, .max = 1e6,
     .doc = "The position for a hinge, slider or spring, in degrees or metres."},
    {CIR_FIELD(CirJoint, motor_rotation, &cir_type_rotation),
     .doc = "The position for a ball, cone or grab: a turn from rest, in its entity's space."},
    {CIR_FIELD(CirJoint, motor_strength, &cir_type_float), .min = 0, .max = MOST,
     .doc = "The most that the motor or a grab gives, in newtons or newton metres."},
    {CIR_FIELD(CirJoint, break_force, &cir_type_float), .min = 0, .max = MOST,
     .doc = "It breaks under more newtons than this. 0: never."},
    {CIR_FIELD(CirJoint, break_torque, &cir_type_float), .min = 0, .max = MOST,
     .doc = "It breaks under more newton metres than this. 0: never."},
    {CIR_FIELD(CirJoint, broken, &cir_type_bool),
     .doc = "Setting this breaks it. Clearing this joins the two anew, as they then stand."},
    {CIR_FIELD(CirJoint, collides, &cir_type_bool),
     .doc = "The two still collide with each other."},

    {CIR_FIELD(CirJoint, is_bound, &cir_type_bool), .derived = true},
    {CIR_FIELD(CirJoint, bound_end, &cir_type_entity), .derived = true},
    {CIR_FIELD(CirJoint, bound_other_end, &cir_type_entity), .derived = true},
    {CIR_FIELD(CirJoint, rest_position, &cir_type_vec3), .derived = true},
    {CIR_FIELD(CirJoint, rest_rotation, &cir_type_vec4), .derived = true},
    {CIR_FIELD(CirJoint, level_stamp, &cir_type_uint), .derived = true},
    {CIR_FIELD(CirJoint, written_pose, &cir_type_uint), .derived = true},
    {CIR_FIELD(CirJoint, twist, &cir_type_float), .derived = true},
    {CIR_FIELD(CirJoint, force, &cir_type_vec3), .derived = true},
    {CIR_FIELD(CirJoint, torque, &cir_type_vec3), .derived = true},
    {CIR_FIELD(CirJoint, motor_effort, &cir_type_vec3), .derived = true},
    {CIR_FIELD(CirJoint, spring_effort, &cir_type_vec3), .derived = true},
    {CIR_FIELD(CirJoint, limit_effort, &cir_type_vec3), .derived = true},
    {CIR_FIELD(CirJoint, leverage, &cir_type_vec2), .derived = true},
};

static bool check_joint(const void *value, CirError *error)
{
    const CirJoint *joint = value;
    if (joint->axis.x == 0 && joint->axis.y == 0 && joint->axis.z == 0) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "a joint's \"axis\" is all zeros; give it a direction");
    }
    if (joint->min > joint->max) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "a joint's \"min\" (%g) is above its \"max\" (%g)", (double)joint->min,
                        (double)joint->max);
    }
    if (joint->type == CIR_JOINT_BALL && joint->min != joint->max) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "a ball has no limits; use type = \"cone\" for \"min\" and \"max\"");
    }
    if (joint->type == CIR_JOINT_CONE && (joint->min < -175 || joint->max > 175)) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "a cone's \"min\" and \"max\" must be within 175 degrees of 0");
    }
    if (joint->type == CIR_JOINT_SPRING && joint->min < 0) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "a spring's \"min\" is a length, so it cannot be negative");
    }
    return true;
}

static const CirType joint_type = {
    CIR_STRUCT("joint", CirJoint, joint_fields),
    .doc = "Joins the nearest body on or above its entity to another, or to the world.",
    .defaults =
        &(const CirJoint){
            .axis = {{0, 1, 0}},
            .swing = 45,
            .length = -1,
            .motor_rotation = {{0, 0, 0, 1}},
            .motor_strength = 1000,
        },
    .shorthand = "type",
    .check = check_joint,
};

const CirComponentType cir_joint_component = {.type = &joint_type};

const CirModule cir_joints_module = {
    .name = "joints",
    .components = CIR_ALL(CirComponentType, &cir_joint_component),
    .services = CIR_ALL(CirService, &cir_joint_debug_service),
    .apis = CIR_ALL(CirApi, &cir_joint_api, &cir_grab_api),
};
