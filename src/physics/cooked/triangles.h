// physics/cooked/triangles.h: any collider as triangles, in the compiler or in a game.
#pragma once

#include "physics/cooked/data.h"

typedef void CirCornersVisitor(void *user, const CirVec3 corners[3]);

// Visits triangles in the world, counter-clockwise from outside, in a fixed order. Those of a round
// shape have their corners on it. `matrix` is the entity's. With `within`, it may leave out the
// triangles that are outside that box. A cooked kind of shape has none if `cooked` is NULL.
void cir_collider_triangles(const CirCollider *collider, const CirCooked *cooked,
                            const CirAffine *matrix, const CirBounds *within,
                            CirCornersVisitor *visit, void *user);

// The cooked shape of an entity's collider, which it waits for. NULL if the shape is a simple one,
// or its file is missing or has never been good. Keep it for no longer than the tick. `hash`, which
// may be NULL, gets a number that changes when the data does.
const CirCooked *cir_cooked_read(CirContext *context, CirEntity entity, const CirCollider *collider,
                                 uint64_t *hash);
