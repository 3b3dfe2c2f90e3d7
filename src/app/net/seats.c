#include "app/net/seats.h"

bool cir_seat_of_player(CirContext *context, uint32_t player, uint32_t *seat)
{
    (void)context;
    *seat = player;
    return true;
}

bool cir_player_at_seat(CirContext *context, uint32_t seat, uint32_t *player)
{
    (void)context;
    *player = seat;
    return true;
}
