// Begins and ends an engine's matches, and gives each frame to the side that it plays.
#include "app/net/session_state.h"

#include <stdio.h>
#include <string.h>

#include "app/engine.h"
#include "app/input/input.h"
#include "app/net/looks/looks.h"
#include "app/net/variables.h"
#include "base/log.h"
#include "cirrate/events.h"
#include "cirrate/service.h"
#include "cirrate/system.h"
#include "net/line.h"
#include "platform/clock.h"
#include "world/world.h"

// Until a match is under way, each exchange would otherwise wait for a tick's length.
#define CONNECTING_SECONDS_SPARE 0.002

static bool create(CirContext *context, void *data, const CirEngineDesc *desc, CirError *error)
{
    (void)desc;
    (void)error;
    CirSession *session = data;
    session->engine = context->engine;
    return true;
}

static const CirService session_service = {
    .name = "net",
    .size = sizeof(CirSession),
    .create = create,
};

CirSession *cir_session_of(CirContext *context)
{
    return cir_service_data(context, &session_service);
}

// Beginning and ending

static void close_match(CirSession *session)
{
    CirSessionMatch *match = &session->match;
    cir_match_server_destroy(match->server);
    cir_match_client_destroy(match->client);
    cir_rollback_destroy(match->rollback);
    cir_link_destroy(match->link);
    cir_manifest_free(&match->manifest);
    *match = (CirSessionMatch){0};
}

static void remember_address(CirSession *session, const char *address)
{
    // A ticket is a secret between this client and one server.
    if (strcmp(address, session->address) != 0) {
        session->ticket = (CirMatchTicket){0};
    }
    snprintf(session->address, sizeof session->address, "%s", address);
}

static bool open_match(CirSession *session, const CirNetDesc *desc, bool is_required,
                       CirError *error)
{
    close_match(session);
    cir_chat_clear(&session->chat);
    remember_address(session, desc->address == NULL ? "" : desc->address);
    session->ending = CIR_NET_IDLE;
    session->reason[0] = '\0';

    const uint32_t seats =
        cir_net_variable(&session->engine->context, &cir_net_seats_variable).natural;
    session->match = (CirSessionMatch){
        .role = desc->role,
        .is_required = is_required,
        .has_last_tick = desc->has_last_tick,
        .awaited_players = desc->awaited_players,
        .seat_count = desc->role == CIR_NET_SERVER ? 0 : seats,
    };

    const bool is_open = cir_connection_open(session, desc, error) &&
                         (desc->role == CIR_NET_CLIENT ? cir_joining_start(session, desc, error)
                                                       : cir_hosting_start(session, desc, error));
    if (!is_open) {
        close_match(session);
    }
    return is_open;
}

bool cir_net_start(CirEngine *engine, const CirNetDesc *desc, CirError *error)
{
    if (desc->role == CIR_NET_OFFLINE) {
        return true;
    }

    // Loading comes first, since a peer that is busy with that would seem to be lost.
    engine->content.waits_for_background &= desc->has_last_tick;
    cir_content_show(engine, true);

    // What `init` has asked for was meant for a run with no match of its own.
    CirSession *session = cir_session_of(&engine->context);
    session->request = (CirSessionRequest){0};
    return open_match(session, desc, true, error);
}

bool cir_session_share_game(CirSession *session, CirError *error)
{
    CirSessionMatch *match = &session->match;
    if (match->rollback != NULL) {
        return true;
    }

    CirRollbackDesc desc = {session->engine, .is_client = match->role == CIR_NET_CLIENT};
    if (desc.is_client) {
        desc.watcher = cir_looks_watcher(&session->engine->context);
    }
    match->rollback = cir_rollback_create(&desc, error);
    return match->rollback != NULL;
}

// The game is on its own by now, so this may change it as a tool's event would.
static void tell_game(CirSession *session)
{
    CirContext *context = &session->engine->context;
    const CirAny reason = {&cir_type_text, {.text = session->reason}};
    cir_event_send(context, CIR_NO_ENTITY,
                   session->ending == CIR_NET_LOST ? "net::lost" : "net::refused", &reason, 1);
    cir_state_note_write(context);
    cir_call_report_errors(context, &session->engine->game.reported);
}

static void end_in_failure(CirSession *session, CirNetPhase ending, const char *reason)
{
    // The reason may point into the match.
    session->ending = ending;
    cir_line_copy(session->reason, sizeof session->reason, reason);
    close_match(session);

    tell_game(session);
}

void cir_session_fail(CirSession *session, const char *reason)
{
    const CirSessionMatch *match = &session->match;
    CirError error;
    cir_error_set(&error, CIR_ERROR_SYSTEM, CIR_NOWHERE, "%s %s: %s",
                  match->has_state ? "lost the match at" : "cannot join", session->address, reason);

    const bool ends_run = match->has_state ? match->has_last_tick : match->is_required;
    if (ends_run) {
        session->failure = error;
    } else {
        cir_log(CIR_LOG_WARNING, "%s", error.message);
    }
    end_in_failure(session, match->has_state ? CIR_NET_LOST : CIR_NET_REFUSED, reason);
}

static void leave(CirSession *session, bool is_for_all)
{
    if (session->match.server != NULL && is_for_all) {
        cir_hosting_linger(session);
    }

    // A dedicated server has nobody to play on for.
    session->engine->wants_to_quit |= session->match.role == CIR_NET_SERVER;
    close_match(session);
    session->ending = CIR_NET_IDLE;
    session->reason[0] = '\0';
}

static void serve_request(CirSession *session)
{
    // The game may ask again as it hears of a failure.
    const CirSessionRequest request = session->request;
    session->request = (CirSessionRequest){0};

    leave(session, request.is_from_tick);
    if (request.role == CIR_NET_OFFLINE) {
        return;
    }

    const CirNetDesc desc = {request.role, request.address, request.password,
                             request.awaited_players};
    CirError error;
    if (!open_match(session, &desc, false, &error)) {
        cir_log(CIR_LOG_WARNING, "%s", error.message);
        end_in_failure(session, CIR_NET_REFUSED, error.message);
    }
}

bool cir_session_finish(CirEngine *engine, CirError *error)
{
    CirSession *session = cir_session_of(&engine->context);
    if (session->match.server != NULL && engine->wants_to_quit) {
        cir_hosting_linger(session);
    }
    close_match(session);

    const bool has_failed = session->failure.code != CIR_OK;
    if (has_failed && error != NULL) {
        *error = session->failure;
    }
    session->failure.code = CIR_OK;
    return !has_failed;
}

void cir_session_close(CirEngine *engine)
{
    CirSession *session = cir_session_of(&engine->context);
    if (session != NULL) {
        close_match(session);
    }
}

// A frame

void cir_session_hear(CirSession *session, uint32_t player, const char *text)
{
    const char *name = player == CIR_MATCH_NOBODY ? "" : cir_session_roster(session)[player].name;
    cir_chat_add(&session->chat, player, name, text, cir_clock_seconds());
    cir_log(CIR_LOG_INFO, "%s says: %s", cir_session_speaker(session, player).text, text);
}

void cir_session_listen(CirEngine *engine)
{
    CirSession *session = cir_session_of(&engine->context);
    if (session->request.is_waiting) {
        serve_request(session);
    }
    if (session->match.role == CIR_NET_OFFLINE) {
        return;
    }

    cir_connection_follow_variables(session);
    if (session->match.server != NULL) {
        cir_hosting_listen(session);
    } else {
        cir_joining_listen(session);
    }
}

bool cir_session_is_online(CirEngine *engine)
{
    return cir_session_of(&engine->context)->match.role != CIR_NET_OFFLINE;
}

bool cir_session_has_ticks(CirEngine *engine)
{
    const CirSession *session = cir_session_of(&engine->context);
    return session != NULL && session->match.rollback != NULL;
}

void cir_session_play(CirEngine *engine)
{
    CirSession *session = cir_session_of(&engine->context);
    CirSessionMatch *match = &session->match;

    // What is done with the mouse while no tick runs must not pile up for the first.
    if (engine->display.window != NULL && cir_session_status(session).phase != CIR_NET_PLAYING) {
        cir_input_discard(&engine->context);
    }

    if (match->server != NULL) {
        cir_hosting_play(session);
    } else {
        cir_joining_play(session);
    }

    if (match->role != CIR_NET_OFFLINE) {
        cir_meter_update(&match->meter, cir_clock_seconds(), cir_link_traffic(match->link),
                         cir_rollback_stats(match->rollback).depth);
    }
}

float cir_session_fraction(CirEngine *engine)
{
    return cir_session_of(&engine->context)->match.fraction;
}

double cir_session_seconds_spare(CirEngine *engine)
{
    const CirSessionMatch *match = &cir_session_of(&engine->context)->match;
    const double tick_seconds = cir_world_tick_seconds(engine->context.world);
    if (match->server != NULL) {
        return CIR_MIN(cir_match_server_status(match->server).seconds_to_tick, tick_seconds);
    }

    const CirMatchClientStatus status = cir_match_client_status(match->client);
    const bool is_under_way =
        status.phase == CIR_CLIENT_WAITING || status.phase == CIR_CLIENT_PLAYING;
    return CIR_MIN(status.seconds_to_tick, is_under_way ? tick_seconds : CONNECTING_SECONDS_SPARE);
}

bool cir_session_has_last_tick(CirEngine *engine)
{
    return cir_session_of(&engine->context)->match.has_last_tick;
}

bool cir_session_ends_run(CirEngine *engine)
{
    const CirSession *session = cir_session_of(&engine->context);
    return session->failure.code != CIR_OK || cir_session_status(session).phase == CIR_NET_FINISHED;
}

const CirModule cir_net_module = {
    .name = "net",
    .services = CIR_ALL(CirService, &session_service),
    .variables = CIR_ALL(CirVariableDesc, &cir_net_name_variable, &cir_net_seats_variable,
                         &cir_net_max_players_variable, &cir_net_transport_variable,
                         &cir_net_timeout_variable, &cir_net_rollback_budget_variable,
                         &cir_net_delay_variable, &cir_net_jitter_variable, &cir_net_loss_variable,
                         &cir_net_speed_variable),
    .apis = CIR_ALL(CirApi, &cir_net_api),
};
