// world/presence.h: tells a tick of the players who have come and gone. See cirrate/presence.h.
#pragma once

#include "world/world.h"

// One bit for each player who is present in the latest tick's input.
uint32_t cir_presence_of(const CirWorld *world);

// `before` is what that was a tick earlier.
void cir_presence_announce(CirWorld *world, uint32_t before);

extern const CirApi cir_presence_api;
