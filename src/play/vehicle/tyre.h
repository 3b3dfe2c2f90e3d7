// play/vehicle/tyre.h: one wheel on the ground, as the rows of impulses that the solver works on.
#pragma once

#include "play/vehicle/rig.h"

#include <cglm/struct.h>

// One direction in which a wheel pushes the chassis, and the ground the other way.
typedef struct CirTyreRow {
    CirVec3 direction;
    CirVec3 chassis_arm; // The torque of a unit force.
    CirVec3 ground_arm;
    CirVec3 chassis_turn; // The angular velocity of a unit impulse.
    CirVec3 ground_turn;
    float inverse_mass;
    float impulse;
} CirTyreRow;

typedef struct CirTyre {
    CirWheel *wheel;
    CirRigBody *chassis;
    CirRigBody *ground;
    CirTyreRow spring;
    CirTyreRow stop;
    CirTyreRow side;
    CirTyreRow roll;

    float spring_impulse; // If the spring stayed as it is.
    float spring_drag;    // What each metre a second of its stretching takes from that.
    float stop_speed;
    float friction;
    float drive_impulse;
    float side_give; // The sideways speed at which it has all of its grip.
    float cornering_share;
    CirVec2 return_speed; // That takes back its creep.
    bool leads;
    bool is_held;
    bool is_skidding;
} CirTyre;

CirTyreRow cir_tyre_row(const CirTyre *tyre, CirVec3 direction, CirVec3 chassis_point);

// Of the chassis over the ground, along the row.
float cir_tyre_speed(const CirTyre *tyre, const CirTyreRow *row);

// Each takes one step towards the tyre's impulses, and pushes both bodies by the change.
void cir_tyre_solve_spring(CirTyre *tyre);
void cir_tyre_solve_held(CirTyre *tyre);
void cir_tyre_solve_rolling(CirTyre *tyre, float resistance);

static inline float cir_tyre_load(const CirTyre *tyre)
{
    return tyre->spring.impulse + tyre->stop.impulse;
}
