// physics/joints/rows.h: one joint's share of a step, as rows that each govern one relative speed.
//
// The locks are added first. Each row is made orthogonal to the locks before it, in the metric of
// the inverse masses, so one pass solves them all exactly and no later row disturbs them.
//
// Errors of position are taken out apart, by shifting the bodies. Mending them with speed, which
// the next step would start from, makes a chain with a heavy end gain energy until it flies apart.
#pragma once

#include "physics/bullet/constraint.h"

enum {
    CIR_MAX_ROWS = 12
};

// What a speed is measured along. The first body gets `linear` and the second its opposite.
typedef struct CirRowAxis {
    CirVec3 linear;
    CirVec3 angular[2];
} CirRowAxis;

// A pass adds `offset - gain * speed - leak * impulse` to the impulse, and keeps it in its bounds.
typedef struct CirRow {
    CirRowAxis axis;
    CirVelocity changes[2]; // What an impulse of 1 does to each body...
    float response;         // ...and to the speed.
    float carried;          // How far the locks' own shifts move it.
    float drift;            // The speed that the locks' own targets give it.

    float offset;
    float gain;
    float leak;
    float lower;
    float upper;
    float impulse;
    float shift;   // How far it is to be moved. Except for a lock, only if that is positive.
    float *effort; // Keeps its force for the next step. NULL for a lock.
} CirRow;

typedef struct CirRows {
    CirMotion motions[2];
    CirVec3 arms[2]; // From each centre of mass to where the joint acts on that body.
    float seconds;
    float break_force; // 0: none.
    float break_torque;

    uint32_t lock_count;
    uint32_t count;
    CirRow rows[CIR_MAX_ROWS];

    bool is_driven; // A motor or a shift wants the bodies to move.
    bool is_started;
    float overload; // The force or torque that was too much in the latest pass, or 0.
} CirRows;

typedef struct CirLoad {
    CirVec3 force;
    CirVec3 torque;
} CirLoad;

CirRowAxis cir_rows_along(const CirRows *rows, CirVec3 direction);
CirRowAxis cir_rows_about(CirVec3 direction);

// Holds a speed, whatever it takes. Those about an axis go before those along one.
void cir_rows_lock(CirRows *rows, CirRowAxis axis, float speed, float shift);

// Starts the locks from what the whole joint last put on its first body.
void cir_rows_start_from(CirRows *rows, CirLoad load);

// Adds a row that does nothing until it is driven or sprung. NULL if the bodies cannot move that
// way.
CirRow *cir_rows_add(CirRows *rows, CirRowAxis axis, float *effort);

// Has a row aim at a speed, with a force between two bounds.
void cir_row_drive(const CirRows *rows, CirRow *row, float speed, float least, float most);

void cir_row_spring(const CirRows *rows, CirRow *row, float stretch, float stiffness,
                    float damping);

// A CirConstraintSolve, for a CirRows.
void cir_rows_solve(void *user, const CirVelocity velocities[2], CirVelocity changes[2]);

// One pass at the rows' shifts. It adds to how far each body is to be moved and turned.
void cir_rows_shift(const CirRows *rows, CirVelocity moves[2]);

// What the rows put on the first body. The torque is about the end of its arm.
CirLoad cir_rows_load(const CirRows *rows);
