// play/character/volumes.h: the water and the ladders that a character is in.
#pragma once

#include "play/character/mover.h"

// The share of its standing height that is under water. Gives that water's current too.
float cir_volumes_immersion(const CirMover *mover, CirVec3 *current);

// Whether it is within reach of a ladder. `outward` is level, from the ladder to its climbing side.
bool cir_volumes_find_ladder(const CirMover *mover, CirVec3 *outward);
