// cirrate/player_start.h: the player that a map's start gives to a world that has none.
//
//     const CirEntity hero = cir_player_start(context);
//
// Unasked, it comes after `init`, which may thus make a player or a camera of its own instead.
#pragma once

#include "cirrate/component.h"

// clang-format off
#define CIR_PLAYER_START_API(API)                                                                  \
    API(player, start, WRITES, ENTITY,                                                             \
        "Has the current world's `player_start` spawn its player now, as an `init` may need. "     \
        "Gives the first player's entity, or none.")
// clang-format on

CIR_PLAYER_START_API(CIR_API_DECLARE)
