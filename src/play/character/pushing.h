// play/character/pushing.h: what a character does to the dynamic bodies that it meets.
#pragma once

#include "play/character/mover.h"

// Whether it is a body to kick along, where a heavier one would be stepped on.
bool cir_pushing_is_light(const CirMover *mover, CirEntity entity);

// Where it pushes a body that it touches: level with the centre of mass, so that a crate slides and
// does not tip.
CirVec3 cir_pushing_point(const CirMover *mover, const CirHit *touch);

// Pushes what the mover has touched while going at `velocity`, and weighs on its ground. Gives
// `left`, which the touches have slowed, with the speed that those bodies are leaving room for.
CirVec3 cir_pushing_push(const CirMover *mover, CirVec3 velocity, CirVec3 left);
