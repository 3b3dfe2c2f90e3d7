// cirrate/vehicle.h: a dynamic body that rides on sprung wheels.
//
//     cir_vehicle_drive(context, car, 1, 0.25f, 0, false); // Full throttle, a little to the right.
//
// The vehicle's nose points along -Z. Each entity below it with a `wheel` stands where that hub is
// when the vehicle is at rest, and is moved, steered and spun from there. A player who has the
// vehicle works its controls. Sizes are in metres, whatever the entities' scales.
#pragma once

#include "cirrate/component.h"

enum {
    CIR_MAX_WHEELS = 16
};

// The reference describes each field.
typedef struct CirVehicle {
    float acceleration;
    float top_speed;
    float reverse_speed;
    float braking;
    float coasting;
    float steer_angle; // In degrees.
    float steer_time;
    float spring_frequency;
    float spring_damping;
    float anti_roll;
    float lean;
    float stability;

    // The controls, which stay as they are set.
    float throttle;
    float steer;
    float brake;

    float steering; // Follows `steer`.

    bool handbrake;
    bool parks;
    bool is_parked;
    bool has_driver;
} CirVehicle;

typedef struct CirWheel {
    float radius;
    float travel;
    float grip;
    bool steers;
    bool drives;
    bool is_mounted; // It has taken its mount from its entity's pose.
    uint8_t reserved[1];

    // What the last tick found. These are for reading.
    CirEntity ground;
    CirVec3 contact;
    CirVec3 force;
    float compression;
    float slip;
    float angle; // In degrees, as the next two are.
    float spin;
    float spin_speed;

    CirVec3 steady_force; // Follows `force`.
    CirVec2 creep;        // How far a held tyre has been pushed: sideways, and forwards.

    // The entity's local pose as it was given, and as it was last left. If the entity's differs
    // from the second, something else has moved the wheel.
    CirVec3 mount_position;
    CirVec4 mount_rotation;
    CirVec3 shown_position;
    CirVec4 shown_rotation;
} CirWheel;

#define CIR_VEHICLE_DEFAULTS                                                                       \
    {                                                                                              \
        .acceleration = 6, .top_speed = 40, .reverse_speed = 10, .braking = 9, .coasting = 1,      \
        .steer_angle = 32, .steer_time = 0.25f, .spring_frequency = 1.5f, .spring_damping = 0.5f,  \
        .anti_roll = 0.5f, .lean = 0.5f, .stability = 0.7f, .parks = true, .is_parked = true,      \
    }

#define CIR_WHEEL_DEFAULTS                                                                         \
    {                                                                                              \
        .radius = 0.35f, .travel = 0.15f, .grip = 1.2f, .drives = true                             \
    }

extern const CirComponentType cir_vehicle_component;
extern const CirComponentType cir_wheel_component;

// clang-format off
#define CIR_VEHICLE_API(API)                                                                       \
    API(vehicle, drive, WRITES, VOID,                                                              \
        "Sets a vehicle's controls, which stay so. Numbers past their ends are cut off there.",    \
        (ENTITY, entity, "The vehicle."),                                                          \
        (FLOAT, throttle, "From -1, back, to 1, forward. Against the motion, it brakes first."),   \
        (FLOAT, steer, "From -1, left, to 1, right.", .optional = true),                           \
        (FLOAT, brake, "From 0 to 1.", .optional = true),                                          \
        (BOOL, handbrake, "Locks the wheels that do not steer.", .optional = true))                \
    API(vehicle, steer_toward, READS, FLOAT,                                                       \
        "Gives the `steer` that would take a vehicle to a point, at its present speed.",           \
        (ENTITY, entity, "The vehicle."),                                                          \
        (VEC3, point, "In the world. One behind the vehicle gives full lock."))                    \
    API(vehicle, speed, READS, FLOAT,                                                              \
        "Gives the metres each second that a vehicle goes forward: below 0 in reverse.",           \
        (ENTITY, entity, "The vehicle."))                                                          \
    API(vehicle, wheels, READS, ENTITIES, "Lists a vehicle's wheels, in the hierarchy's order.",   \
        (ENTITY, entity, "The vehicle."))                                                          \
    API(vehicle, wheels_on_ground, READS, UINT, "Gives how many wheels touched in the last tick.", \
        (ENTITY, entity, "The vehicle."))                                                          \
    API(vehicle, set_upright, WRITES, VOID,                                                        \
        "Puts a vehicle back on its wheels where it is, at rest and with the same heading.",       \
        (ENTITY, entity, "The vehicle."))
// clang-format on

CIR_VEHICLE_API(CIR_API_DECLARE)
