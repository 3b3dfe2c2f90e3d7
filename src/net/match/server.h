// net/match/server.h: puts everybody's input in order, tick by tick, and owns the truth.
//
//     cir_match_server_update(server, now);
//     while (cir_match_server_is_due(server)) {
//         step(cir_match_server_begin_tick(server, local_inputs));
//         cir_match_server_end_tick(server, cir_match_server_wants_hash(server) ? hash() : 0);
//     }
//     cir_match_server_flush(server, now);
//
// It never predicts or waits. A late player goes on holding what they held, and what else they did
// goes into the first tick after it arrives. A host is a server with seats of its own.
//
// Ownership: the link is borrowed, and only the server polls it. Threads: one at a time.
#pragma once

#include "base/buffer.h"
#include "net/link/link.h"
#include "net/match/match.h"

typedef struct CirMatchServer CirMatchServer;

// Appends the present state to `state`, uncompressed. A failure sends away whoever needed it.
typedef bool CirMatchSave(void *context, CirBuffer *state, CirError *error);

typedef struct CirMatchServerDesc {
    CirLink *link;
    CirMatchSave *save; // Called only by cir_match_server_flush.
    void *context;
    double tick_seconds;

    uint32_t seat_count;      // Players at this machine, who are numbered from 0.
    const char *name;         // Theirs. NULL: none.
    uint32_t max_players;     // 0: CIR_MAX_PLAYERS.
    uint32_t awaited_players; // The first tick waits for this many, the server's own among them.

    // A bit for each of CirInput.axes that the mouse's motion or wheel is bound to. While the mouse
    // moves those are amounts, which add up when late and are not repeated. The rest are held,
    // and kept from -1 to 1.
    uint32_t relative_axes;

    bool has_last_tick;
    uint64_t last_tick; // Every peer stops with the state at this tick.
} CirMatchServerDesc;

typedef enum CirMatchServerPhase {
    CIR_SERVER_WAITING, // For the awaited players.
    CIR_SERVER_PLAYING,
    CIR_SERVER_FINISHING, // At the last tick, which some client does not have yet.
    CIR_SERVER_FINISHED,
} CirMatchServerPhase;

typedef struct CirMatchServerStatus {
    CirMatchServerPhase phase;
    uint64_t tick;                       // Of the present state.
    float fraction;                      // Of the way to the next tick, for drawing.
    double seconds_to_tick;              // How long there is to sleep.
    uint32_t player_count;               // Connected, with the server's own.
    uint32_t repair_count;               // States sent to clients whose hashes differed.
    uint64_t late_inputs;                // Records that missed their tick.
    double round_trips[CIR_MAX_PLAYERS]; // In seconds. 0 for the server's own.
} CirMatchServerStatus;

typedef enum CirMatchServerEventKind {
    CIR_SERVER_CONNECTED,    // Once for each of a client's players, as is the next.
    CIR_SERVER_DISCONNECTED, // `text` says why.
    CIR_SERVER_CHAT,         // The server's own lines too.
    CIR_SERVER_MISMATCH,     // A client's state at `tick` differed. It is being sent a new one.
} CirMatchServerEventKind;

typedef struct CirMatchServerEvent {
    CirMatchServerEventKind kind;
    uint32_t player;
    uint64_t tick;
    char text[CIR_MATCH_CHAT_BYTES];
} CirMatchServerEvent;

// NULL, with `error` filled, if the counts do not fit together or memory runs out.
CirMatchServer *cir_match_server_create(CirHeap *heap, const CirMatchServerDesc *desc,
                                        CirError *error);

// Accepts NULL. Closing the link is what tells the clients.
void cir_match_server_destroy(CirMatchServer *server);

// Takes in what has arrived, and moves the clock on to `now`, in seconds.
void cir_match_server_update(CirMatchServer *server, double now);

// Sends what is due, states for those who need one among it. Call it after the ticks.
void cir_match_server_flush(CirMatchServer *server, double now);

bool cir_match_server_is_due(const CirMatchServer *server);

// `seats` has a record for each of the server's own players. Simulate with the result and not
// with those, since numbers are rounded for sending. It lasts until the next tick begins.
const CirMatchInput *cir_match_server_begin_tick(CirMatchServer *server, const CirInput *seats);

// Whether the tick that has begun must end with the hash of the state that it leads to.
bool cir_match_server_wants_hash(const CirMatchServer *server);

void cir_match_server_end_tick(CirMatchServer *server, uint64_t hash);

// False once there are no more. Only the latest few dozen are kept.
bool cir_match_server_next_event(CirMatchServer *server, CirMatchServerEvent *event);

// `player` is one of the server's own, or CIR_MATCH_NOBODY. Long text is cut short.
void cir_match_server_say(CirMatchServer *server, uint32_t player, const char *text);

// Sends away the client that has this player. False if none has.
bool cir_match_server_kick(CirMatchServer *server, uint32_t player, const char *reason);

// Makes time pass this many times as fast for every peer: from 1/16 to 256. Packets, 30 a second
// each way, come that much more often too.
void cir_match_server_set_speed(CirMatchServer *server, double speed);

CirMatchServerStatus cir_match_server_status(const CirMatchServer *server);

// CIR_MAX_PLAYERS of them.
const CirMatchPlayer *cir_match_server_players(const CirMatchServer *server);
