// world/orientation.h: rotations made from what a game passes in, which may be degenerate.
#pragma once

#include "cirrate/types.h"

// Scales a vector to length 1 without overflow. False, leaving it alone, if it is zero.
bool cir_direction_normalize(CirVec3 *direction);

// The same for a rotation. One that is already of length 1 keeps its bits, so that writing back
// what was read changes nothing.
bool cir_rotation_normalize(CirQuat *rotation);

// Points -Z along `direction`, with Y leaning to `up`, or to the world's Y if that is zero. False
// if `direction` is zero.
bool cir_rotation_look(CirVec3 direction, CirVec3 up, CirQuat *rotation);
