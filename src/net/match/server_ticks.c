// Makes each tick's input from what has come.
#include "net/match/server_parts.h"

#include <assert.h>

#include "net/match/input_rules.h"

// A player who is not heard for this long lets go, so as not to run on until the link gives up.
static const double holding_seconds = 1;

// What a client sends is passed on to all, so it is read no faster than this, for each seat.
enum {
    BYTES_PER_TICK = 64,
    BYTES_AT_ONCE = 4096,
};

// False if the record makes no sense.
static bool read_next(CirMatchServer *server, CirGuest *guest)
{
    CirGuestInput *input = &guest->input;
    const bool may_read = input->bytes_overdrawn < (int64_t)guest->seats.count * BYTES_AT_ONCE;

    CirBitReader record;
    if (input->has_next || !may_read ||
        !cir_inflow_take(&guest->channel.in, server->room, &record)) {
        return true;
    }

    input->next_tick =
        cir_record_read_seats(&input->codec, &record, input->next, guest->seats.count);
    input->has_next = true;
    input->bytes_overdrawn += (int64_t)record.size + 1;
    return cir_bits_ended_well(&record);
}

static bool can_merge_next(const CirGuest *guest, const CirInput *seats)
{
    for (uint32_t i = 0; i < guest->seats.count; i++) {
        if (!cir_input_can_merge(&seats[i], &guest->input.next[i])) {
            return false;
        }
    }
    return true;
}

// Merges into `seats`, which start as zeros, all that is meant for this tick or an earlier one.
static bool take_due(CirMatchServer *server, CirGuest *guest, CirInput *seats, bool *has_any)
{
    CirGuestInput *input = &guest->input;
    const int64_t allowance = (int64_t)guest->seats.count * BYTES_PER_TICK;
    input->bytes_overdrawn = CIR_MAX(input->bytes_overdrawn - allowance, 0);

    while (read_next(server, guest)) {
        if (!input->has_next || input->next_tick > server->tick || !can_merge_next(guest, seats)) {
            return true;
        }

        for (uint32_t i = 0; i < guest->seats.count; i++) {
            cir_input_merge(&seats[i], &input->next[i], server->rules.relative_axes);
        }
        input->late_count += input->next_tick < server->tick;
        server->late_inputs += input->next_tick < server->tick;
        input->has_next = false;
        *has_any = true;
    }
    return false;
}

// A number that changes hands has nobody for a tick, so that the game sees a leave and a join.
static bool waits_for_leaver(const CirMatchServer *server, const CirGuest *guest)
{
    for (uint32_t i = 0; i < guest->seats.count && !guest->input.is_present; i++) {
        if (server->latest.input.players[guest->seats.players[i]].flags & CIR_INPUT_IS_PRESENT) {
            return true;
        }
    }
    return false;
}

static void order_guest(CirMatchServer *server, CirGuest *guest, CirMatchInput *next)
{
    CirInput seats[CIR_MAX_PLAYERS] = {0};
    bool has_any = false;
    if (!take_due(server, guest, seats, &has_any)) {
        cir_server_drop(server, guest->peer, CIR_PARTING_REFUSED, cir_server_nonsense);
        return;
    }

    // One who joins late is present from their first input, which is just what they have guessed.
    CirGuestInput *input = &guest->input;
    if (has_any) {
        input->is_present = true;
        input->last_heard_tick = server->tick;
    }

    const double silence =
        (double)(server->tick - input->last_heard_tick) * server->rules.tick_seconds;
    for (uint32_t i = 0; i < guest->seats.count && input->is_present; i++) {
        const uint32_t player = guest->seats.players[i];
        const CirInput *latest = &server->latest.input.players[player];
        if (!has_any) {
            seats[i] = silence > holding_seconds
                           ? cir_input_let_go(latest)
                           : cir_input_repeat(latest, server->rules.relative_axes);
        }

        cir_input_settle(&seats[i], latest, server->rules.relative_axes);
        next->players[player] = seats[i];
    }
}

bool cir_match_server_is_due(const CirMatchServer *server)
{
    return server->owed >= 1 && server->tick < server->rules.last_tick;
}

const CirMatchInput *cir_match_server_begin_tick(CirMatchServer *server, const CirInput *seats)
{
    assert(cir_match_server_is_due(server));
    const CirInput *latest = server->latest.input.players;

    CirMatchInput next;
    for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
        next.players[i] = cir_input_absent(&latest[i]);
    }
    for (uint32_t i = 0; i < server->seats.count; i++) {
        next.players[i] = seats[i];
        cir_input_settle(&next.players[i], &latest[i], server->rules.relative_axes);
    }
    for (CirPeer peer = 0; peer < CIR_LINK_MAX_PEERS; peer++) {
        CirGuest *guest = server->callers[peer].guest;
        if (guest != NULL && !waits_for_leaver(server, guest)) {
            order_guest(server, guest, &next);
        }
    }

    server->latest.input = next;
    return &server->latest.input;
}

bool cir_match_server_wants_hash(const CirMatchServer *server)
{
    return cir_match_is_hashed(&server->rules, server->tick + 1);
}

void cir_match_server_end_tick(CirMatchServer *server, uint64_t hash)
{
    CirBitWriter record = {server->room, CIR_FLOW_MAX_RECORD_BYTES};
    server->latest.hash = hash;
    cir_record_write_tick(&server->codec, &record, &server->latest,
                          cir_match_server_wants_hash(server), server->has_new_reader);
    server->has_new_reader = false;

    for (CirPeer peer = 0; peer < CIR_LINK_MAX_PEERS; peer++) {
        CirGuest *guest = server->callers[peer].guest;
        if (guest != NULL && guest->gets_ticks) {
            cir_server_send_record(server, guest, &record);
        }
    }

    server->tick++;
    server->owed -= 1;
    server->end_time = server->watch.now;
}
