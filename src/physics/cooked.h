// physics/cooked.h: the shapes that come from files: convex hulls, meshes and height fields.
//
// These are called by cir_physics_sync, so they fail no call and change no state.
#pragma once

#include "physics/physics.h"

// Changes when the data behind `desc->source` does. Waits for that to load. 0 if there is none.
uint64_t cir_cooked_shape_version(CirPhysics *physics, const CirShapeDesc *desc);

// Gives a shape of that size, which is no compound, or NULL. For a convex one it may fill `mass`,
// which is otherwise taken to be that of the shape's box.
CirBulletShape *cir_cooked_shape_acquire(CirPhysics *physics, const CirShapeDesc *desc,
                                         CirShapeMass *mass);
void cir_cooked_shape_release(CirPhysics *physics, const CirShapeDesc *desc,
                              const CirBulletShape *shape);

// Frees `physics->cooked`, once every shape has been released.
void cir_cooked_shapes_free(CirPhysics *physics);
