// net/match/messages.h: what a server and a client tell each other on the reliable lane.
#pragma once

#include "net/link/link.h"
#include "net/match/match.h"

#define CIR_MATCH_SLOWEST (1.0 / 16)
#define CIR_MATCH_FASTEST 256.0

// The ticks that a client and a server can agree on last from a millisecond to a second.
#define CIR_MATCH_SHORTEST_TICK 0.001
#define CIR_MATCH_LONGEST_TICK 1.0

typedef enum CirMessageKind {
    // From a client.
    CIR_MESSAGE_HELLO,
    CIR_MESSAGE_LOADED,   // It has taken its first state.
    CIR_MESSAGE_MISMATCH, // And wants another.
    CIR_MESSAGE_FINISHED, // It has confirmed its last tick.

    // Either way. A client names one of its players.
    CIR_MESSAGE_CHAT,

    // From a server.
    CIR_MESSAGE_WELCOME,
    CIR_MESSAGE_PLAYERS,
    CIR_MESSAGE_SPEED,

    CIR_MESSAGE_KIND_COUNT
} CirMessageKind;

typedef struct CirHello {
    uint32_t seat_count;
    CirMatchTicket ticket;
    char name[CIR_MATCH_NAME_BYTES];
} CirHello;

// What stays the same throughout a match.
typedef struct CirMatchRules {
    double tick_seconds;
    uint32_t awaited_players;
    uint32_t relative_axes;
    uint64_t last_tick; // CIR_MATCH_ENDLESS if there is none.
} CirMatchRules;

#define CIR_MATCH_ENDLESS UINT64_MAX

typedef struct CirWelcome {
    CirMatchRules rules;
    CirMatchSeats seats;
    CirMatchTicket ticket;
} CirWelcome;

typedef struct CirMessage {
    CirMessageKind kind;
    union {
        CirHello hello;
        uint64_t mismatch_tick;
        CirMatchChat chat;
        CirWelcome welcome;
        CirMatchPlayer players[CIR_MAX_PLAYERS];
        double speed;
    };
} CirMessage;

void cir_message_send(CirLink *link, CirPeer peer, const CirMessage *message);

// False unless every field is in its range. Text comes out clean.
bool cir_message_read(const CirLinkEvent *event, CirMessage *message);

// Whether the server's hash of the state at `tick` is sent.
bool cir_match_is_hashed(const CirMatchRules *rules, uint64_t tick);
