// app/net/rollback/served_state.h: the whole game, as a server sends it to a client.
//
// It is the state's hash, the level that a restart begins with, and then what a save file holds.
#pragma once

#include "base/buffer.h"
#include "cirrate/engine.h"
#include "cirrate/system.h"

typedef struct CirServedState {
    uint64_t hash;
    const char *level;   // "": none.
    CirStateReader save; // See app/state/save.h.
} CirServedState;

// Appends the engine's present state.
bool cir_served_state_write(CirEngine *engine, CirBuffer *bytes, CirError *error);

// The result points into the bytes, and its `save` has yet to be checked.
bool cir_served_state_parse(CirStateReader bytes, CirServedState *state, CirError *error);

// Loads it with all the checks of a save, and fails unless the game then has the server's hash.
// After a failure the game is as it was.
bool cir_served_state_load(CirEngine *engine, const CirServedState *state, CirError *error);
