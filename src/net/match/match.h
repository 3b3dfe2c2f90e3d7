// net/match/match.h: what the server and the clients of a match have in common.
//
// A match counts its own ticks from 0, whatever a game's rewinds and restarts do to the world's.
// "The state at tick N" is the one that N ticks have led to, and "the input of tick N" leads on
// from there. A match knows no engine: a state is opaque bytes and a hash.
#pragma once

#include "cirrate/input.h"

enum {
    CIR_MATCH_PROTOCOL = 1, // For the link's handshake. Raise it with any change to a message.
    CIR_MATCH_NAME_BYTES = 32,
    CIR_MATCH_CHAT_BYTES = 256,
    CIR_MATCH_NOBODY = CIR_MAX_PLAYERS, // As the speaker of a line of chat: the server itself.
};

// All that enters one tick. Those who are playing have CIR_INPUT_IS_PRESENT.
typedef struct CirMatchInput {
    CirInput players[CIR_MAX_PLAYERS];
} CirMatchInput;

// Who has each player's number. This is news and not state: it comes a little before a player is
// present in the ticks.
typedef struct CirMatchPlayer {
    bool is_connected;
    char name[CIR_MATCH_NAME_BYTES]; // Clean UTF-8, and maybe empty. Kept after leaving.
} CirMatchPlayer;

// The players at one machine, in the order of its seats.
typedef struct CirMatchSeats {
    uint32_t count;
    uint32_t players[CIR_MAX_PLAYERS];
} CirMatchSeats;

typedef struct CirMatchChat {
    uint32_t player;                 // Or CIR_MATCH_NOBODY.
    char text[CIR_MATCH_CHAT_BYTES]; // Clean UTF-8 on one line.
} CirMatchChat;

// Shows a server that a client has been there before. Zero is none.
typedef struct CirMatchTicket {
    uint8_t bytes[16];
} CirMatchTicket;
