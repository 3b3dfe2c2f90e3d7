// app/net/seats.h: which of a match's players are at this machine.
//
// Devices, menus and `inject` count *seats*; ticks count *players*. Outside a match the two are the
// same.
#pragma once

#include "cirrate/input.h"

// False if the player is at another machine.
bool cir_seat_of_player(CirContext *context, uint32_t player, uint32_t *seat);

// False if the seat has no part in the match.
bool cir_player_at_seat(CirContext *context, uint32_t seat, uint32_t *player);

// The `nth` record, from 0, that a client's own player has given but that no tick has run with yet,
// because of the input delay. False past the last, and on any but a client.
bool cir_net_delayed_input(CirContext *context, uint32_t player, uint32_t nth, CirInput *record);
