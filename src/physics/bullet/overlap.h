// physics/bullet/overlap.h: Bullet's search for the shortest way out of an overlap.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "cirrate/types.h"

// Gives the point of shape 0 or 1 that is furthest along a direction.
typedef CirVec3 CirSupport(const void *user, uint32_t which, CirVec3 direction);

// Finds the line along which two convex shapes part soonest, roughly. False if it finds no overlap.
bool cir_bullet_way_out(CirSupport *support, const void *user, CirVec3 *direction);

#ifdef __cplusplus
}
#endif
