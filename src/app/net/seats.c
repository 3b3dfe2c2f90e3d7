#include "app/net/seats.h"

#include "app/net/session_state.h"

// NULL unless the game's ticks are a match's.
static const CirSessionMatch *match_of(CirContext *context)
{
    const CirSession *session = cir_session_of(context);
    return session != NULL && session->match.rollback != NULL ? &session->match : NULL;
}

bool cir_seat_of_player(CirContext *context, uint32_t player, uint32_t *seat)
{
    const CirSessionMatch *match = match_of(context);
    if (match == NULL || match->client == NULL) {
        *seat = player;
        return match == NULL || player < match->seat_count;
    }

    const CirMatchSeats seats = cir_match_client_status(match->client).seats;
    for (uint32_t i = 0; i < seats.count; i++) {
        if (seats.players[i] == player) {
            *seat = i;
            return true;
        }
    }
    return false;
}

bool cir_player_at_seat(CirContext *context, uint32_t seat, uint32_t *player)
{
    const CirSessionMatch *match = match_of(context);
    if (match == NULL || match->client == NULL) {
        *player = seat;
        return match == NULL || seat < match->seat_count;
    }

    const CirMatchSeats seats = cir_match_client_status(match->client).seats;
    if (seat < seats.count) {
        *player = seats.players[seat];
    }
    return seat < seats.count;
}

bool cir_net_delayed_input(CirContext *context, uint32_t player, uint32_t nth, CirInput *record)
{
    const CirSessionMatch *match = match_of(context);
    uint32_t seat = 0;
    if (match == NULL || !match->has_state || !cir_seat_of_player(context, player, &seat)) {
        return false;
    }

    const uint64_t shown_tick = cir_match_client_status(match->client).confirmed_tick +
                                cir_rollback_stats(match->rollback).guess_count;
    if (shown_tick + nth >= cir_match_client_input_end(match->client)) {
        return false;
    }

    CirMatchInput input;
    cir_match_client_input(match->client, shown_tick + nth, &input);
    *record = input.players[player];
    return true;
}
