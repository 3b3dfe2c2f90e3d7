// The ticks that a client has been sent, those that it guesses, and its own input.
#include "net/match/client_parts.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "net/match/input_rules.h"

// Of simulating, in one frame of a client that is behind.
static const double catching_up_seconds = 0.05;

enum {
    SHORTEST_STRIDE = 16,  // Ticks in such a frame, however dear they are.
    LONGEST_BACKFILL = 32, // Ticks that are given input after a long frame. Earlier ones get none.
};

static uint64_t last_tick_of(const CirMatchClient *client)
{
    return CIR_MIN(client->own_last_tick, client->welcome.rules.last_tick);
}

static void tell_server(CirMatchClient *client, CirMessage message)
{
    cir_message_send(client->link, CIR_LINK_SERVER, &message);
}

static void finish_if_done(CirMatchClient *client)
{
    const uint64_t last = last_tick_of(client);
    if (client->confirmed < last || client->awaits_repair || client->has_ended) {
        return;
    }

    tell_server(client, (CirMessage){CIR_MESSAGE_FINISHED});
    if (client->own_last_tick == last || client->own_last_tick == CIR_MATCH_ENDLESS) {
        client->has_finished = true;
    } else {
        char reason[CIR_LINK_REASON_BYTES];
        snprintf(reason, sizeof reason,
                 "the server ended the match at tick %" PRIu64 ", before tick %" PRIu64, last,
                 client->own_last_tick);
        cir_client_end(client, CIR_PARTING_LEFT, reason);
    }
}

// The server's records. Each of these gives false for what no honest server sends.

static bool read_mark(CirMatchClient *client, CirBitReader *record)
{
    const uint64_t tick = cir_record_read_state_mark(record);
    const bool is_expected =
        !client->has_state || (client->awaits_repair && tick == client->received);
    if (!is_expected || !cir_bits_ended_well(record)) {
        return false;
    }

    if (tick > last_tick_of(client)) {
        char reason[CIR_LINK_REASON_BYTES];
        snprintf(reason, sizeof reason,
                 "the match is at tick %" PRIu64 ", which is past tick %" PRIu64, tick,
                 last_tick_of(client));
        cir_client_end(client, CIR_PARTING_REFUSED, reason);
        return true;
    }

    client->received = tick;
    client->is_at_mark = true;
    return true;
}

static bool read_tick(CirMatchClient *client, CirBitReader *record)
{
    if (!client->has_state) {
        return false;
    }
    if (client->received == last_tick_of(client)) {
        char reason[CIR_LINK_REASON_BYTES];
        snprintf(reason, sizeof reason,
                 "the state differed from the server's at tick %" PRIu64
                 ", too near the last tick to be repaired",
                 client->mismatch_tick);
        cir_client_end(client, CIR_PARTING_LOST, reason);
        return true;
    }

    const uint64_t tick = client->received;
    cir_record_read_tick(&client->codec, record, &client->ticks[tick % CIR_CLIENT_KEPT_TICKS],
                         cir_match_client_wants_hash(client, tick + 1));
    if (!cir_bits_ended_well(record)) {
        return false;
    }

    client->received++;
    return true;
}

static bool wants_record(const CirMatchClient *client)
{
    if (!client->is_welcome || client->has_ended || client->is_at_mark) {
        return false;
    }
    if (!client->has_state) {
        return true;
    }

    // One row stays for the tick before the confirmed, which guesses may start from.
    const bool has_room = client->received - client->confirmed < CIR_CLIENT_KEPT_TICKS - 1;
    return has_room && (client->received < last_tick_of(client) || client->awaits_repair);
}

void cir_client_read_records(CirMatchClient *client)
{
    CirBitReader record;
    while (wants_record(client) && cir_inflow_take(&client->channel.in, client->room, &record)) {
        const bool is_mark = cir_record_read_kind(&record) == CIR_RECORD_STATE_MARK;
        if (!(is_mark ? read_mark(client, &record) : read_tick(client, &record))) {
            cir_client_end_for_nonsense(client);
        }
    }
}

bool cir_client_take_state(CirMatchClient *client, CirMatchClientEvent *event)
{
    const bool is_repair = client->has_state;
    if (!client->is_at_mark || !client->download.is_complete ||
        (is_repair && client->confirmed < client->received)) {
        return false;
    }

    *event = (CirMatchClientEvent){
        .kind = CIR_CLIENT_STATE,
        .tick = client->received,
        .state = client->download.state.bytes,
        .state_size = client->download.state.size,
        .is_repair = is_repair,
        .mismatch_tick = client->mismatch_tick,
    };

    client->has_given_state = true;
    client->has_state = true;
    client->is_at_mark = false;
    client->awaits_repair = false;
    client->repair_count += is_repair;
    client->confirmed = client->received;
    client->target = CIR_MAX(client->target, client->received);

    if (!is_repair) {
        tell_server(client, (CirMessage){CIR_MESSAGE_LOADED});
    }
    finish_if_done(client);
    cir_client_read_records(client);
    return true;
}

// Its own input

static CirInput *own_row(const CirMatchClient *client, uint64_t tick)
{
    return &client->own.rows[tick % CIR_CLIENT_KEPT_TICKS * client->hello.seat_count];
}

// The ticks before this are due to have input.
static uint64_t input_goal(const CirMatchClient *client)
{
    return CIR_MIN((uint64_t)client->lead.position, last_tick_of(client));
}

bool cir_match_client_wants_input(const CirMatchClient *client)
{
    return client->has_caught_up && !client->has_ended && client->own.end < input_goal(client);
}

void cir_match_client_give_input(CirMatchClient *client, const CirInput *seats)
{
    assert(cir_match_client_wants_input(client));
    CirOwnInput *own = &client->own;
    const uint32_t count = client->hello.seat_count;

    const uint64_t due = input_goal(client) - own->end;
    const uint64_t tick = input_goal(client) - CIR_MIN(due, LONGEST_BACKFILL);
    own->end = tick + 1;
    own->ends[tick % CIR_CLIENT_KEPT_TICKS] = own->end;

    CirInput *row = own_row(client, tick);
    for (uint32_t i = 0; i < count; i++) {
        row[i] = seats[i];
        cir_input_settle(&row[i], &own->latest[i], client->welcome.rules.relative_axes);
        own->latest[i] = row[i];
    }

    CirBitWriter record = {client->room, sizeof client->room};
    cir_record_write_seats(&own->codec, &record, tick, row, count);
    if (!cir_outflow_add(&client->channel.out, record.bytes, cir_bits_size(&record))) {
        cir_client_end(client, CIR_PARTING_LOST, "the server has stopped taking input");
    }
}

uint64_t cir_match_client_input_end(const CirMatchClient *client)
{
    return CIR_MAX(client->own.end, client->received);
}

// Guessing

void cir_match_client_input(const CirMatchClient *client, uint64_t tick, CirMatchInput *input)
{
    assert(tick >= client->confirmed);
    if (tick < client->received) {
        *input = client->ticks[tick % CIR_CLIENT_KEPT_TICKS].input;
        return;
    }

    // Before any tick has come, this row is still zeros.
    const CirTickRecord *latest = &client->ticks[(client->received - 1) % CIR_CLIENT_KEPT_TICKS];
    for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
        input->players[i] =
            cir_input_repeat(&latest->input.players[i], client->welcome.rules.relative_axes);
    }

    const CirMatchSeats *seats = &client->welcome.seats;
    if (client->own.ends[tick % CIR_CLIENT_KEPT_TICKS] == tick + 1) {
        for (uint32_t i = 0; i < seats->count; i++) {
            input->players[seats->players[i]] = own_row(client, tick)[i];
        }
    }
}

static uint64_t stride_of(const CirMatchClient *client)
{
    const double affordable = catching_up_seconds / fmax(client->lead.tick_cost, 1e-6);
    return (uint64_t)fmax(affordable, SHORTEST_STRIDE);
}

CirMatchPlan cir_match_client_plan(CirMatchClient *client)
{
    if (!client->has_state) {
        return (CirMatchPlan){.fraction = 1};
    }

    const double shown = fmax(client->lead.position - client->lead.delay, 0);
    const uint64_t wanted =
        CIR_MIN(CIR_MAX((uint64_t)shown, client->received), last_tick_of(client));
    const uint64_t stride_end = client->target + stride_of(client);
    const uint64_t reach = CIR_MIN(stride_end, client->received + CIR_MATCH_MAX_PREDICTION);
    const uint64_t goal = client->has_ended ? client->received : CIR_MIN(wanted, reach);
    client->target = CIR_MAX(client->target, goal);

    // On a way so long that no prediction reaches the clock, having all that was sent must do.
    const bool has_all = (double)client->received + CIR_MATCH_MAX_PREDICTION >=
                         fmin(client->lead.server_position, (double)last_tick_of(client));
    if (!client->has_caught_up && client->lead.is_running && has_all &&
        client->target >= client->received) {
        client->has_caught_up = true;
        client->own.end = input_goal(client);
    }

    return (CirMatchPlan){
        .confirmed = client->confirmed,
        .known = CIR_MIN(client->received, client->target),
        .target = client->target,
        .fraction = client->target == (uint64_t)shown ? (float)(shown - floor(shown)) : 1,
    };
}

// Confirming

bool cir_match_client_wants_hash(const CirMatchClient *client, uint64_t tick)
{
    return cir_match_is_hashed(&client->welcome.rules, tick);
}

bool cir_match_client_confirm(CirMatchClient *client, uint64_t tick, uint64_t hash)
{
    assert(client->has_state && tick == client->confirmed + 1 && tick <= client->received);

    const CirTickRecord *record = &client->ticks[client->confirmed % CIR_CLIENT_KEPT_TICKS];
    const bool differs =
        !client->awaits_repair && cir_match_client_wants_hash(client, tick) && hash != record->hash;
    if (differs) {
        client->awaits_repair = true;
        client->mismatch_tick = tick;
        tell_server(client, (CirMessage){CIR_MESSAGE_MISMATCH, .mismatch_tick = tick});
    }

    client->confirmed = tick;
    finish_if_done(client);
    return !differs;
}
