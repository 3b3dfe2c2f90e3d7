// app/net/session_state.h: the session service's data, for the files of this folder.
//
//     api.c -> a request -> session.c -> hosting.c or joining.c -> a match, and its rollback
#pragma once

#include "app/net/chat.h"
#include "app/net/manifest.h"
#include "app/net/meter.h"
#include "app/net/rollback/rollback.h"
#include "app/net/session.h"

enum {
    CIR_NET_ADDRESS_BYTES = 288,
    CIR_NET_PASSWORD_BYTES = 256,
};

// What the game has asked for, which waits for the next frame.
typedef struct CirSessionRequest {
    bool is_waiting;
    CirNetRole role;   // CIR_NET_OFFLINE: to leave.
    bool is_from_tick; // So every machine in the match will have it.
    char address[CIR_NET_ADDRESS_BYTES];
    char password[CIR_NET_PASSWORD_BYTES];
    uint32_t awaited_players;
} CirSessionRequest;

// All that lasts only as long as one match. Zero is none.
typedef struct CirSessionMatch {
    CirNetRole role;
    bool is_required; // The run is for this match: see cir_net_start.
    bool has_last_tick;
    uint32_t awaited_players;
    uint32_t seat_count;

    CirLink *link;
    CirManifest manifest;
    CirMatchServer *server; // One of these two.
    CirMatchClient *client;
    CirRollback *rollback; // NULL while a client's own game is still going on.
    bool has_state;        // A client has had the server's.

    float fraction;
    CirMeter meter;
} CirSessionMatch;

typedef struct CirSession {
    CirEngine *engine;
    CirSessionRequest request;
    CirSessionMatch match;
    CirChatLog chat;

    // Of this match, or else of the last one.
    char address[CIR_NET_ADDRESS_BYTES];
    CirMatchTicket ticket;
    CirNetPhase ending; // Idle, refused or lost.
    char reason[CIR_LINK_REASON_BYTES];
    CirError failure; // Of a match that the run is for.

    // What the API last gave.
    CirNetStatus status;
    CirNetPlayer players[CIR_MAX_PLAYERS];
} CirSession;

// NULL if no engine runs this context.
CirSession *cir_session_of(CirContext *context);

// session.c. Ends the match against this machine's will, and tells the game why.
void cir_session_fail(CirSession *session, const char *reason);

// From here on only the match's ticks change the game.
bool cir_session_share_game(CirSession *session, CirError *error);

// Logs a line of chat, and keeps it for net.chat.
void cir_session_hear(CirSession *session, uint32_t player, const char *text);

// connection.c. Opens the link of a match whose role is set.
bool cir_connection_open(CirSession *session, const CirNetDesc *desc, CirError *error);

// Makes the network as bad as the variables now say.
void cir_connection_follow_variables(CirSession *session);

// hosting.c and joining.c. Each of the pair does the same for its side.
bool cir_hosting_start(CirSession *session, const CirNetDesc *desc, CirError *error);
bool cir_joining_start(CirSession *session, const CirNetDesc *desc, CirError *error);

void cir_hosting_listen(CirSession *session);
void cir_joining_listen(CirSession *session);

void cir_hosting_play(CirSession *session);
void cir_joining_play(CirSession *session);

void cir_hosting_describe(const CirSession *session, CirNetStatus *status);
void cir_joining_describe(const CirSession *session, CirNetStatus *status);

// Gives clients a moment to get the last ticks, which may tell their games to quit or leave too.
void cir_hosting_linger(CirSession *session);

// status.c
CirNetStatus cir_session_status(const CirSession *session);

// CIR_MAX_PLAYERS of them. This and the next are only for a session that is in a match.
const CirMatchPlayer *cir_session_roster(const CirSession *session);

// For the log: "player 2 (Ann)", or "the server" for CIR_MATCH_NOBODY.
CirPath cir_session_speaker(const CirSession *session, uint32_t player);

// Fills `session->players`, and gives how many there are.
uint32_t cir_session_list_players(CirSession *session);

extern const CirApi cir_net_api;
