// The server's life, clock and news.
#include "net/match/server_parts.h"

#include <math.h>
#include <string.h>

#include "net/line.h"

// Past this, time is dropped and the match slows down, as a game for one does.
static const double most_owed_seconds = 0.25;

// A client that is further behind than this has given up by itself.
static const double finishing_seconds = 40;

static bool check_desc(const CirMatchServerDesc *desc, uint32_t capacity, CirError *error)
{
    if (capacity > CIR_MAX_PLAYERS) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "a match has room for %d players at most, not %u", CIR_MAX_PLAYERS,
                        capacity);
    }

    const uint32_t needed = CIR_MAX(desc->seat_count, desc->awaited_players);
    if (needed > capacity) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "the match needs %u players, but has room for only %u", needed, capacity);
    }

    const double seconds = desc->tick_seconds;
    if (!(seconds >= CIR_MATCH_SHORTEST_TICK && seconds <= CIR_MATCH_LONGEST_TICK)) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "a match needs from 1 to 1000 ticks a second, not %g", 1 / seconds);
    }
    return true;
}

CirMatchServer *cir_match_server_create(CirHeap *heap, const CirMatchServerDesc *desc,
                                        CirError *error)
{
    const uint32_t capacity = desc->max_players == 0 ? CIR_MAX_PLAYERS : desc->max_players;
    if (!check_desc(desc, capacity, error)) {
        return NULL;
    }

    CirMatchServer *server = cir_heap_allocate(heap, sizeof *server);
    if (server == NULL) {
        cir_fail_memory(error);
        return NULL;
    }

    server->heap = heap;
    server->link = desc->link;
    server->save = desc->save;
    server->context = desc->context;
    server->speed = 1;
    server->roster.capacity = capacity;
    server->is_running = desc->seat_count >= desc->awaited_players;
    server->rules = (CirMatchRules){
        .tick_seconds = desc->tick_seconds,
        .awaited_players = desc->awaited_players,
        .relative_axes = desc->relative_axes,
        .last_tick = desc->has_last_tick ? desc->last_tick : CIR_MATCH_ENDLESS,
    };

    CirHello own = {.seat_count = desc->seat_count};
    cir_line_copy(own.name, sizeof own.name, desc->name);
    cir_roster_admit(&server->roster, &own, &own.ticket, 0, &server->seats);
    return server;
}

void cir_match_server_destroy(CirMatchServer *server)
{
    if (server == NULL) {
        return;
    }

    for (CirPeer peer = 0; peer < CIR_LINK_MAX_PEERS; peer++) {
        cir_server_forget(server, peer, CIR_PARTING_LEFT, "");
    }
    cir_heap_free(server->heap, server);
}

// The clock

static double ticks_per_second(const CirMatchServer *server)
{
    return server->speed / server->rules.tick_seconds;
}

static void read_clock(CirMatchServer *server, double now)
{
    const double passed = cir_stopwatch_read(&server->watch, now, ticks_per_second(server));
    if (server->is_running) {
        const double most = fmax(2, most_owed_seconds * ticks_per_second(server));
        server->owed = fmin(server->owed + passed, most);
    }
}

static void start_if_all_are_ready(CirMatchServer *server)
{
    uint32_t count = server->seats.count;
    for (CirPeer peer = 0; peer < CIR_LINK_MAX_PEERS; peer++) {
        const CirGuest *guest = server->callers[peer].guest;
        count += guest != NULL && guest->has_loaded ? guest->seats.count : 0;
    }
    if (count < server->rules.awaited_players) {
        return;
    }

    // They are present from the first tick, though their input for it cannot come in time.
    server->is_running = true;
    server->end_time = server->watch.now;
    for (CirPeer peer = 0; peer < CIR_LINK_MAX_PEERS; peer++) {
        CirGuest *guest = server->callers[peer].guest;
        if (guest != NULL) {
            guest->input.is_present = guest->has_loaded;
        }
    }
}

void cir_match_server_update(CirMatchServer *server, double now)
{
    read_clock(server, now);

    CirLinkEvent event;
    while (cir_link_poll(server->link, now, &event)) {
        cir_server_handle(server, &event);
    }
    if (!server->is_running) {
        start_if_all_are_ready(server);
    }
}

void cir_match_server_flush(CirMatchServer *server, double now)
{
    read_clock(server, now);
    cir_server_start_uploads(server);
    for (CirPeer peer = 0; peer < CIR_LINK_MAX_PEERS; peer++) {
        cir_server_attend(server, peer);
    }

    if (server->has_roster_news) {
        CirMessage message = {CIR_MESSAGE_PLAYERS};
        memcpy(message.players, server->roster.players, sizeof message.players);
        cir_server_broadcast(server, &message);
        server->has_roster_news = false;
    }
    cir_link_flush(server->link, now);
}

void cir_match_server_set_speed(CirMatchServer *server, double speed)
{
    const double allowed = fmin(fmax(speed, CIR_MATCH_SLOWEST), CIR_MATCH_FASTEST);
    if (allowed != server->speed) {
        server->speed = allowed;
        cir_link_set_packet_limit(server->link, CIR_LINK_PACKET_LIMIT * fmax(1, allowed / 8));
        cir_server_broadcast(server, &(CirMessage){CIR_MESSAGE_SPEED, .speed = allowed});
    }
}

// News

void cir_server_add_event(CirMatchServer *server, CirMatchServerEventKind kind, uint32_t player,
                          uint64_t tick, const char *text)
{
    if (server->events_added - server->events_taken == CIR_SERVER_KEPT_EVENTS) {
        server->events_taken++;
    }

    CirMatchServerEvent *event = &server->events[server->events_added++ % CIR_SERVER_KEPT_EVENTS];
    *event = (CirMatchServerEvent){kind, player, tick};
    cir_line_copy(event->text, sizeof event->text, text);
}

bool cir_match_server_next_event(CirMatchServer *server, CirMatchServerEvent *event)
{
    if (server->events_taken == server->events_added) {
        return false;
    }

    *event = server->events[server->events_taken++ % CIR_SERVER_KEPT_EVENTS];
    return true;
}

void cir_server_broadcast(CirMatchServer *server, const CirMessage *message)
{
    for (CirPeer peer = 0; peer < CIR_LINK_MAX_PEERS; peer++) {
        if (server->callers[peer].guest != NULL) {
            cir_message_send(server->link, peer, message);
        }
    }
}

void cir_match_server_say(CirMatchServer *server, uint32_t player, const char *text)
{
    CirMessage message = {CIR_MESSAGE_CHAT, .chat.player = CIR_MIN(player, CIR_MATCH_NOBODY)};
    cir_line_copy(message.chat.text, sizeof message.chat.text, text);
    if (message.chat.text[0] != '\0') {
        cir_server_broadcast(server, &message);
        cir_server_add_event(server, CIR_SERVER_CHAT, message.chat.player, server->tick, text);
    }
}

static CirMatchServerPhase phase_of(const CirMatchServer *server)
{
    if (!server->is_running) {
        return CIR_SERVER_WAITING;
    }
    if (server->tick < server->rules.last_tick) {
        return CIR_SERVER_PLAYING;
    }

    const bool is_patient = server->watch.now - server->end_time < finishing_seconds;
    for (CirPeer peer = 0; peer < CIR_LINK_MAX_PEERS && is_patient; peer++) {
        const CirGuest *guest = server->callers[peer].guest;
        if (guest != NULL && !guest->has_finished) {
            return CIR_SERVER_FINISHING;
        }
    }
    return CIR_SERVER_FINISHED;
}

CirMatchServerStatus cir_match_server_status(const CirMatchServer *server)
{
    CirMatchServerStatus status = {
        .phase = phase_of(server),
        .tick = server->tick,
        .fraction = 1,
        .seconds_to_tick = 1 / ticks_per_second(server),
        .player_count = cir_roster_count(&server->roster),
        .repair_count = server->repair_count,
        .late_inputs = server->late_inputs,
    };
    if (status.phase == CIR_SERVER_PLAYING) {
        status.fraction = (float)fmin(server->owed, 1);
        status.seconds_to_tick *= 1 - fmin(server->owed, 1);
    }

    for (CirPeer peer = 0; peer < CIR_LINK_MAX_PEERS; peer++) {
        const CirGuest *guest = server->callers[peer].guest;
        for (uint32_t i = 0; guest != NULL && i < guest->seats.count; i++) {
            const double seconds = guest->channel.round_trip / ticks_per_second(server);
            status.round_trips[guest->seats.players[i]] = seconds;
        }
    }
    return status;
}

const CirMatchPlayer *cir_match_server_players(const CirMatchServer *server)
{
    return server->roster.players;
}
