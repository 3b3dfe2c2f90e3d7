// app/net/rollback/rollback.h: runs an engine's ticks for a match, as its server or as a client.
//
//     CirRollback *rollback = cir_rollback_create(&(CirRollbackDesc){engine}, &error);
//
//     // A server, whose desc has `.save = cir_rollback_save, .context = rollback`:
//     while (cir_match_server_is_due(server)) {
//         cir_rollback_serve_tick(rollback, server, local_inputs);
//     }
//
//     // A client, once it has given each CIR_CLIENT_STATE to cir_rollback_take_state:
//     const CirMatchPlan plan = cir_match_client_plan(client);
//     cir_rollback_follow(rollback, client, &plan, &error);
//
// These take the place of cir_engine_advance's tick, and move particles and sound on too. While a
// rollback exists, only its ticks change the game: writes from tools are refused, edits to files
// wait, and a script's error pauses nothing.
//
// Ownership: destroy it before its engine. Threads: the engine's, between ticks.
#pragma once

#include "app/net/rollback/prediction.h"
#include "net/match/client.h"
#include "net/match/server.h"

typedef struct CirRollback CirRollback;

typedef struct CirRollbackDesc {
    CirEngine *engine;
    bool is_client;
    CirCorrectionWatcher watcher;
} CirRollbackDesc;

// Fails if the engine is playing a replay, is in a match already, or has no game that can start.
CirRollback *cir_rollback_create(const CirRollbackDesc *desc, CirError *error);

// The game goes on alone, from the state that is shown. Accepts NULL.
void cir_rollback_destroy(CirRollback *rollback);

// A CirMatchSave, whose context is the rollback.
bool cir_rollback_save(void *rollback, CirBuffer *state, CirError *error);

// Begins, runs and ends the tick that is due. `seats` are as for cir_match_server_begin_tick.
void cir_rollback_serve_tick(CirRollback *rollback, CirMatchServer *server, const CirInput *seats);

// Takes a CIR_SERVER_MISMATCH and warns of it, unless it only follows from the game's own load.
void cir_rollback_note_mismatch(CirRollback *rollback, const CirMatchServerEvent *event);

// Takes a CIR_CLIENT_STATE. For a repair, first warns of what differs and writes both states, with
// `player` in the files' names. False if the state is refused: leave the match.
bool cir_rollback_take_state(CirRollback *rollback, const CirMatchClientEvent *event,
                             uint32_t player, CirError *error);

// Corrects wrong guesses, confirms up to the plan's known tick and simulates up to its target. Does
// nothing before the first state. False if memory has run out: leave the match.
bool cir_rollback_follow(CirRollback *rollback, CirMatchClient *client, const CirMatchPlan *plan,
                         CirError *error);

// All zero on a server.
CirPredictionStats cir_rollback_stats(const CirRollback *rollback);
