// app/net/session.h: an engine's part in a match, for the main loop. cirrate/net.h is the manual.
//
//     cir_session_listen(engine);
//     if (cir_session_has_ticks(engine)) {
//         cir_session_play(engine); // In place of the loop's own ticks.
//     }
#pragma once

#include "base/buffer.h"
#include "cirrate/engine.h"

// Once a frame, before its ticks: hosts, joins or leaves as the game has asked, and takes in what
// has arrived.
void cir_session_listen(CirEngine *engine);

// Whether it is in a match, or is trying to get into one. It must then keep to real time.
bool cir_session_is_online(CirEngine *engine);

// Whether a match decides when ticks run. Until a script's `net.join` has a state, none does.
bool cir_session_has_ticks(CirEngine *engine);

// Runs the ticks that are due, and sends what follows from them.
void cir_session_play(CirEngine *engine);

// While it has the ticks: how far the time is towards the next, for drawing, and how long the next
// frame can wait.
float cir_session_fraction(CirEngine *engine);
double cir_session_seconds_spare(CirEngine *engine);

// Whether the run is to end at a tick of its match, and not after some number of frames.
bool cir_session_has_last_tick(CirEngine *engine);

// Whether it has come to that tick, or has lost the match that it was for.
bool cir_session_ends_run(CirEngine *engine);

// Leaves the match at the end of a run. Fails if the run has lost the match that it was for.
bool cir_session_finish(CirEngine *engine, CirError *error);

// Leaves at once, before the world is closed. Accepts an engine that was never fully made.
void cir_session_close(CirEngine *engine);

// Adds the line `"net": {...},` to a run's stats, if it has tried to play a match.
void cir_session_write_stats(CirEngine *engine, CirBuffer *json);

// The API of cirrate/net.h, and its variables.
extern const CirModule cir_net_module;
