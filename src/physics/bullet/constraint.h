// physics/bullet/constraint.h: a constraint of Bullet's that calls C in each of its iterations.
//
// Bullet's own joints start every step from no impulse, so chains stretch; solve one row at a time,
// so a small body on a long arm sags; and break by an impulse on one row, not by a force or torque.
#pragma once

#include "physics/bullet/shim.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct CirVelocity {
    CirVec3 linear;
    CirVec3 angular;
} CirVelocity;

// Gets the two bodies' velocities so far, and adds to `changes`, which start as zero.
typedef void CirConstraintSolve(void *user, const CirVelocity velocities[2],
                                CirVelocity changes[2]);

typedef struct CirConstraintRoom {
    __attribute__((aligned(16))) unsigned char bytes[96];
} CirConstraintRoom;

// The room must not move while the constraint is in use. It needs no destroying.
CirBulletConstraint *cir_bullet_constraint(CirConstraintRoom *room, CirBulletBody *const bodies[2],
                                           CirConstraintSolve *solve, void *user);

#ifdef __cplusplus
}
#endif
