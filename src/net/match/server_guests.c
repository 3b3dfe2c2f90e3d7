// Lets clients in, answers them, and sends them away.
#include "net/match/server_parts.h"

#include <math.h>
#include <stdio.h>

static const double hello_seconds = 10;
static const double loading_seconds = 120;
static const double seconds_per_line = 1;
static const double lines_at_once = 8;

const char cir_server_nonsense[] = "the client sent a message that makes no sense";

// Going

static void free_guest(CirMatchServer *server, CirGuest *guest)
{
    cir_channel_close(&guest->channel, server->heap);
    cir_buffer_free(&guest->upload.state);
    cir_heap_free(server->heap, guest);
}

void cir_server_forget(CirMatchServer *server, CirPeer peer, CirParting parting, const char *reason)
{
    CirGuest *guest = server->callers[peer].guest;
    server->callers[peer] = (CirCaller){0};
    if (guest == NULL) {
        return;
    }

    for (uint32_t i = 0; i < guest->seats.count; i++) {
        const uint32_t player = guest->seats.players[i];
        cir_server_add_event(server, CIR_SERVER_DISCONNECTED, player, server->tick, reason);
    }

    const bool was_lost = parting == CIR_PARTING_LOST;
    cir_roster_release(&server->roster, &guest->seats, was_lost, server->watch.now);
    server->has_roster_news = true;
    free_guest(server, guest);
}

void cir_server_drop(CirMatchServer *server, CirPeer peer, CirParting parting, const char *reason)
{
    cir_link_drop(server->link, peer, reason);
    cir_server_forget(server, peer, parting, reason);
}

static bool has_player(const CirGuest *guest, uint32_t player)
{
    for (uint32_t i = 0; guest != NULL && i < guest->seats.count; i++) {
        if (guest->seats.players[i] == player) {
            return true;
        }
    }
    return false;
}

bool cir_match_server_kick(CirMatchServer *server, uint32_t player, const char *reason)
{
    for (CirPeer peer = 0; peer < CIR_LINK_MAX_PEERS; peer++) {
        if (has_player(server->callers[peer].guest, player)) {
            cir_server_drop(server, peer, CIR_PARTING_REFUSED, reason);
            return true;
        }
    }
    return false;
}

// Coming

// A client may find that its connection is dead, and make another, before the server does.
static void drop_former_self(CirMatchServer *server, const CirMatchTicket *ticket)
{
    for (CirPeer peer = 0; peer < CIR_LINK_MAX_PEERS; peer++) {
        const CirGuest *guest = server->callers[peer].guest;
        if (guest != NULL && cir_tickets_match(&guest->ticket, ticket)) {
            cir_server_drop(server, peer, CIR_PARTING_LOST, "the player has connected again");
        }
    }
}

static CirGuest *create_guest(CirMatchServer *server, CirPeer peer)
{
    CirGuest *guest = cir_heap_allocate(server->heap, sizeof *guest);
    if (guest == NULL) {
        return NULL;
    }
    if (!cir_channel_open(&guest->channel, server->heap, CIR_CHANNEL_TICK_BYTES,
                          CIR_CHANNEL_INPUT_BYTES)) {
        free_guest(server, guest);
        return NULL;
    }

    cir_channel_connect(&guest->channel, server->link, peer, server->rules.tick_seconds);
    cir_link_random(server->link, &guest->ticket, sizeof guest->ticket);
    guest->peer = peer;
    guest->wants_state = true;
    guest->next_state_time = server->watch.now;
    guest->chat_time = server->watch.now;
    return guest;
}

static void refuse_for_room(CirMatchServer *server, CirPeer peer, uint32_t wanted)
{
    const uint32_t capacity = server->roster.capacity;
    const uint32_t count = cir_roster_count(&server->roster);

    char reason[CIR_LINK_REASON_BYTES];
    if (count == capacity) {
        snprintf(reason, sizeof reason, "the server is full: it has %u of %u players", count,
                 capacity);
    } else {
        snprintf(reason, sizeof reason,
                 "the server is too full for %u more: it has %u of %u players", wanted, count,
                 capacity);
    }
    cir_server_drop(server, peer, CIR_PARTING_REFUSED, reason);
}

static void admit(CirMatchServer *server, CirPeer peer, const CirHello *hello)
{
    const double now = server->watch.now;
    CirGuest *guest = create_guest(server, peer);
    if (guest == NULL) {
        cir_server_drop(server, peer, CIR_PARTING_REFUSED, "the server is out of memory");
        return;
    }

    drop_former_self(server, &hello->ticket);
    if (!cir_roster_admit(&server->roster, hello, &guest->ticket, now, &guest->seats)) {
        free_guest(server, guest);
        refuse_for_room(server, peer, hello->seat_count);
        return;
    }

    server->callers[peer].guest = guest;
    server->callers[peer].deadline = now + loading_seconds;
    server->has_roster_news = true;
    for (uint32_t i = 0; i < guest->seats.count; i++) {
        const uint32_t player = guest->seats.players[i];
        cir_server_add_event(server, CIR_SERVER_CONNECTED, player, server->tick, hello->name);
    }

    const CirWelcome welcome = {server->rules, guest->seats, guest->ticket};
    cir_message_send(server->link, peer, &(CirMessage){CIR_MESSAGE_SPEED, .speed = server->speed});
    cir_message_send(server->link, peer, &(CirMessage){CIR_MESSAGE_WELCOME, .welcome = welcome});
}

// Listening

static void pass_on_chat(CirMatchServer *server, CirGuest *guest, const CirMatchChat *chat)
{
    const double now = server->watch.now;
    const double end = fmax(guest->chat_time, now) + seconds_per_line;
    if (end <= now + lines_at_once * seconds_per_line) {
        guest->chat_time = end;
        cir_match_server_say(server, chat->player, chat->text);
    }
}

static void note_mismatch(CirMatchServer *server, CirGuest *guest, uint64_t tick)
{
    if (!guest->wants_state) {
        guest->wants_state = true;
        server->repair_count++;
        cir_server_add_event(server, CIR_SERVER_MISMATCH, guest->seats.players[0], tick, "");
    }
}

// Each of these gives false for what no honest client sends.
static bool answer_guest(CirMatchServer *server, CirGuest *guest, const CirMessage *message)
{
    switch (message->kind) {
    case CIR_MESSAGE_LOADED:
        guest->has_loaded = true;
        return guest->gets_ticks;
    case CIR_MESSAGE_MISMATCH:
        if (!guest->has_loaded || message->mismatch_tick > server->tick) {
            return false;
        }
        note_mismatch(server, guest, message->mismatch_tick);
        return true;
    case CIR_MESSAGE_FINISHED:
        guest->has_finished = true;
        return true;
    case CIR_MESSAGE_CHAT:
        if (!has_player(guest, message->chat.player)) {
            return false;
        }
        pass_on_chat(server, guest, &message->chat);
        return true;
    default:
        return false;
    }
}

static bool receive(CirMatchServer *server, const CirLinkEvent *event)
{
    CirGuest *guest = server->callers[event->peer].guest;
    if (event->lane == CIR_LANE_UNRELIABLE) {
        CirArrival arrival;
        return guest != NULL &&
               cir_channel_receive(&guest->channel, event, server->watch.ticks, &arrival);
    }

    CirMessage message;
    if (event->lane != CIR_LANE_RELIABLE || !cir_message_read(event, &message)) {
        return false;
    }
    if (guest != NULL) {
        return answer_guest(server, guest, &message);
    }
    if (message.kind != CIR_MESSAGE_HELLO) {
        return false;
    }

    admit(server, event->peer, &message.hello);
    return true;
}

void cir_server_handle(CirMatchServer *server, const CirLinkEvent *event)
{
    switch (event->kind) {
    case CIR_LINK_CONNECTED:
        server->callers[event->peer] = (CirCaller){true, server->watch.now + hello_seconds};
        break;
    case CIR_LINK_MESSAGE:
        if (!receive(server, event)) {
            cir_server_drop(server, event->peer, CIR_PARTING_REFUSED, cir_server_nonsense);
        }
        break;
    case CIR_LINK_GONE:
        cir_server_forget(server, event->peer, event->parting, event->reason);
        break;
    }
}

// Sending

bool cir_server_send_record(CirMatchServer *server, CirGuest *guest, const CirBitWriter *record)
{
    if (!cir_outflow_add(&guest->channel.out, record->bytes, cir_bits_size(record))) {
        cir_server_drop(server, guest->peer, CIR_PARTING_LOST,
                        "the client has fallen too far behind the match");
        return false;
    }
    return true;
}

void cir_server_attend(CirMatchServer *server, CirPeer peer)
{
    const CirCaller *caller = &server->callers[peer];
    CirGuest *guest = caller->guest;

    const bool is_joining = caller->is_connected && (guest == NULL || !guest->has_loaded);
    if (is_joining && server->watch.now > caller->deadline) {
        cir_server_drop(server, peer, CIR_PARTING_REFUSED, "the client took too long to join");
        return;
    }

    if (guest != NULL && cir_server_continue_upload(server, guest)) {
        const CirPulse pulse = {
            .is_running = server->is_running,
            .position = (double)server->tick + server->owed,
            .late_count = (uint8_t)guest->input.late_count,
        };
        cir_channel_send(&guest->channel, &pulse, server->watch.ticks);
    }
}
