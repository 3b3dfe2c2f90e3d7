// play/character/riding.h: keeps a character on ground that moves.
//
// It remembers where it stands in the ground's own space. So it follows whatever moves that: a
// script, a parent or the physics.
#pragma once

#include "play/character/mover.h"

// Notes where it stands on the mover's ground.
void cir_riding_take_hold(CirMover *mover);

// Moves and turns it as its ground has since then. Calling it again does nothing more.
void cir_riding_follow(CirMover *mover);

// Ground with no body has the velocity at which it has carried the character. Call this once a
// tick, after following and before the move.
void cir_riding_measure(CirMover *mover);

// Makes the mover's ground the character's. A velocity is relative to the ground while there is
// one, so this converts it if it has just landed or left.
CirVec3 cir_riding_change_frame(CirMover *mover, CirVec3 velocity);

// Turns the entity about the world's Y.
void cir_riding_turn(const CirMover *mover, float radians);
