// play/character/character.h: the modules of cirrate/character.h.
#pragma once

#include "cirrate/character.h"

// Ticks before the physics, which then moves what has been pushed.
extern const CirModule cir_character_module;

// Ticks after the physics, so that a character is not a tick behind a body that it stands on.
extern const CirModule cir_character_riding_module;
