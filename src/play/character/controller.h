// play/character/controller.h: turns what a player, a script or an agent wants into a velocity.
#pragma once

#include "play/character/mover.h"

// One tick of the stock controller.
void cir_controller_run(CirMover *mover);

// One tick of a game's own.
void cir_controller_run_manually(CirMover *mover, CirVec3 velocity);

// Keeps a wish to jump for the character's `jump_grace`, and at least for its next tick.
void cir_controller_ask_jump(CirCharacter *character);
