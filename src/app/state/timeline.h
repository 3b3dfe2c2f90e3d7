// app/state/timeline.h: every tick of an engine goes through here, so that history, a recording and
// a replay each see it. cirrate/timeline.h is the manual.
#pragma once

#include "app/state/determinism.h"
#include "app/state/history.h"
#include "app/state/recording.h"
#include "base/arena.h"
#include "base/map.h"
#include "base/path.h"
#include "cirrate/timeline.h"

// What the game's own code has asked for. It is done once the tick ends, in this order.
typedef struct CirTimelineRequests {
    CIR_ARRAY(CirPath) saves;
    CirPath load; // "": none.
    bool wants_rewind;
    uint32_t rewind_ticks;
    CirBuffer carry; // See tree_bytes.h. Empty: nothing.
} CirTimelineRequests;

typedef struct CirTimeline {
    CirHistory history;
    CirRecorder recorder;
    CirReplay replay;
    CirDeterminismCheck check;
    CirTimelineRequests requests;

    // While the game is a match's: see app/net/rollback/rollback.h.
    bool is_shared;
    bool follows_server; // It is a client, whose slots are not the ones that the game loads.

    bool keeps_history;
    bool checks_determinism;
    bool has_found_nondeterminism; // It is looked for again after a reload.
    bool is_held;                  // By engine.pause.
    bool is_held_by_game;          // And not by a tool, so a choice still gets its tick.
    bool stops_at_errors;          // Set for an interactive run.
    bool has_warned_of_reach;      // That a script's rewind was cut short.

    // The hash that the latest tick left, which tells a real write from one that changed nothing.
    // It is taken only where it is free, or while writes keep coming.
    bool has_hash;
    uint64_t hash;
    uint32_t ticks_to_watch;

    uint64_t sought_hash; // Of the state that the latest seek arrived at.

    CirError failure; // Of a replay or a recording, which fails the run as a whole.
    CirMap reported;  // The errors since the last reload.
    CirArena answers; // The latest tree that the API gave.
} CirTimeline;

// Opening comes before the game starts, since a replay gives the seed, and starting after.
bool cir_timeline_open(CirEngine *engine, const CirEngineDesc *desc, CirError *error);
bool cir_timeline_start(CirEngine *engine, const CirEngineDesc *desc, CirError *error);

// Ends a recording. Fails if that cannot be written, or if a replay has stopped matching.
bool cir_timeline_finish(CirEngine *engine, CirError *error);

// Before the world is closed. Accepts a timeline that was never opened.
void cir_timeline_close(CirEngine *engine);

// Runs one tick with the engine's input, and then what that tick asked for.
void cir_timeline_tick(CirEngine *engine);

// Runs a tick of a match with every player's final input, and then all that it asked for, a restart
// too. One that `was_guessed` has been shown already, and has only its other effects. True if it
// asked for a load, which only the server does.
bool cir_timeline_tick_shared(CirEngine *engine, const CirInput *players, bool was_guessed);

// Whether a recording or the game's own rewinds need to see each tick that is final.
bool cir_timeline_needs_every_tick(const CirEngine *engine);

// False after failing the API call in progress, if the game is a match's and this is not its tick.
bool cir_timeline_check_may_steer(CirEngine *engine, const char *function);

// Does what the game has asked for outside a tick: in `init` or `draw`.
void cir_timeline_serve_requests(CirEngine *engine);

// Whether a script's error, in an interactive run, is waiting to be mended.
bool cir_timeline_awaits_mend(CirEngine *engine);

static inline bool cir_timeline_is_replaying(const CirTimeline *timeline)
{
    return timeline->replay.events.size > 0;
}

// For a state that does not follow from the one before: a restart's, or a restored snapshot's.
void cir_timeline_note_jump(CirEngine *engine);

// For new code or a new level: the ticks before cannot be simulated again to arrive here.
void cir_timeline_note_new_rules(CirEngine *engine);

// For a write from outside while a script is stopped. In a tick, no input leads to the state that
// follows, so it ends a recording or a replay.
void cir_timeline_note_intrusion(CirEngine *engine);

// For an edit to any file. It ends a recording.
void cir_timeline_note_reload(CirEngine *engine);

// Reports a fault of the game's, such as state that cannot be saved, once until the next reload.
void cir_timeline_report(CirEngine *engine, const CirError *error);

extern const CirVariableDesc cir_rewind_seconds_variable;
extern const CirVariableDesc cir_rewind_megabytes_variable;

// The API of cirrate/timeline.h, and the variables above.
extern const CirModule cir_timeline_module;
