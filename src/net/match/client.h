// net/match/client.h: follows a server, and says which ticks to simulate with what input.
//
//     cir_match_client_update(client, now);
//     while (cir_match_client_next_event(client, &event)) {
//         handle(&event); // CIR_CLIENT_STATE: load it, and forget every prediction.
//     }
//     while (cir_match_client_wants_input(client)) {
//         cir_match_client_give_input(client, take_local_inputs());
//     }
//     const CirMatchPlan plan = cir_match_client_plan(client);
//     // Go back to the first tick whose cir_match_client_input is not what it was run with, and
//     // simulate up to plan.target. Call cir_match_client_confirm for each tick up to plan.known.
//     cir_match_client_flush(client, now);
//
// The caller keeps the states from the confirmed tick on. That tick never goes back.
//
// Ownership: the link is borrowed, and only the client polls it. Threads: one at a time.
#pragma once

#include "base/heap.h"
#include "net/link/link.h"
#include "net/match/match.h"

typedef struct CirMatchClient CirMatchClient;

enum {
    CIR_MATCH_MAX_PREDICTION = 48, // The most that a plan's target is past its known tick.
};

typedef struct CirMatchClientDesc {
    CirLink *link;       // One that is still connecting.
    uint32_t seat_count; // Players at this machine. 0: 1.
    const char *name;    // NULL: none.

    // From the status of a client that lost its server, to come back as the same players.
    CirMatchTicket ticket;

    double rollback_seconds; // What simulating again may cost a frame. 0: 8 ms.

    bool has_last_tick;
    uint64_t last_tick; // To stop at. With none, it is the server's, if that has one.
} CirMatchClientDesc;

typedef enum CirMatchClientPhase {
    CIR_CLIENT_CONNECTING,
    CIR_CLIENT_LOADING,     // Let in, with the state on its way.
    CIR_CLIENT_WAITING,     // For the server's awaited players.
    CIR_CLIENT_CATCHING_UP, // With the ticks since that state.
    CIR_CLIENT_PLAYING,
    CIR_CLIENT_FINISHED, // The last tick is confirmed. Flush once more before closing the link.
    CIR_CLIENT_ENDED,    // As CIR_CLIENT_END told.
} CirMatchClientPhase;

typedef struct CirMatchClientStatus {
    CirMatchClientPhase phase;
    CirMatchSeats seats; // None until it is let in.
    CirMatchTicket ticket;
    uint32_t awaited_players;
    uint64_t confirmed_tick;
    double round_trip;      // In seconds.
    double jitter;          // Its mean deviation.
    double seconds_to_tick; // How long there is to sleep.
    double speed;           // The server's.
    uint32_t input_delay;   // Ticks from giving an input to simulating it.
    uint32_t repair_count;  // States taken because a hash differed.
    uint64_t late_inputs;   // Records of its own that missed their tick.
} CirMatchClientStatus;

typedef enum CirMatchClientEventKind {
    // The state at `tick`, which is now the confirmed one. It is unchecked: treat it as a file.
    // With `is_repair` that tick was confirmed already, so the two states can be compared.
    CIR_CLIENT_STATE,
    CIR_CLIENT_CHAT, // This client's own lines too, once the server has them.
    CIR_CLIENT_END,  // Refused, sent away, or the server is gone. No event follows.
} CirMatchClientEventKind;

// What it points to lasts until the next event is asked for.
typedef struct CirMatchClientEvent {
    CirMatchClientEventKind kind;

    uint64_t tick;
    const uint8_t *state; // Aligned to 16.
    size_t state_size;
    bool is_repair;
    uint64_t mismatch_tick; // The first whose hash was seen to differ.

    CirMatchChat chat;

    CirParting parting;
    const char *reason;
} CirMatchClientEvent;

// confirmed <= known <= target. All are 0 until the first state, and none ever goes back.
typedef struct CirMatchPlan {
    uint64_t confirmed;
    uint64_t known;  // The input of every tick before this is the server's own, and final.
    uint64_t target; // The tick to show. The input from `known` up to it may be a guess.
    float fraction;  // Of the way to the tick after that, for drawing.
} CirMatchPlan;

CirMatchClient *cir_match_client_create(CirHeap *heap, const CirMatchClientDesc *desc,
                                        CirError *error);

// Accepts NULL. Closing the link is what tells the server.
void cir_match_client_destroy(CirMatchClient *client);

// Takes in what has arrived, and moves the clock on to `now`, in seconds.
void cir_match_client_update(CirMatchClient *client, double now);

void cir_match_client_flush(CirMatchClient *client, double now);

// False once there are no more.
bool cir_match_client_next_event(CirMatchClient *client, CirMatchClientEvent *event);

// Whether the clock has come to another tick. `seats` has a record for each local player.
bool cir_match_client_wants_input(const CirMatchClient *client);
void cir_match_client_give_input(CirMatchClient *client, const CirInput *seats);

// Ask once a frame. A client that is far behind gets a share of the way each time.
CirMatchPlan cir_match_client_plan(CirMatchClient *client);

// The best that is known of a tick's input, from the confirmed tick on. Past the plan's target it
// holds the local input that is still being delayed, up to cir_match_client_input_end.
void cir_match_client_input(const CirMatchClient *client, uint64_t tick, CirMatchInput *input);
uint64_t cir_match_client_input_end(const CirMatchClient *client);

// Whether confirming the state at this tick takes its hash. It can be asked in advance.
bool cir_match_client_wants_hash(const CirMatchClient *client, uint64_t tick);

// Says that the state at `tick`, the one after the confirmed, came from final input alone. False
// if its hash is the first to differ from the server's: play on, and a repair will come.
bool cir_match_client_confirm(CirMatchClient *client, uint64_t tick, uint64_t hash);

// Tells what one tick has cost, with its snapshot. The input delay rises until a rollback fits.
void cir_match_client_note_cost(CirMatchClient *client, double seconds);

// Long text is cut short. The server passes on about a line a second from each client.
void cir_match_client_say(CirMatchClient *client, uint32_t seat, const char *text);

CirMatchClientStatus cir_match_client_status(const CirMatchClient *client);

// CIR_MAX_PLAYERS of them.
const CirMatchPlayer *cir_match_client_players(const CirMatchClient *client);
