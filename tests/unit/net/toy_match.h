// net/toy_match.h: a server and clients that play a toy game, by a clock that the test turns.
//
//     ToyMatch *match = toy_match_create(&(ToyMatchDesc){.weather = {.delay = 0.05}});
//     ToyClient *client = toy_join(match, &(CirMatchClientDesc){0});
//     toy_play(match, 10);
//
// Every tick that a client confirms is checked against the server's.
#pragma once

#include "base/array.h"
#include "net/match/client.h"
#include "net/match/server.h"
#include "net/transport/memory.h"
#include "toy_hands.h"

enum {
    TOY_MAX_CLIENTS = 64,
    TOY_KEPT_GUESSES = 512,
};

// What has reached the game from one player.
typedef struct ToyTally {
    uint64_t present_ticks;
    uint32_t joins;
    uint32_t leaves;
    ToyDeeds deeds;
    CirInput latest;
} ToyTally;

typedef struct ToyGame {
    uint64_t tick;
    uint64_t hash; // Of all the input so far.
    ToyTally players[CIR_MAX_PLAYERS];
} ToyGame;

typedef struct ToyClient {
    CirLink *link;
    CirMatchClient *client; // NULL once it has left.

    // For a test to set.
    bool is_frozen;
    bool has_diverged; // Its ticks are not checked until it is repaired.
    double clock_rate; // Of its seconds to the server's.
    double frame_seconds;
    double tick_cost;
    ToyHands hands[CIR_MAX_PLAYERS];

    ToyGame game; // As confirmed.
    CirMatchPlan plan;
    double clock;
    double last_frame;
    CirInput guesses[TOY_KEPT_GUESSES]; // Of its first seat, when each tick was first shown.

    uint32_t wrong_guesses;
    uint32_t deepest_guess;
    uint32_t longest_step; // Of the plan's target, in one frame of play.
    uint32_t mismatches;
    CirMatchClientEvent repair;
    uint32_t chat_count;
    CirMatchChat chat;
    uint32_t end_count;
    CirParting parting;
    char reason[CIR_LINK_REASON_BYTES];
} ToyClient;

typedef struct ToyMatchDesc {
    CirConditions weather;
    uint64_t seed;
    CirMatchServerDesc server; // The link, the saving and a default tick are filled in.
    size_t ballast_bytes;      // Make the state larger. Half of them are noise.
} ToyMatchDesc;

typedef struct ToyMatch {
    CirHeap heap; // Of the server and the clients alone.
    CirHeap own_heap;
    ToyMatchDesc desc;
    CirMemoryNetwork network;
    uint64_t step_count;
    double now;

    CirLink *link;
    CirMatchServer *server;
    bool is_server_frozen;
    bool fails_to_save;
    uint32_t save_count;
    ToyHands hands[CIR_MAX_PLAYERS];
    ToyGame game;
    CIR_ARRAY(uint64_t) hashes; // Of the state after each tick.
    uint32_t event_counts[CIR_SERVER_MISMATCH + 1];
    CirMatchServerEvent events[CIR_SERVER_MISMATCH + 1]; // The latest of each kind.

    ToyClient *clients[TOY_MAX_CLIENTS];
    uint32_t client_count;
} ToyMatch;

ToyMatch *toy_match_create(const ToyMatchDesc *desc);

// Checks that nothing has leaked.
void toy_match_destroy(ToyMatch *match);

// Starts to connect.
ToyClient *toy_join(ToyMatch *match, const CirMatchClientDesc *desc);

// Connects, and plays until the client does.
ToyClient *toy_enter(ToyMatch *match, const CirMatchClientDesc *desc);

void toy_leave(ToyClient *client);

void toy_set_weather(ToyMatch *match, CirConditions weather);

void toy_play(ToyMatch *match, double seconds);

// Gives the seconds that it took. Fails the test after a minute.
double toy_play_until(ToyMatch *match, const ToyClient *client, CirMatchClientPhase phase);

CirMatchClientStatus toy_status(const ToyClient *client);

// What the server's game has had from the client's first seat.
const ToyTally *toy_tally(const ToyMatch *match, const ToyClient *client);
