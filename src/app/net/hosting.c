// A session's part as the server of a match.
#include "app/net/session_state.h"

#include "app/engine.h"
#include "app/input/input.h"
#include "app/net/variables.h"
#include "base/log.h"
#include "platform/clock.h"
#include "world/world.h"

// A server that cannot keep up must still read its packets and draw.
#define MOST_SECONDS_OF_TICKS 0.1

#define LINGER_SECONDS 0.3
#define LINGER_STEP_SECONDS 0.005

bool cir_hosting_start(CirSession *session, const CirNetDesc *desc, CirError *error)
{
    CirContext *context = &session->engine->context;
    CirSessionMatch *match = &session->match;
    if (!cir_session_share_game(session, error)) {
        return false;
    }

    const CirMatchServerDesc server = {
        .link = match->link,
        .save = cir_rollback_save,
        .context = match->rollback,
        .tick_seconds = cir_world_tick_seconds(context->world),
        .seat_count = match->seat_count,
        .name = cir_net_variable_text(context, &cir_net_name_variable),
        .max_players = cir_net_variable(context, &cir_net_max_players_variable).natural,
        .awaited_players = desc->awaited_players,
        .relative_axes = cir_input_relative_axes(context),
        .has_last_tick = desc->has_last_tick,
        .last_tick = desc->last_tick,
    };
    match->server = cir_match_server_create(context->heap, &server, error);
    if (match->server == NULL) {
        return false;
    }

    cir_log(CIR_LOG_INFO, "listening on port %u", cir_link_port(match->link));
    if (desc->awaited_players > match->seat_count) {
        cir_log(CIR_LOG_INFO, "the match starts once it has %u player%s", desc->awaited_players,
                desc->awaited_players == 1 ? "" : "s");
    }
    return true;
}

static void take_event(CirSession *session, const CirMatchServerEvent *event)
{
    switch (event->kind) {
    case CIR_SERVER_CONNECTED:
        cir_log(CIR_LOG_INFO, "%s has joined", cir_session_speaker(session, event->player).text);
        break;
    case CIR_SERVER_DISCONNECTED:
        cir_log(CIR_LOG_INFO, "%s has gone: %s", cir_session_speaker(session, event->player).text,
                event->text);
        break;
    case CIR_SERVER_CHAT:
        cir_session_hear(session, event->player, event->text);
        break;
    case CIR_SERVER_MISMATCH:
        cir_rollback_note_mismatch(session->match.rollback, event);
        break;
    }
}

static void take_events(CirSession *session)
{
    CirMatchServerEvent event;
    while (cir_match_server_next_event(session->match.server, &event)) {
        take_event(session, &event);
    }
}

void cir_hosting_listen(CirSession *session)
{
    CirMatchServer *server = session->match.server;
    const CirContext *context = &session->engine->context;
    cir_match_server_set_speed(server, cir_net_variable(context, &cir_net_speed_variable).number);
    cir_match_server_update(server, cir_clock_seconds());
    take_events(session);
}

void cir_hosting_play(CirSession *session)
{
    CirSessionMatch *match = &session->match;
    const double deadline = cir_clock_seconds() + MOST_SECONDS_OF_TICKS;
    while (cir_match_server_is_due(match->server) && !session->engine->wants_to_quit &&
           cir_clock_seconds() < deadline) {
        CirInput seats[CIR_MAX_PLAYERS];
        cir_input_take(&session->engine->context, seats);
        cir_rollback_serve_tick(match->rollback, match->server, seats);
    }

    cir_match_server_flush(match->server, cir_clock_seconds());
    take_events(session);
    match->fraction = cir_match_server_status(match->server).fraction;
}

static bool has_clients(const CirSessionMatch *match)
{
    return cir_match_server_status(match->server).player_count > match->seat_count;
}

void cir_hosting_linger(CirSession *session)
{
    const CirSessionMatch *match = &session->match;
    const double deadline = cir_clock_seconds() + LINGER_SECONDS;
    while (has_clients(match) && cir_clock_seconds() < deadline) {
        cir_clock_sleep(LINGER_STEP_SECONDS);
        cir_match_server_update(match->server, cir_clock_seconds());
        cir_match_server_flush(match->server, cir_clock_seconds());
    }
}

void cir_hosting_describe(const CirSession *session, CirNetStatus *status)
{
    static const CirNetPhase phases[] = {
        [CIR_SERVER_WAITING] = CIR_NET_WAITING,
        [CIR_SERVER_PLAYING] = CIR_NET_PLAYING,
        [CIR_SERVER_FINISHING] = CIR_NET_PLAYING,
        [CIR_SERVER_FINISHED] = CIR_NET_FINISHED,
    };
    const CirMatchServerStatus server = cir_match_server_status(session->match.server);

    status->phase = phases[server.phase];
    status->port = cir_link_port(session->match.link);
    status->awaited_players = session->match.awaited_players;
    status->tick = (uint32_t)server.tick;
    status->repairs = server.repair_count;
    status->late_inputs = (uint32_t)server.late_inputs;
    for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
        status->round_trip = CIR_MAX(status->round_trip, (float)(server.round_trips[i] * 1000));
    }
}
