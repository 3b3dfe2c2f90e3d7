// play/character/shoving.h: a character gives way to a body that is heavier than itself.
//
// No body can move a character's collider, so a car would stop dead at it. Before the physics runs,
// the two share their momentum here, and the character leaves the body room for its next step.
#pragma once

#include "play/character/mover.h"

// For the end of a move that has left it `velocity`. Gives that velocity after any shove.
CirVec3 cir_shoving_give_way(CirMover *mover, CirVec3 velocity);
