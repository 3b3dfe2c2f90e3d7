// play/player/rider.h: a character that sits in a vehicle, and gets out where there is room.
#pragma once

#include "cirrate/entity.h"

// Takes any handle.
bool cir_rider_is_seated(CirContext *context, CirEntity rider);

// The others take an entity with a character.
void cir_rider_get_in(CirContext *context, CirEntity rider, CirEntity vehicle);
void cir_rider_get_out(CirContext *context, CirEntity rider, CirVec3 feet);

// Looks to the left, the right, behind, in front and above. With no room, `feet` is the seat.
bool cir_rider_find_exit(CirContext *context, CirEntity rider, CirEntity vehicle, CirVec3 *feet);
