// physics/bullet/cooked.h: Bullet's view of a cooked shape, which copies none of its data.
#pragma once

#include "physics/bullet/shim.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct CirCooked CirCooked;

// A cooked shape at one size.
typedef struct CirCookedInstance {
    const CirCooked *cooked;
    CirVec3 size;
    CirBounds bounds;    // At that size.
    const CirVec3 *hull; // The points of a convex one, not yet at that size. Otherwise NULL.
    uint32_t hull_count;
} CirCookedInstance;

// The shape needs no destroying.
CirBulletShape *cir_bullet_cooked_shape(CirShapeRoom *room, const CirCookedInstance *instance);

// Gives the hull of some points as triangles, counter-clockwise from outside, by their indices.
typedef void CirHullVisitor(void *user, const uint32_t corners[3]);
void cir_bullet_find_hull(const CirVec3 *points, uint32_t count, CirHullVisitor *visit, void *user);

// What the shim asks of cooked/shapes.c, in the instance's space.

typedef void CirIndexedVisitor(void *user, uint32_t triangle, const CirVec3 corners[3]);
void cir_instance_visit(const CirCookedInstance *instance, CirBounds bounds,
                        CirIndexedVisitor *visit, void *user);

#ifdef __cplusplus
}
#endif
