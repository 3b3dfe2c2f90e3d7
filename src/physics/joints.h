// physics/joints.h: what a step asks of the joints, in the order that it asks.
#pragma once

#include "physics/physics.h"

// Once a tick, before any step: takes the joints' changes, and wakes the bodies that they touch.
void cir_joints_follow(CirPhysics *physics);

// Appends the joints of a space to `physics->links`, in an order that depends on the state alone.
// False when memory runs out.
bool cir_joints_link(CirPhysics *physics, uint32_t space);

// For a link with a dynamic body that is awake: gives its constraint for this step, or NULL. Each
// of `bodies` is new in each step, and stands at its rigid's `frame` times `principal`. For the
// world and for a static body it is the fixed body, which stands at the origin.
CirBulletConstraint *cir_joints_build(CirPhysics *physics, const CirJointLink *link,
                                      CirBulletBody *const bodies[2], float seconds);

// After the solver, and before the bodies move: breaks joints, and shifts the centres in the
// rigids' motions to close the others.
void cir_joints_finish(CirPhysics *physics);

// Frees `physics->joints`.
void cir_joints_free(CirPhysics *physics);
