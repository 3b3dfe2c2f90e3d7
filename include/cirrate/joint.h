// cirrate/joint.h: joints between bodies, and grabbing.
//
//     CirEntity hinge = cir_joint_create(context, CIR_JOINT_HINGE, door, frame, edge, up);
//     cir_joint_set_target(context, hinge, 90, 0);
//
// A joint holds the nearest body on or above its entity, as it stood when the joint was made. The
// angles here are in degrees, as the component's are. The event is `broken`.
// Threads: the one that steps the world.
#pragma once

#include "cirrate/component.h"

typedef enum CirJointType {
    CIR_JOINT_FIXED,
    CIR_JOINT_HINGE,
    CIR_JOINT_SLIDER,
    CIR_JOINT_BALL,
    CIR_JOINT_CONE,
    CIR_JOINT_SPRING,
    CIR_JOINT_GRAB,
} CirJointType;

typedef enum CirJointMotor {
    CIR_MOTOR_OFF,
    CIR_MOTOR_SPEED,
    CIR_MOTOR_POSITION,
} CirJointMotor;

// docs/reference/components.md describes each field. Start from the type's defaults.
typedef struct CirJoint {
    uint32_t type; // CirJointType
    CirEntity other;
    CirVec3 anchor;
    CirVec3 axis;
    CirVec3 other_anchor;
    float min;
    float max;
    float swing;
    float length;
    float stiffness;
    float damping;
    uint32_t motor; // CirJointMotor
    float motor_speed;
    float motor_target;
    CirQuat motor_rotation;
    float motor_strength;
    float break_force;
    float break_torque;
    bool snap;
    bool collides;
    bool broken;

    // The engine keeps the rest.
    bool is_bound;
    CirEntity bound_end;       // The two entities that `rest` was taken from.
    CirEntity bound_other_end; // Null: the world.
    CirVec3 rest_position;     // Of the first, in the second's frame.
    CirVec4 rest_rotation;
    uint32_t level_stamp;  // Of the version of the level that `written_pose` is from.
    uint32_t written_pose; // A hash of how the level places the two. 0: it does not.
    float twist;           // In radians, counting whole turns.

    // What the latest step needed, which the next starts from.
    CirVec3 force;
    CirVec3 torque;
    CirVec3 motor_effort;
    CirVec3 spring_effort;
    CirVec3 limit_effort;
    CirVec2 leverage; // The force times its arm, on each end.
} CirJoint;

extern const CirComponentType cir_joint_component;

extern const CirType cir_type_joint_type;
#define CIR_API_TYPE_JOINT_TYPE (CirJointType, cir_type_joint_type, scalar.natural, PLAIN)

// clang-format off
#define CIR_JOINT_API(API)                                                                         \
    API(joint, create, WRITES, ENTITY,                                                             \
        "Joins two bodies as they stand. Gives a new child of the first, which has the `joint`.",  \
        (JOINT_TYPE, type, "Such as `hinge`."),                                                    \
        (ENTITY, entity, "An entity with a body on or above it."),                                 \
        (ENTITY, other, "What it is joined to. None: the world.", .optional = true),               \
        (VEC3, point, "Where they are joined, in the world. For a spring, its end on `other`."),   \
        (VEC3, axis, "In the world. Default: the world's Y.", .optional = true))                   \
    API(joint, all_on, READS, ENTITIES, "Lists the unbroken joints with an end on an entity.",     \
        (ENTITY, entity, "Such as one with a body."))                                              \
    API(joint, angle, READS, FLOAT,                                                                \
        "Gives the degrees turned about the axis. A hinge counts whole turns.",                    \
        (ENTITY, joint, "An entity with a joint."))                                                \
    API(joint, swing, READS, FLOAT, "Gives the degrees by which the axis has tilted.",             \
        (ENTITY, joint, "An entity with a joint."))                                                \
    API(joint, position, READS, FLOAT,                                                             \
        "Gives how far a slider has slid, or for any other joint the distance between its ends.",  \
        (ENTITY, joint, "An entity with a joint."))                                                \
    API(joint, force, READS, VEC3, "Gives the newtons that it last put on its own body.",          \
        (ENTITY, joint, "An entity with a joint."))                                                \
    API(joint, torque, READS, VEC3, "Gives the same in newton metres, about its anchor.",          \
        (ENTITY, joint, "An entity with a joint."))                                                \
    API(joint, set_speed, WRITES, VOID, "Runs the motor at a speed.",                              \
        (ENTITY, joint, "A hinge, slider, ball, cone or spring."),                                 \
        (FLOAT, speed, "In degrees or metres a second. 0 makes it a brake."))                      \
    API(joint, set_target, WRITES, VOID, "Has the motor go to an angle or a position, and hold.",  \
        (ENTITY, joint, "A hinge, slider or spring."),                                             \
        (FLOAT, target, "In degrees or metres."),                                                  \
        (FLOAT, speed, "The most, for each second. Default: no limit.", .optional = true))

#define CIR_GRAB_API(API)                                                                          \
    API(grab, start, WRITES, ENTITY,                                                               \
        "Takes hold of a body. Gives a new child of it, which has a `joint` of type `grab`.",      \
        (ENTITY, entity, "An entity with a dynamic body on or above it."),                         \
        (VEC3, point, "Where it is held, in the world."),                                          \
        (ENTITY, holder, "An entity that carries the grip. Default: none.", .optional = true),     \
        (FLOAT, strength, "In newtons. Default: 100 for each kilogram.", .optional = true))        \
    API(grab, move, WRITES, VOID, "Says where the held point is to be.",                           \
        (ENTITY, grab, "What `grab.start` gave."),                                                 \
        (VEC3, point, "In the world. From there it moves with the holder."))                       \
    API(grab, turn, WRITES, VOID, "Holds the body at a rotation. Until then it dangles.",          \
        (ENTITY, grab, "What `grab.start` gave."),                                                 \
        (ROTATION, rotation, "In the world. From there it turns with the holder."))                \
    API(grab, release, WRITES, VOID, "Lets go, and destroys the grab's entity.",                   \
        (ENTITY, grab, "What `grab.start` gave."),                                                 \
        (VEC3, velocity, "Is added to the body's, to throw it.", .optional = true))
// clang-format on

CIR_JOINT_API(CIR_API_DECLARE)
CIR_GRAB_API(CIR_API_DECLARE)
