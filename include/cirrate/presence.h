// cirrate/presence.h: who is playing, as a tick knows it.
//
// In a match a player is present while connected. With no network player 0 always is, and another
// is while they have a controller or a mouse, or once `inject` has played for them.
//
// A tick in which that changes begins with the event `player::joined(player)` or
// `player::left(player)`, sent to everyone. The first tick of a game tells of all who are there.
#pragma once

#include "cirrate/input.h"

// clang-format off
#define CIR_PRESENCE_API(API)                                                                      \
    API(input, is_present, READS, BOOL,                                                            \
        "Whether somebody plays as a player, at this machine or over the network.",                \
        CIR_PLAYER_PARAMETER)
// clang-format on

CIR_PRESENCE_API(CIR_API_DECLARE)
