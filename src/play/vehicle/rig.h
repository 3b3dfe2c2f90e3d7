// play/vehicle/rig.h: one vehicle with its wheels, as it is worked on during a tick.
//
// A tick gathers the rig, works the controls, finds the ground, solves for the force at each wheel,
// and hands those to the physics. All that lasts is in the components.
#pragma once

#include "cirrate/module.h"
#include "cirrate/vehicle.h"
#include "play/pose.h"

// Springs are tuned, and steering is limited, for this gravity.
#define CIR_STANDARD_GRAVITY 9.81f

// A copy of a body, for the solver to push. Zero is ground that stands still.
typedef struct CirRigBody {
    CirEntity entity;
    float inverse_mass; // 0: it does not yield.
    mat3s inverse_inertia;
    CirVec3 center;
    CirVec3 velocity;
    CirVec3 angular_velocity;

    float felt; // For ground: the part of the wheels' force that the body is given.
} CirRigBody;

typedef struct CirRigWheel {
    CirEntity entity;
    CirWheel *wheel;
    CirVec3 mount_position;
    CirVec4 mount_rotation;
    CirVec3 hub;   // At rest, in the world.
    CirVec3 place; // The same from the vehicle's origin, along its axes.

    CirRigBody *ground; // NULL in the air.
    CirEntity collider;
    CirVec3 contact;
    CirVec3 normal;
    float compression;
    float friction; // Between the tyre and that ground.
} CirRigWheel;

typedef struct CirRig {
    CirVehicle *vehicle;
    CirRigBody chassis;
    CirQuat rotation;
    CirVec3 origin;
    CirVec3 up;
    CirVec3 forward;
    CirVec3 right;

    // What gravity, and the forces that scripts have added, will do to the chassis in this tick.
    CirVec3 acceleration;
    CirVec3 angular_acceleration;

    CirRigWheel wheels[CIR_MAX_WHEELS];
    uint32_t wheel_count;
    CirRigBody grounds[CIR_MAX_WHEELS];
    uint32_t ground_count;

    // What the controls ask of the whole vehicle, in metres per second squared.
    float drive;
    float resistance;

    // What all the wheels do to the chassis, about its centre of mass.
    CirVec3 force;
    CirVec3 torque;
} CirRig;

// Steps through a vehicle's wheels. Start with none; none follows the last.
CirEntity cir_vehicle_next_wheel(CirContext *context, CirEntity vehicle, CirEntity wheel);

// This and the next change no state.
// False if the entity has no dynamic body, which fails the call if it has no body at all.
bool cir_rig_gather(CirContext *context, CirEntity entity, CirRig *rig);

// Casts each wheel's ray.
void cir_rig_find_ground(CirContext *context, CirRig *rig);

// Turns the controls into `drive`, `resistance` and each wheel's angle.
void cir_rig_work_controls(CirRig *rig, float seconds);

// The `steer` that leads to a point.
float cir_rig_steer_toward(const CirRig *rig, CirVec3 point);

// Sets the forces, and each wheel's slip and spin speed. Leaves the chassis with the velocity that
// it will have after the tick, if nothing else pushes it.
void cir_rig_solve(CirRig *rig, float seconds);

// How far below its mount a wheel hangs in the air.
float cir_wheel_droop(const CirVehicle *vehicle, const CirWheel *wheel);

CirVec3 cir_rig_body_velocity_at(const CirRigBody *body, CirVec3 point);

static inline bool cir_wheel_is_locked(const CirVehicle *vehicle, const CirWheel *wheel)
{
    return vehicle->handbrake && !wheel->steers;
}

extern const CirSystem cir_vehicle_system;
extern const CirApi cir_vehicle_api;
