// Gives the state to those who join, and to those whose own has gone wrong.
#include "net/match/server_parts.h"

#include <stdio.h>

// A save holds up everybody's ticks, and any client can ask for one, by a mismatch or by joining
// again. So they are spaced, and each serves all who have asked by then.
static const double seconds_between_saves = 0.2;

static const double seconds_between_repairs = 1; // Of one guest.

static void drop_for_error(CirMatchServer *server, const CirGuest *guest, const CirError *error)
{
    char reason[CIR_LINK_REASON_BYTES];
    snprintf(reason, sizeof reason, "the server cannot send its state: %.200s", error->message);
    cir_server_drop(server, guest->peer, CIR_PARTING_REFUSED, reason);
}

static bool awaits_state(const CirMatchServer *server, const CirGuest *guest)
{
    return guest != NULL && guest->wants_state && !guest->upload.is_active &&
           server->watch.now >= guest->next_state_time;
}

static bool is_save_due(const CirMatchServer *server)
{
    for (CirPeer peer = 0; peer < CIR_LINK_MAX_PEERS; peer++) {
        if (awaits_state(server, server->callers[peer].guest)) {
            return server->watch.now >= server->next_save_time;
        }
    }
    return false;
}

static bool save_state(CirMatchServer *server, CirBuffer *state, CirError *error)
{
    return server->save(server->context, state, error) &&
           (!state->failed || cir_fail_memory(error));
}

static bool start_upload(CirMatchServer *server, CirGuest *guest, const CirBuffer *state,
                         CirError *error)
{
    guest->upload = (CirUpload){.state.heap = server->heap, .is_active = true};
    cir_buffer_write(&guest->upload.state, state->bytes, state->size);
    if (guest->upload.state.failed) {
        return cir_fail_memory(error);
    }

    guest->wants_state = false;
    guest->next_state_time = server->watch.now + (guest->gets_ticks ? seconds_between_repairs : 0);
    server->has_new_reader |= !guest->gets_ticks;
    guest->gets_ticks = true;
    return true;
}

// Tells the guest where among the ticks its state belongs.
static void send_mark(CirMatchServer *server, CirGuest *guest)
{
    CirBitWriter mark = {server->room, sizeof server->room};
    cir_record_write_state_mark(&mark, server->tick);
    cir_server_send_record(server, guest, &mark);
}

void cir_server_start_uploads(CirMatchServer *server)
{
    if (!is_save_due(server)) {
        return;
    }
    server->next_save_time = server->watch.now + seconds_between_saves / server->speed;

    CirBuffer state = {.heap = server->heap};
    CirError error = {0};
    const bool is_saved = save_state(server, &state, &error);
    for (CirPeer peer = 0; peer < CIR_LINK_MAX_PEERS; peer++) {
        CirGuest *guest = server->callers[peer].guest;
        if (!awaits_state(server, guest)) {
            continue;
        }

        if (is_saved && start_upload(server, guest, &state, &error)) {
            send_mark(server, guest);
        } else {
            drop_for_error(server, guest, &error);
        }
    }
    cir_buffer_free(&state);
}

bool cir_server_continue_upload(CirMatchServer *server, CirGuest *guest)
{
    CirError error = {0};
    if (guest->upload.is_active &&
        !cir_upload_continue(&guest->upload, server->link, guest->peer, server->room, &error)) {
        drop_for_error(server, guest, &error);
        return false;
    }
    return true;
}
