// app/net/rollback/prediction.h: simulates ahead of the input that is known, and corrects itself.
//
//     CirPrediction prediction = {.engine = engine};
//     cir_prediction_restart(&prediction, tick); // The world holds the state at this tick.
//     cir_prediction_follow(&prediction, &source, known, target, &error); // Once a frame.
//     cir_prediction_free(&prediction);
//
// Ticks are the match's: see net/match/match.h. Each tick past the confirmed one is a *guess*,
// which keeps the state before it and the input that it ran with. A guess holds back whatever
// cannot be undone (CIR_ACCESS_EFFECT in cirrate/api.h). One that turns out right, and held nothing
// back, is just dropped; any other is run again with its final input, and only then has effects.
#pragma once

#include "cirrate/engine.h"
#include "net/match/match.h"

enum {
    CIR_MAX_GUESSES = 64
};

// Where input comes from, and where confirmations go: as in net/match/client.h.
typedef struct CirTickSource {
    void *context;
    void (*get_input)(void *context, uint64_t tick, CirMatchInput *input);
    bool (*wants_hash)(void *context, uint64_t tick);
    void (*confirm)(void *context, uint64_t tick, uint64_t hash);
} CirTickSource;

// For smoothing what is drawn. `before` and `after` find the world at the latest tick that has been
// simulated: as it was guessed, and as it has been corrected. Any may be NULL.
typedef struct CirCorrectionWatcher {
    void *context;
    void (*before)(void *context);
    void (*after)(void *context);
    void (*after_tick)(void *context); // Every one, new or repeated.
} CirCorrectionWatcher;

typedef struct CirPredictionStats {
    uint32_t guess_count;    // How far the world is past the confirmed tick.
    uint32_t depth;          // The ticks that the latest follow simulated again.
    uint64_t rollback_count; // These two are totals.
    uint64_t repeated_ticks;
    double tick_seconds; // What a tick cost in the latest follow, with its snapshot. 0: none ran.
} CirPredictionStats;

// Set the first two; the rest starts as zero.
typedef struct CirPrediction {
    CirEngine *engine;
    CirCorrectionWatcher watcher;

    uint64_t confirmed_tick;
    uint64_t latest_tick; // Any tick before this has been simulated, so would be a repeat.
    uint64_t load_tick;   // Just after the latest in which the game asked for a load. 0: none.
    bool is_correcting;   // The watcher has had `before`, and not yet `after`.
    CirPredictionStats stats;

    // Oldest first, and then spares, so that only as many are made as are in use at one time.
    struct CirGuess *guesses[CIR_MAX_GUESSES];
} CirPrediction;

// Forgets all guesses: the world has been given the confirmed state at this tick. If they were
// undone first, it is a correction, and the ticks that have been shown are not shown again.
void cir_prediction_restart(CirPrediction *prediction, uint64_t tick);

// Takes the world back to the confirmed state. The next follow simulates the rest again.
bool cir_prediction_undo(CirPrediction *prediction, CirError *error);

// The source's input is final for every tick before `known`. The world may stop short of `target`:
// if the game quits, or while its state cannot be saved.
bool cir_prediction_follow(CirPrediction *prediction, const CirTickSource *source, uint64_t known,
                           uint64_t target, CirError *error);

void cir_prediction_free(CirPrediction *prediction);

// For a server too. The hash is 0, after a report, if the state cannot be saved.
uint64_t cir_prediction_hash(CirEngine *engine);

// For a server too. Tells the watcher, and moves particles and sound on unless it is a repeat.
void cir_prediction_end_tick(const CirPrediction *prediction, bool is_repeat);
