// app/net/seats.h: which of a match's players are at this machine.
//
// Devices, menus and `inject` count *seats*; ticks count *players*. With no network the two are the
// same. After a match, the game goes on with the seats that it had there.
#pragma once

#include "cirrate/input.h"

// False if the player is at another machine.
bool cir_seat_of_player(CirContext *context, uint32_t player, uint32_t *seat);

// False if the seat has no part in the match.
bool cir_player_at_seat(CirContext *context, uint32_t seat, uint32_t *player);
