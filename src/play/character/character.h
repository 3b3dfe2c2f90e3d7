// play/character/character.h: the modules of cirrate/character.h.
#pragma once

#include "cirrate/character.h"
#include "cirrate/entity.h"

// Ticks before the physics, which then moves what has been pushed.
extern const CirModule cir_character_module;

// Ticks after the physics, so that a character is not a tick behind a body that it stands on.
extern const CirModule cir_character_riding_module;

// For root motion: has it walk at `velocity` during this tick, in place of `share` of its own wish.
// It faces as it would have, and ignores this unless it is on the ground.
void cir_character_stride(CirContext *context, CirEntity entity, CirVec3 velocity, float share);

// These two are for agents, and do nothing to an entity that is no character.

// Takes away its velocity, its ground and what it has been asked to do.
void cir_character_halt(CirContext *context, CirEntity entity);

// Has this tick halt it and leave it where it is, even in a wall or in the air.
void cir_character_hold(CirContext *context, CirEntity entity);
