// cirrate/net.h: playing over a network. A game needs none of this: `--host` and `--join` do.
//
//     cir_net_host(context, "7777", NULL);
//     cir_net_join(context, "192.168.1.20:7777", NULL);
//
// Every machine runs the same ticks, so a tick cannot ask which machine it is on: all that is told
// here is for `draw`, menus and tools. A tick learns who plays from `input.is_present`, and from
// the events `player::joined(player)` and `player::left(player)`.
//
// A *seat* is a player at this machine, counted from 0 as its devices are. With no network, seat N
// is player N.
//
// When a match is over for a client, its game goes on alone, and gets `net::refused(reason)` if it
// never got in, or `net::lost(reason)` if it did. A host that cannot start gets `net::refused` too.
#pragma once

#include "cirrate/input.h"

typedef struct CirEngine CirEngine;

enum {
    CIR_NET_DEFAULT_PORT = 7777,
    CIR_NET_CHAT_LINES = 64, // How many of the latest are kept.
};

typedef enum CirNetRole {
    CIR_NET_OFFLINE,
    CIR_NET_HOST,   // A server with players of its own.
    CIR_NET_SERVER, // One with none.
    CIR_NET_CLIENT,
} CirNetRole;

typedef enum CirNetPhase {
    CIR_NET_IDLE, // In no match, and the last one, if any, was left on purpose.
    CIR_NET_CONNECTING,
    CIR_NET_LOADING, // Getting the state, or catching up from it.
    CIR_NET_WAITING, // For the players that the first tick awaits.
    CIR_NET_PLAYING,
    CIR_NET_FINISHED, // At the last tick.
    CIR_NET_REFUSED,  // In no match: the last one could not be started or joined.
    CIR_NET_LOST,     // In no match: the last one's server is gone, or has sent this client away.
} CirNetPhase;

typedef struct CirNetStatus {
    CirNetRole role;
    CirNetPhase phase;
    CirText reason;  // For a player to read, when refused or lost.
    CirText address; // As it was given.
    uint32_t port;   // That a server listens on.
    uint32_t players;
    uint32_t awaited_players;
    uint32_t tick;           // The latest confirmed, counted from the start of the match.
    float round_trip;        // In milliseconds. For a server, its slowest client's.
    float jitter;            // In milliseconds.
    uint32_t input_delay;    // In ticks.
    uint32_t rollback_depth; // The most ticks simulated again in a frame of the last second.
    float bytes_sent;        // In a second.
    float bytes_received;    // In a second.
    uint32_t repairs;        // States sent, or taken, because hashes differed.
    uint32_t late_inputs;    // Records that missed their tick.
} CirNetStatus;

typedef struct CirNetPlayer {
    uint32_t player;
    CirText name; // May be empty.
    bool is_local;
    float round_trip; // In milliseconds, where this machine knows it. Otherwise 0.
} CirNetPlayer;

typedef struct CirChatLine {
    uint32_t number; // Rises by one with each line.
    int32_t player;  // -1: the server itself.
    CirText name;
    CirText text;
    float age; // In seconds.
} CirChatLine;

typedef struct CirNetOptions {
    CirText password;
    uint32_t players; // For a host: how many the first tick waits for, its own among them.
} CirNetOptions;

extern const CirType cir_type_net_options;
extern const CirType cir_type_net_status;
extern const CirType cir_type_net_players;
extern const CirType cir_type_chat_lines;

#define CIR_API_TYPE_NET_OPTIONS (const CirNetOptions *, cir_type_net_options, scalar.record, PLAIN)
#define CIR_API_TYPE_NET_STATUS (const CirNetStatus *, cir_type_net_status, scalar.record, PLAIN)
#define CIR_API_TYPE_NET_PLAYERS (CirSpan, cir_type_net_players, scalar.list, PLAIN)
#define CIR_API_TYPE_CHAT_LINES (CirSpan, cir_type_chat_lines, scalar.list, PLAIN)

#define CIR_SEAT_PARAMETER                                                                         \
    (UINT, seat, "Among this machine's players. Default: 0.", .optional = true)
#define CIR_NET_OPTIONS_PARAMETER (NET_OPTIONS, options, "May be left out.", .optional = true)

// What a result points to lasts until the next call of the same function.
// clang-format off
#define CIR_NET_API(API)                                                                           \
    API(net, host, EFFECT, VOID,                                                                   \
        "Lets others join this game as it stands, from the next frame on.",                        \
        (TEXT, address, "`PORT` or `ADDRESS:PORT`. Default: port 7777 of every interface.",        \
         .optional = true), CIR_NET_OPTIONS_PARAMETER)                                             \
    API(net, join, EFFECT, VOID,                                                                   \
        "Starts to join a match. This game goes on until the server's state replaces it.",         \
        (TEXT, address, "`HOST` or `HOST:PORT`."), CIR_NET_OPTIONS_PARAMETER)                      \
    API(net, leave, EFFECT, VOID,                                                                  \
        "Leaves the match, or ends it if this is its server. The game goes on alone.")             \
    API(net, status, LOCAL, NET_STATUS, "Tells how this machine stands in a match.")               \
    API(net, players, LOCAL, NET_PLAYERS, "Lists who is connected, or else who plays here.")       \
    API(net, local_player, LOCAL, UINT,                                                            \
        "Gives the player at a seat of this machine. With no network, that is the seat's number.", \
        CIR_SEAT_PARAMETER)                                                                        \
    API(net, is_local, LOCAL, BOOL, "Whether a player is at this machine. True with no network.",  \
        (UINT, player, "Counted from 0."))                                                         \
    API(net, say, LOCAL, VOID, "Sends a line of chat to everyone in the match.",                   \
        (TEXT, text, "Up to 255 bytes; the rest is cut."), CIR_SEAT_PARAMETER)                     \
    API(net, chat, LOCAL, CHAT_LINES, "Lists the latest 64 lines of chat, oldest first.",          \
        (UINT, after, "Leaves out lines up to this `number`.", .optional = true))                  \
    API(net, kick, LOCAL, VOID, "On a server, sends away the client that has a player.",           \
        (UINT, player, "Counted from 0."),                                                         \
        (TEXT, reason, "For that client to read.", .optional = true))
// clang-format on

CIR_NET_API(CIR_API_DECLARE)

// A match that a run is for, as the command line gives one. Texts are borrowed for the call.
typedef struct CirNetDesc {
    CirNetRole role;
    const char *address;      // As net.host or net.join takes it. NULL: the default.
    const char *password;     // NULL: none.
    uint32_t awaited_players; // For a server: how many the first tick waits for.
    bool has_last_tick;
    uint64_t last_tick; // Every peer's run ends with the state at this tick of the match.
} CirNetDesc;

// Call it before cir_engine_run, which then fails if a client is refused, or if it loses its server
// before the last tick. A client runs no tick until it has the server's state.
bool cir_net_start(CirEngine *engine, const CirNetDesc *desc, CirError *error);
