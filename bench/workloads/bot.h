// bot.h: plays the arena in a person's place, and more restlessly than one would.
#pragma once

#include "cirrate/api.h"

// Gives a seat its input for one tick, which depends on nothing but `bot` and `tick`. The mouse
// moves in every tick, so no guess at it is ever right.
void bot_play(CirContext *context, uint32_t seat, uint32_t bot, uint32_t tick);
