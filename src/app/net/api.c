// The API of cirrate/net.h.
#include "app/net/session_state.h"

#include <string.h>

#include "app/net/seats.h"
#include "base/context.h"
#include "cirrate/api_table.h"
#include "platform/clock.h"

// NULL after failing the call.
static CirSession *begin(CirContext *context)
{
    CirSession *session = cir_session_of(context);
    if (session == NULL) {
        cir_call_fail(context, CIR_ERROR_ACCESS, "this world is not being run by an engine");
    }
    return session;
}

static bool copy_text(CirContext *context, const char *what, const char *text, char *copy,
                      size_t size)
{
    const size_t length = strlen(text);
    if (length >= size) {
        cir_call_fail(context, CIR_ERROR_LIMIT, "the %s has %zu bytes, and the most is %zu", what,
                      length, size - 1);
        return false;
    }

    memcpy(copy, text, length + 1);
    return true;
}

static bool is_in_tick(const CirContext *context)
{
    return context->phase == CIR_PHASE_TICK || context->phase == CIR_PHASE_TICK_AGAIN;
}

// Every machine runs a match's ticks, and each restart runs `init` again, so those are ignored.
static bool may_begin(CirContext *context, const CirSession *session)
{
    const bool is_leaving = session->request.is_waiting && session->request.role == CIR_NET_OFFLINE;
    return !is_in_tick(context) || session->match.rollback == NULL || is_leaving;
}

static void ask_for_match(CirContext *context, CirNetRole role, const char *address,
                          const CirNetOptions *given)
{
    CirSession *session = begin(context);
    if (session == NULL || !may_begin(context, session)) {
        return;
    }

    const CirNetOptions *options = given == NULL ? &(const CirNetOptions){0} : given;
    if (options->players > CIR_MAX_PLAYERS) {
        cir_call_fail(context, CIR_ERROR_VALUE, "\"players\" must be at most %d, not %u",
                      CIR_MAX_PLAYERS, options->players);
        return;
    }

    CirSessionRequest request = {true, role, is_in_tick(context),
                                 .awaited_players = options->players};
    if (copy_text(context, "address", address, request.address, sizeof request.address) &&
        copy_text(context, "password", cir_text(&options->password), request.password,
                  sizeof request.password)) {
        session->request = request;
    }
}

static void net_host(CirContext *context, const char *address, const CirNetOptions *options)
{
    ask_for_match(context, CIR_NET_HOST, address, options);
}

static void net_join(CirContext *context, const char *address, const CirNetOptions *options)
{
    ask_for_match(context, CIR_NET_CLIENT, address, options);
}

static void net_leave(CirContext *context)
{
    CirSession *session = begin(context);
    if (session != NULL) {
        session->request = (CirSessionRequest){true, CIR_NET_OFFLINE, is_in_tick(context)};
    }
}

static const CirNetStatus *net_status(CirContext *context)
{
    CirSession *session = begin(context);
    if (session == NULL) {
        return NULL;
    }

    session->status = cir_session_status(session);
    return &session->status;
}

static CirSpan net_players(CirContext *context)
{
    CirSession *session = begin(context);
    if (session == NULL) {
        return (CirSpan){0};
    }
    return (CirSpan){.pointer = session->players, .count = cir_session_list_players(session)};
}

// `draw` runs on a dedicated server too, and before a client is let in, so no seat is an error.
static uint32_t net_local_player(CirContext *context, uint32_t seat)
{
    uint32_t player = 0;
    if (!cir_input_check_player(context, seat)) {
        return 0;
    }
    return cir_player_at_seat(context, seat, &player) ? player : seat;
}

static bool net_is_local(CirContext *context, uint32_t player)
{
    uint32_t seat = 0;
    return cir_input_check_player(context, player) && cir_seat_of_player(context, player, &seat);
}

static void net_say(CirContext *context, const char *text, uint32_t seat)
{
    CirSession *session = begin(context);
    if (session == NULL) {
        return;
    }

    const CirSessionMatch *match = &session->match;
    const uint32_t seat_count = CIR_MAX(match->seat_count, 1);
    if (match->role == CIR_NET_OFFLINE) {
        cir_call_fail(context, CIR_ERROR_ACCESS, "there is no match to chat in; host or join one");
    } else if (seat >= seat_count) {
        cir_call_fail(context, CIR_ERROR_VALUE, "\"seat\" must be below %u, as net.seats was",
                      seat_count);
    } else if (match->server != NULL) {
        cir_match_server_say(match->server, match->seat_count > 0 ? seat : CIR_MATCH_NOBODY, text);
    } else {
        cir_match_client_say(match->client, seat, text);
    }
}

static CirSpan net_chat(CirContext *context, uint32_t after)
{
    CirSession *session = begin(context);
    return session == NULL ? (CirSpan){0}
                           : cir_chat_list(&session->chat, after, cir_clock_seconds());
}

static void net_kick(CirContext *context, uint32_t player, const char *reason)
{
    CirSession *session = begin(context);
    if (session == NULL || !cir_input_check_player(context, player)) {
        return;
    }

    CirMatchServer *server = session->match.server;
    const char *wording = reason[0] == '\0' ? "the server has sent you away" : reason;
    if (server == NULL) {
        cir_call_fail(context, CIR_ERROR_ACCESS, "only a match's server can send a player away");
    } else if (!cir_match_server_kick(server, player, wording)) {
        cir_call_fail(context, CIR_ERROR_VALUE, "no client has player %u; see net.players", player);
    }
}

CIR_API_DEFINE(cir_net_api, CIR_NET_API);
