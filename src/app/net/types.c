// The schemas of what the API of cirrate/net.h takes and gives.
#include "cirrate/net.h"

static const CirField options_fields[] = {
    {CIR_FIELD(CirNetOptions, password, &cir_type_text), .doc = "Default: none."},
    {CIR_FIELD(CirNetOptions, players, &cir_type_uint), .max = CIR_MAX_PLAYERS,
     .doc = "For a host: how many players the first tick waits for, its own among them."},
};
const CirType cir_type_net_options = {CIR_STRUCT("net_options", CirNetOptions, options_fields),
                                      .doc = "How to host or join."};

static const CirType role_type = {CIR_ENUM("net role", "offline", "host", "server", "client")};

static const CirType phase_type = {CIR_ENUM("net phase", "idle", "connecting", "loading", "waiting",
                                            "playing", "finished", "refused", "lost")};

static const CirField status_fields[] = {
    {CIR_FIELD(CirNetStatus, role, &role_type),
     .doc = "A `host` has players of its own, and a `server` has none."},
    {CIR_FIELD(CirNetStatus, phase, &phase_type),
     .doc = "When offline: `idle`, or else how the last match ended, `refused` or `lost`."},
    {CIR_FIELD(CirNetStatus, reason, &cir_type_text),
     .doc = "Why it was refused or lost, for a player to read."},
    {CIR_FIELD(CirNetStatus, address, &cir_type_text), .doc = "As it was given."},
    {CIR_FIELD(CirNetStatus, port, &cir_type_uint), .doc = "That a server listens on."},
    {CIR_FIELD(CirNetStatus, players, &cir_type_uint), .doc = "How many are connected."},
    {CIR_FIELD(CirNetStatus, awaited_players, &cir_type_uint),
     .doc = "How many the first tick waits for."},
    {CIR_FIELD(CirNetStatus, tick, &cir_type_uint),
     .doc = "The latest that is confirmed, counted from the start of the match."},
    {CIR_FIELD(CirNetStatus, round_trip, &cir_type_float),
     .doc = "In milliseconds. On a server, its slowest client's."},
    {CIR_FIELD(CirNetStatus, jitter, &cir_type_float),
     .doc = "How much a client's round trip varies, in milliseconds."},
    {CIR_FIELD(CirNetStatus, input_delay, &cir_type_uint),
     .doc = "The ticks from a client's input to its effect."},
    {CIR_FIELD(CirNetStatus, rollback_depth, &cir_type_uint),
     .doc = "The most ticks that one frame of the last second simulated again."},
    {CIR_FIELD(CirNetStatus, bytes_sent, &cir_type_float), .doc = "In a second."},
    {CIR_FIELD(CirNetStatus, bytes_received, &cir_type_float), .doc = "In a second."},
    {CIR_FIELD(CirNetStatus, repairs, &cir_type_uint),
     .doc = "States that were sent, or taken, because hashes differed."},
    {CIR_FIELD(CirNetStatus, late_inputs, &cir_type_uint),
     .doc = "Input records that missed their tick."},
};
const CirType cir_type_net_status = {CIR_STRUCT("net_status", CirNetStatus, status_fields),
                                     .doc = "How this machine stands in a match."};

static const CirField player_fields[] = {
    {CIR_FIELD(CirNetPlayer, player, &cir_type_uint), .doc = "The number that ticks know."},
    {CIR_FIELD(CirNetPlayer, name, &cir_type_text), .doc = "Their `net.name`. May be empty."},
    {CIR_FIELD(CirNetPlayer, is_local, &cir_type_bool), .doc = "Whether they are at this machine."},
    {CIR_FIELD(CirNetPlayer, round_trip, &cir_type_float),
     .doc = "In milliseconds. A client knows only its own, and gives 0 for the others."},
};
static const CirType player_type = {CIR_STRUCT("net_player", CirNetPlayer, player_fields),
                                    .doc = "Somebody who is playing."};
const CirType cir_type_net_players = {CIR_KIND_LIST, "net_players", .size = sizeof(CirSpan),
                                      .element = &player_type};

static const CirField line_fields[] = {
    {CIR_FIELD(CirChatLine, number, &cir_type_uint), .doc = "Rises by one with each line."},
    {CIR_FIELD(CirChatLine, player, &cir_type_int), .doc = "Who said it. -1: the server itself."},
    {CIR_FIELD(CirChatLine, name, &cir_type_text), .doc = "Theirs. May be empty."},
    {CIR_FIELD(CirChatLine, text, &cir_type_text), .doc = "One line. Do not show it as markup."},
    {CIR_FIELD(CirChatLine, age, &cir_type_float), .doc = "The seconds since it came."},
};
static const CirType line_type = {CIR_STRUCT("chat_line", CirChatLine, line_fields),
                                  .doc = "A line of chat."};
const CirType cir_type_chat_lines = {CIR_KIND_LIST, "chat_lines", .size = sizeof(CirSpan),
                                     .element = &line_type};
