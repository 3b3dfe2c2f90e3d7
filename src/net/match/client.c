// The client's life, its messages and its news.
#include "net/match/client_parts.h"

#include <math.h>
#include <string.h>

#include "net/line.h"

static const double default_rollback_seconds = 0.008;

// Of the match, which this client has yet to simulate.
static const double most_seconds_behind = 30;

CirMatchClient *cir_match_client_create(CirHeap *heap, const CirMatchClientDesc *desc,
                                        CirError *error)
{
    const uint32_t seat_count = CIR_MAX(desc->seat_count, 1);
    if (seat_count > CIR_MAX_PLAYERS) {
        cir_error_set(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                      "a match has room for %d players at most, not %u", CIR_MAX_PLAYERS,
                      seat_count);
        return NULL;
    }

    CirMatchClient *client = cir_heap_allocate(heap, sizeof *client);
    if (client == NULL) {
        cir_fail_memory(error);
        return NULL;
    }

    client->heap = heap;
    client->link = desc->link;
    client->hello = (CirHello){seat_count, desc->ticket};
    cir_line_copy(client->hello.name, sizeof client->hello.name, desc->name);
    client->rollback_seconds =
        desc->rollback_seconds > 0 ? desc->rollback_seconds : default_rollback_seconds;
    client->own_last_tick = desc->has_last_tick ? desc->last_tick : CIR_MATCH_ENDLESS;
    client->download.state.heap = heap;
    client->speed = 1;

    // Until the server says otherwise. The ticket is for trying again after a failed attempt.
    client->welcome.rules = (CirMatchRules){1.0 / 60, .last_tick = CIR_MATCH_ENDLESS};
    client->welcome.ticket = desc->ticket;

    client->own.rows =
        cir_heap_allocate(heap, CIR_CLIENT_KEPT_TICKS * seat_count * sizeof(CirInput));
    if (client->own.rows == NULL ||
        !cir_channel_open(&client->channel, heap, CIR_CHANNEL_INPUT_BYTES,
                          CIR_CHANNEL_TICK_BYTES)) {
        cir_match_client_destroy(client);
        cir_fail_memory(error);
        return NULL;
    }
    return client;
}

void cir_match_client_destroy(CirMatchClient *client)
{
    if (client == NULL) {
        return;
    }

    cir_download_clear(&client->download);
    cir_channel_close(&client->channel, client->heap);
    cir_heap_free(client->heap, client->own.rows);
    cir_heap_free(client->heap, client);
}

void cir_client_end(CirMatchClient *client, CirParting parting, const char *reason)
{
    if (client->has_ended || client->has_finished) {
        return;
    }

    cir_line_copy(client->reason, sizeof client->reason, reason);
    client->has_ended = true;
    client->parting = parting;
}

void cir_client_end_for_nonsense(CirMatchClient *client)
{
    cir_client_end(client, CIR_PARTING_LOST, "the server sent a message that makes no sense");
}

static double ticks_per_second(const CirMatchClient *client)
{
    return client->speed / client->welcome.rules.tick_seconds;
}

// Listening. Each of these gives false for what no honest server sends.

static bool take_welcome(CirMatchClient *client, const CirWelcome *welcome)
{
    if (client->is_welcome || welcome->seats.count != client->hello.seat_count) {
        return false;
    }

    client->is_welcome = true;
    client->welcome = *welcome;
    cir_channel_connect(&client->channel, client->link, CIR_LINK_SERVER,
                        welcome->rules.tick_seconds);

    // This serves until packets have been timed, which saves a round trip of joining.
    client->channel.round_trip =
        (client->watch.now - client->hello_time) * ticks_per_second(client);
    return true;
}

// What has been measured of the way is in ticks, and the way is as long as it was.
static void take_speed(CirMatchClient *client, double speed)
{
    cir_channel_rescale(&client->channel, speed / client->speed);
    cir_lead_rescale(&client->lead, speed / client->speed);
    client->speed = speed;
}

static void keep_line(CirMatchClient *client, const CirMatchChat *chat)
{
    if (client->lines_added - client->lines_taken == CIR_CLIENT_KEPT_LINES) {
        client->lines_taken++;
    }
    client->lines[client->lines_added++ % CIR_CLIENT_KEPT_LINES] = *chat;
}

static bool receive_message(CirMatchClient *client, const CirLinkEvent *event)
{
    CirMessage message;
    if (!cir_message_read(event, &message)) {
        return false;
    }

    switch (message.kind) {
    case CIR_MESSAGE_WELCOME:
        return take_welcome(client, &message.welcome);
    case CIR_MESSAGE_PLAYERS:
        memcpy(client->players, message.players, sizeof client->players);
        return true;
    case CIR_MESSAGE_SPEED:
        take_speed(client, message.speed);
        return true;
    case CIR_MESSAGE_CHAT:
        keep_line(client, &message.chat);
        return true;
    default:
        return false;
    }
}

static bool receive_packet(CirMatchClient *client, const CirLinkEvent *event)
{
    CirArrival arrival;
    if (!cir_channel_receive(&client->channel, event, client->watch.ticks, &arrival)) {
        return false;
    }

    // A packet may overtake the welcome, which says how long a tick is.
    if (client->is_welcome && arrival.is_newest && arrival.pulse.is_running) {
        cir_lead_hear(&client->lead, &client->channel, &arrival, client->watch.ticks);

        const uint8_t newly_late = (uint8_t)(arrival.pulse.late_count - client->late_inputs);
        client->late_inputs += newly_late;
        if (newly_late > 0) {
            cir_lead_note_late(&client->lead);
        }
    }
    return true;
}

static bool receive_slice(CirMatchClient *client, const CirLinkEvent *event)
{
    if (client->has_state && !client->awaits_repair) {
        return false;
    }

    CirError error;
    if (!cir_download_add(&client->download, event, &error)) {
        cir_client_end(client, CIR_PARTING_LOST, error.message);
    }
    return true;
}

static bool receive(CirMatchClient *client, const CirLinkEvent *event)
{
    switch (event->lane) {
    case CIR_LANE_UNRELIABLE:
        return receive_packet(client, event);
    case CIR_LANE_RELIABLE:
        return receive_message(client, event);
    default:
        return receive_slice(client, event);
    }
}

static void handle(CirMatchClient *client, const CirLinkEvent *event)
{
    switch (event->kind) {
    case CIR_LINK_CONNECTED:
        client->hello_time = client->watch.now;
        cir_message_send(client->link, CIR_LINK_SERVER,
                         &(CirMessage){CIR_MESSAGE_HELLO, .hello = client->hello});
        break;
    case CIR_LINK_MESSAGE:
        if (!receive(client, event)) {
            cir_client_end_for_nonsense(client);
        }
        break;
    case CIR_LINK_GONE:
        // The ticks that came just before may be why the server has gone.
        cir_client_read_records(client);
        cir_client_end(client, event->parting, event->reason);
        break;
    }
}

// Each frame

static void take_back_state(CirMatchClient *client)
{
    if (client->has_given_state) {
        cir_download_clear(&client->download);
        client->has_given_state = false;
    }
}

static void give_up_if_far_behind(CirMatchClient *client)
{
    const double behind = client->lead.server_position - (double)client->confirmed;
    const double most = most_seconds_behind * fmax(client->speed, 1);
    if (client->has_caught_up && behind * client->welcome.rules.tick_seconds > most) {
        cir_client_end(client, CIR_PARTING_LOST,
                       "this machine cannot simulate the match as fast as it is played");
    }
}

void cir_match_client_update(CirMatchClient *client, double now)
{
    take_back_state(client);
    const double passed = cir_stopwatch_read(&client->watch, now, ticks_per_second(client));

    CirLinkEvent event;
    while (!client->has_ended && cir_link_poll(client->link, now, &event)) {
        handle(client, &event);
    }

    cir_lead_advance(&client->lead, &client->channel, client->watch.ticks, passed,
                     client->rollback_seconds);
    cir_client_read_records(client);
    give_up_if_far_behind(client);
}

void cir_match_client_flush(CirMatchClient *client, double now)
{
    // The stamp is the update's time, when the input was due. So the time that a frame takes counts
    // as part of the way to the server, and is allowed for.
    if (client->is_welcome && !client->has_ended) {
        cir_channel_send(&client->channel, &(CirPulse){0}, client->watch.ticks);
    }
    cir_link_flush(client->link, now);
}

bool cir_match_client_next_event(CirMatchClient *client, CirMatchClientEvent *event)
{
    take_back_state(client);
    if (client->lines_taken < client->lines_added) {
        const CirMatchChat *chat = &client->lines[client->lines_taken++ % CIR_CLIENT_KEPT_LINES];
        *event = (CirMatchClientEvent){CIR_CLIENT_CHAT, .chat = *chat};
        return true;
    }
    if (!client->has_ended) {
        return cir_client_take_state(client, event);
    }
    if (client->has_told_end) {
        return false;
    }

    client->has_told_end = true;
    *event =
        (CirMatchClientEvent){CIR_CLIENT_END, .parting = client->parting, .reason = client->reason};
    return true;
}

void cir_match_client_note_cost(CirMatchClient *client, double seconds)
{
    cir_lead_note_cost(&client->lead, seconds);
}

void cir_match_client_say(CirMatchClient *client, uint32_t seat, const char *text)
{
    const CirMatchSeats *seats = &client->welcome.seats;
    if (seat < seats->count && !client->has_ended) {
        CirMessage message = {CIR_MESSAGE_CHAT, .chat.player = seats->players[seat]};
        cir_line_copy(message.chat.text, sizeof message.chat.text, text);
        cir_message_send(client->link, CIR_LINK_SERVER, &message);
    }
}

static CirMatchClientPhase phase_of(const CirMatchClient *client)
{
    if (client->has_ended) {
        return CIR_CLIENT_ENDED;
    }
    if (client->has_finished) {
        return CIR_CLIENT_FINISHED;
    }
    if (!client->has_state) {
        return client->is_welcome ? CIR_CLIENT_LOADING : CIR_CLIENT_CONNECTING;
    }
    if (!client->lead.is_running) {
        return CIR_CLIENT_WAITING;
    }
    return client->has_caught_up ? CIR_CLIENT_PLAYING : CIR_CLIENT_CATCHING_UP;
}

CirMatchClientStatus cir_match_client_status(const CirMatchClient *client)
{
    const CirLead *lead = &client->lead;
    const double rate = ticks_per_second(client);
    const bool has_work = client->has_state && client->confirmed < client->received;

    return (CirMatchClientStatus){
        .phase = phase_of(client),
        .seats = client->welcome.seats,
        .ticket = client->welcome.ticket,
        .awaited_players = client->welcome.rules.awaited_players,
        .confirmed_tick = client->confirmed,
        .round_trip = client->channel.round_trip / rate,
        .jitter = client->channel.jitter / rate,
        .seconds_to_tick = has_work ? 0 : (floor(lead->position) + 1 - lead->position) / rate,
        .speed = client->speed,
        .input_delay = (uint32_t)round(lead->delay),
        .repair_count = client->repair_count,
        .late_inputs = client->late_inputs,
    };
}

const CirMatchPlayer *cir_match_client_players(const CirMatchClient *client)
{
    return client->players;
}
