// world/levels/match.h: finds which entities of an edited level are the same ones as before.
//
// Two entities are the same if their parents are, and they have the same key: `id`, or else `name`.
// Siblings that share a key, or have none, pair off first where the edit left them and their
// children unchanged, and then in order. So adding or removing one does not disturb the others.
#pragma once

#include "base/arena.h"
#include "world/levels/outline.h"

// Gives, for each entity of `after`, its index in `before` plus 1, or 0 if it is new. No entity is
// matched twice. NULL when memory runs out.
const uint32_t *cir_level_match(CirArena *arena, const CirOutline *before, const CirOutline *after);
