// net/match/client_parts.h: what the files of the client share.
#pragma once

#include "net/match/client.h"
#include "net/match/lead.h"
#include "net/match/records.h"
#include "net/match/stopwatch.h"
#include "net/match/transfer.h"

enum {
    CIR_CLIENT_KEPT_TICKS = 256,
    CIR_CLIENT_KEPT_LINES = 64,
};

// What this machine's players have done, by tick modulo CIR_CLIENT_KEPT_TICKS.
typedef struct CirOwnInput {
    CirRecordCodec codec;
    uint64_t end;                         // The tick that the next is meant for.
    uint64_t ends[CIR_CLIENT_KEPT_TICKS]; // Each row's tick, plus 1: some are skipped.
    CirInput *rows;                       // A record for each seat.
    CirInput latest[CIR_MAX_PLAYERS];
} CirOwnInput;

struct CirMatchClient {
    CirHeap *heap;
    CirLink *link;
    CirHello hello;
    double rollback_seconds;
    uint64_t own_last_tick;

    double hello_time; // In seconds.
    bool is_welcome;
    CirWelcome welcome;
    CirMatchPlayer players[CIR_MAX_PLAYERS];

    CirChannel channel;
    CirStopwatch watch;
    double speed;
    CirLead lead;
    uint64_t late_inputs;

    // The flow is read no further than a mark until the state that it marks has been taken.
    CirDownload download;
    bool is_at_mark;
    bool has_state;
    bool has_given_state; // The download is in the caller's hands.
    bool awaits_repair;
    uint64_t mismatch_tick;
    uint32_t repair_count;

    uint64_t confirmed;
    uint64_t received; // Ticks before this have been read from the flow.
    uint64_t target;
    bool has_caught_up;
    bool has_finished;
    CirRecordCodec codec;
    CirTickRecord ticks[CIR_CLIENT_KEPT_TICKS];
    CirOwnInput own;

    CirMatchChat lines[CIR_CLIENT_KEPT_LINES];
    uint64_t lines_added;
    uint64_t lines_taken;

    bool has_ended;
    bool has_told_end;
    CirParting parting;
    char reason[CIR_LINK_REASON_BYTES];

    uint8_t room[CIR_FLOW_MAX_RECORD_BYTES];
};

// client.c

// Only the first end counts, and none once the match is finished.
void cir_client_end(CirMatchClient *client, CirParting parting, const char *reason);
void cir_client_end_for_nonsense(CirMatchClient *client);

// client_ticks.c

// Reads as many of the server's records as there are, and as there is room for.
void cir_client_read_records(CirMatchClient *client);

// Fills `event` if a state has come and the ticks have reached it.
bool cir_client_take_state(CirMatchClient *client, CirMatchClientEvent *event);
