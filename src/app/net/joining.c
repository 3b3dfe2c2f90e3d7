// A session's part as a client of a match.
#include "app/net/session_state.h"

#include "app/engine.h"
#include "app/input/input.h"
#include "app/net/variables.h"
#include "base/log.h"
#include "platform/clock.h"

bool cir_joining_start(CirSession *session, const CirNetDesc *desc, CirError *error)
{
    const CirContext *context = &session->engine->context;
    CirSessionMatch *match = &session->match;
    const double budget = cir_net_variable(context, &cir_net_rollback_budget_variable).number;
    const CirMatchClientDesc client = {
        .link = match->link,
        .seat_count = match->seat_count,
        .name = cir_net_variable_text(context, &cir_net_name_variable),
        .ticket = session->ticket,
        .rollback_seconds = budget / 1000,
        .has_last_tick = desc->has_last_tick,
        .last_tick = desc->last_tick,
    };
    match->client = cir_match_client_create(context->heap, &client, error);

    // A game that a script joins from goes on meanwhile, so that a refusal costs it nothing.
    return match->client != NULL && (!match->is_required || cir_session_share_game(session, error));
}

static bool take_state(CirSession *session, const CirMatchClientEvent *event, CirError *error)
{
    CirSessionMatch *match = &session->match;
    const CirMatchClientStatus status = cir_match_client_status(match->client);
    const uint32_t player = status.seats.players[0];
    if (!cir_session_share_game(session, error) ||
        !cir_rollback_take_state(match->rollback, event, player, error)) {
        return false;
    }

    if (!match->has_state) {
        cir_log(CIR_LOG_INFO, "joined %s as player %u", session->address, player);
        match->has_state = true;
        session->ticket = status.ticket;
    }
    return true;
}

// False once the match is over.
static bool take_event(CirSession *session, const CirMatchClientEvent *event)
{
    CirError error;
    switch (event->kind) {
    case CIR_CLIENT_STATE:
        if (!take_state(session, event, &error)) {
            cir_session_fail(session, error.message);
            return false;
        }
        return true;
    case CIR_CLIENT_CHAT:
        cir_session_hear(session, event->chat.player, event->chat.text);
        return true;
    default:
        cir_session_fail(session, event->reason);
        return false;
    }
}

// A server whose game has quit, or has left, has sent the tick in which this one does too.
static bool ends_with_server(CirSession *session)
{
    CirSessionMatch *match = &session->match;
    if (!match->has_state) {
        return false;
    }

    const CirMatchPlan plan = cir_match_client_plan(match->client);
    cir_rollback_follow(match->rollback, match->client, &plan, &(CirError){0});
    return session->engine->wants_to_quit || session->request.is_waiting;
}

void cir_joining_listen(CirSession *session)
{
    CirMatchClient *client = session->match.client;
    cir_match_client_update(client, cir_clock_seconds());

    CirMatchClientEvent event;
    while (cir_match_client_next_event(client, &event)) {
        if ((event.kind == CIR_CLIENT_END && ends_with_server(session)) ||
            !take_event(session, &event)) {
            return;
        }
    }

    // Nothing else will, while the game goes on by itself.
    if (session->match.rollback == NULL) {
        cir_match_client_flush(client, cir_clock_seconds());
    }
}

void cir_joining_play(CirSession *session)
{
    CirSessionMatch *match = &session->match;
    while (cir_match_client_wants_input(match->client)) {
        CirInput seats[CIR_MAX_PLAYERS];
        cir_input_take(&session->engine->context, seats);
        cir_match_client_give_input(match->client, seats);
    }

    const CirMatchPlan plan = cir_match_client_plan(match->client);
    CirError error;
    if (!cir_rollback_follow(match->rollback, match->client, &plan, &error)) {
        cir_session_fail(session, error.message);
        return;
    }

    match->fraction = plan.fraction;
    cir_match_client_flush(match->client, cir_clock_seconds());
}

void cir_joining_describe(const CirSession *session, CirNetStatus *status)
{
    static const CirNetPhase phases[] = {
        [CIR_CLIENT_CONNECTING] = CIR_NET_CONNECTING,
        [CIR_CLIENT_LOADING] = CIR_NET_LOADING,
        [CIR_CLIENT_WAITING] = CIR_NET_WAITING,
        [CIR_CLIENT_CATCHING_UP] = CIR_NET_LOADING,
        [CIR_CLIENT_PLAYING] = CIR_NET_PLAYING,
        [CIR_CLIENT_FINISHED] = CIR_NET_FINISHED,
        [CIR_CLIENT_ENDED] = CIR_NET_LOST,
    };
    const CirMatchClientStatus client = cir_match_client_status(session->match.client);

    status->phase = phases[client.phase];
    status->awaited_players = client.awaited_players;
    status->tick = (uint32_t)client.confirmed_tick;
    status->round_trip = (float)(client.round_trip * 1000);
    status->jitter = (float)(client.jitter * 1000);
    status->input_delay = client.input_delay;
    status->repairs = client.repair_count;
    status->late_inputs = (uint32_t)client.late_inputs;
}
