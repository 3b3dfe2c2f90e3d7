// net/match/server_parts.h: what the files of the server share.
#pragma once

#include "net/match/channel.h"
#include "net/match/records.h"
#include "net/match/roster.h"
#include "net/match/server.h"
#include "net/match/stopwatch.h"
#include "net/match/transfer.h"

enum {
    CIR_SERVER_KEPT_EVENTS = 64
};

// A client's input, between its flow and the ticks.
typedef struct CirGuestInput {
    CirRecordCodec codec;
    bool has_next; // A record has been read, and waits for its tick.
    uint64_t next_tick;
    CirInput next[CIR_MAX_PLAYERS];

    bool is_present;
    uint64_t last_heard_tick;
    uint64_t late_count;
    int64_t bytes_overdrawn; // Of what it may add to everybody's traffic.
} CirGuestInput;

// A client that has been let in.
typedef struct CirGuest {
    CirPeer peer;
    CirMatchSeats seats;
    CirMatchTicket ticket;
    CirChannel channel;
    CirGuestInput input;

    bool wants_state;
    double next_state_time; // In seconds, as is the next.
    double chat_time;       // When the lines so far would have ended, at the pace allowed.
    CirUpload upload;

    bool gets_ticks; // From its first state on.
    bool has_loaded;
    bool has_finished;
} CirGuest;

// A peer of the link.
typedef struct CirCaller {
    bool is_connected;
    double deadline; // For its hello, and then for loading.
    CirGuest *guest; // NULL before its hello.
} CirCaller;

struct CirMatchServer {
    CirHeap *heap;
    CirLink *link;
    CirMatchSave *save;
    void *context;
    CirMatchRules rules;
    CirMatchSeats seats;

    CirRoster roster;
    bool has_roster_news;
    CirCaller callers[CIR_LINK_MAX_PEERS];

    CirStopwatch watch;
    double speed;
    bool is_running;
    double owed;     // Ticks that are due, and a fraction.
    double end_time; // When the last tick ended, in seconds.

    uint64_t tick;
    CirTickRecord latest;
    CirRecordCodec codec;
    bool has_new_reader; // So the next tick's record must be fresh.

    double next_save_time; // In seconds.
    uint32_t repair_count;
    uint64_t late_inputs;

    CirMatchServerEvent events[CIR_SERVER_KEPT_EVENTS];
    uint64_t events_added;
    uint64_t events_taken;

    uint8_t room[CIR_LINK_MAX_BULK_BYTES]; // For one record or one slice at a time.
};

// server.c
void cir_server_add_event(CirMatchServer *server, CirMatchServerEventKind kind, uint32_t player,
                          uint64_t tick, const char *text);
void cir_server_broadcast(CirMatchServer *server, const CirMessage *message);

// server_guests.c
void cir_server_handle(CirMatchServer *server, const CirLinkEvent *event);

// Each frees the peer's guest, if it has one. Dropping tells the peer too.
void cir_server_drop(CirMatchServer *server, CirPeer peer, CirParting parting, const char *reason);
void cir_server_forget(CirMatchServer *server, CirPeer peer, CirParting parting,
                       const char *reason);

// Sends a peer what is due, or drops it if it is overdue itself.
void cir_server_attend(CirMatchServer *server, CirPeer peer);

// False after dropping a guest whose flow is full.
bool cir_server_send_record(CirMatchServer *server, CirGuest *guest, const CirBitWriter *record);

extern const char cir_server_nonsense[];

// server_states.c

// Saves the state, if a save is due, for all the guests who are waiting for one.
void cir_server_start_uploads(CirMatchServer *server);

// False after dropping the guest.
bool cir_server_continue_upload(CirMatchServer *server, CirGuest *guest);
