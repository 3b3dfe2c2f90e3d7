// world/orientation.h: rotations made from what a game passes in, which may be degenerate.
#pragma once

#include "cirrate/types.h"

#include <math.h>

// Scales a vector to length 1 without overflow. False, leaving it alone, if it is zero.
bool cir_direction_normalize(CirVec3 *direction);

// The same for a rotation.
bool cir_rotation_rescale(CirQuat *rotation);

// As cir_rotation_rescale, but one that is already of length 1 keeps its bits, so that writing back
// what was read changes nothing.
static inline bool cir_rotation_normalize(CirQuat *rotation)
{
    const CirQuat q = *rotation;
    const float squares = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
    return fabsf(squares - 1) < 1e-6f || cir_rotation_rescale(rotation);
}

// Points -Z along `direction`, with Y leaning to `up`, or to the world's Y if that is zero. False
// if `direction` is zero.
bool cir_rotation_look(CirVec3 direction, CirVec3 up, CirQuat *rotation);
