// What a session tells of itself: to the API, and in a run's stats.
#include "app/net/session_state.h"

#include "app/engine.h"
#include "app/net/seats.h"
#include "app/net/variables.h"
#include "app/socket/record.h"
#include "base/text.h"
#include "cirrate/presence.h"

const CirMatchPlayer *cir_session_roster(const CirSession *session)
{
    const CirSessionMatch *match = &session->match;
    return match->server != NULL ? cir_match_server_players(match->server)
                                 : cir_match_client_players(match->client);
}

CirPath cir_session_speaker(const CirSession *session, uint32_t player)
{
    if (player == CIR_MATCH_NOBODY) {
        return cir_path_format("the server");
    }

    const char *name = cir_session_roster(session)[player].name;
    return name[0] == '\0' ? cir_path_format("player %u", player)
                           : cir_path_format("player %u (%s)", player, name);
}

CirNetStatus cir_session_status(const CirSession *session)
{
    const CirSessionMatch *match = &session->match;
    CirNetStatus status = {
        .role = match->role,
        .phase = session->ending,
        .reason = cir_text_borrow(session->reason),
        .address = cir_text_borrow(session->address),
        .rollback_depth = match->meter.rollback_depth,
        .bytes_sent = match->meter.bytes_sent,
        .bytes_received = match->meter.bytes_received,
    };
    if (match->role == CIR_NET_OFFLINE) {
        return status;
    }

    if (match->server != NULL) {
        cir_hosting_describe(session, &status);
    } else {
        cir_joining_describe(session, &status);
    }

    const CirMatchPlayer *roster = cir_session_roster(session);
    for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
        status.players += roster[i].is_connected;
    }
    return status;
}

static uint32_t list_own_players(CirSession *session)
{
    CirContext *context = &session->engine->context;
    const CirText name = cir_text_borrow(cir_net_variable_text(context, &cir_net_name_variable));

    uint32_t count = 0;
    for (uint32_t player = 0; player < CIR_MAX_PLAYERS; player++) {
        if (player == 0 || cir_input_is_present(context, player)) {
            session->players[count++] = (CirNetPlayer){player, name, .is_local = true};
        }
    }
    return count;
}

static double round_trip_of(const CirSessionMatch *match, uint32_t player, bool is_local)
{
    if (match->server != NULL) {
        return cir_match_server_status(match->server).round_trips[player];
    }
    return is_local ? cir_match_client_status(match->client).round_trip : 0;
}

uint32_t cir_session_list_players(CirSession *session)
{
    if (session->match.rollback == NULL) {
        return list_own_players(session);
    }

    const CirMatchPlayer *roster = cir_session_roster(session);
    uint32_t count = 0;
    for (uint32_t player = 0; player < CIR_MAX_PLAYERS; player++) {
        if (!roster[player].is_connected) {
            continue;
        }

        uint32_t seat = 0;
        const bool is_local = cir_seat_of_player(&session->engine->context, player, &seat);
        session->players[count++] = (CirNetPlayer){
            .player = player,
            .name = cir_text_borrow(roster[player].name),
            .is_local = is_local,
            .round_trip = (float)(round_trip_of(&session->match, player, is_local) * 1000),
        };
    }
    return count;
}

void cir_session_write_stats(CirEngine *engine, CirBuffer *json)
{
    const CirSession *session = cir_session_of(&engine->context);
    if (session->match.role == CIR_NET_OFFLINE && session->ending == CIR_NET_IDLE) {
        return;
    }

    const CirNetStatus status = cir_session_status(session);
    cir_buffer_write_text(json, "  \"net\": ");
    cir_method_write_record(json, &cir_type_net_status, &status);
    cir_buffer_write_text(json, ",\n");
}
