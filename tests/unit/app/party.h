// party.h: several whole engines in one process, playing a match over a poor network in memory.
//
//     Party *party = party_create("function game.update(state) ... end", "");
//     party_host(party, party_add(party, (CirEngineDesc){0}), 100);
//     party_join(party, party_add(party, (CirEngineDesc){0}));
//     party_finish(party);
//     party_destroy(party);
//
// Time is made up, so every run is the same. Scripts have these, to show what reaches one machine:
//   tally.effect(n), tally.shows(n), tally.cue(n)   Add to the peer's texts, with that access.
//   tally.secret()                                  Gives the peer's `secret`, as no function
//   should.
#pragma once

#include "app/net/rollback/rollback.h"
#include "net/transport/memory.h"
#include "support/project.h"
#include "world/random.h"

enum {
    PARTY_MOST_PEERS = 4
};

typedef struct Peer {
    CirEngine *engine;
    CirContext *context;
    CirPath user_folder;
    CirTestDiagnostics diagnostics;

    CirInput input; // For its next tick.
    bool plays_at_random;
    uint32_t secret;
    CirPath effects; // Each number, and then a space.
    CirPath shown;
    CirPath cues;

    CirLink *link;
    CirRollback *rollback;
    CirMatchClient *client; // NULL for the host.
} Peer;

typedef struct Party {
    CirTestProject *project;
    CirMemoryNetwork network;
    CirMatchServer *server;
    CirRandom random;
    double now;
    bool starts_alone; // Otherwise the host waits for a client.
    Peer peers[PARTY_MOST_PEERS];
    uint32_t peer_count;
} Party;

// `script` fills the table `game`, and `settings` are added to project.sjson. The first level has
// an entity "first", and other.level has "other".
Party *party_create(const char *script, const char *settings);
void party_destroy(Party *party);

void party_write_script(Party *party, const char *script);

// Starts an engine that is in no match yet.
Peer *party_add(Party *party, CirEngineDesc desc);

// Each has one player, numbered in the order of these calls. Joining waits for the state.
void party_host(Party *party, Peer *peer, uint64_t last_tick);
void party_join(Party *party, Peer *peer);

// Gives every peer frames until the server has come to this tick.
void party_play_to(Party *party, uint64_t tick);

// Plays to the last tick, and checks that every peer has the same state there.
void party_finish(Party *party);

// Presses a key, and lets it go, within the peer's next tick.
void peer_tap(Peer *peer, CirKey key);

void peer_leave(Peer *peer);
uint64_t peer_hash(const Peer *peer);

// Of an expression, with `state` in scope.
double peer_number(const Peer *peer, const char *lua);
